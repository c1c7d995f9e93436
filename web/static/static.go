// Package static embeds the style sheets, scripts and icon.
package static

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"sync"
)

// Files holds the assets.
//
//go:embed *.css *.js *.svg lib/*.js
var Files embed.FS

// Prefix is the path that the assets are served under.
const Prefix = "/static/"

var checksums sync.Map // by name

// URL returns an address that changes whenever the asset does, so that browsers can keep it for good.
func URL(name string) string {
	sum, known := checksums.Load(name)
	if !known {
		content, err := fs.ReadFile(Files, name)
		if err != nil {
			panic(err) // a template names an asset that is not embedded
		}
		sum = sha256.Sum256(content)
		checksums.Store(name, sum)
	}
	return fmt.Sprintf("%s%s?v=%.6x", Prefix, name, sum)
}
