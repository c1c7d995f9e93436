package server

import (
	"bytes"
	"fmt"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"lowdim/internal/analysis"
	"lowdim/internal/plots"
)

// cacheChart lets a browser keep a chart, whose address changes with its result.
const cacheChart = "private, max-age=86400"

var mediaTypes = map[plots.Format]string{plots.SVG: "image/svg+xml", plots.PNG: "image/png"}

// chartCache draws a chart once for a whole class. Who may see it is settled before it is asked.
type chartCache struct {
	drawn   *lru.Cache[chartKey, []byte]
	drawing singleflight.Group
}

type chartKey struct {
	picture, view string
	options       plots.Options
}

func newChartCache() *chartCache {
	const charts = 256                            // each at most about a megabyte
	drawn, _ := lru.New[chartKey, []byte](charts) // fails only for a size below 1
	return &chartCache{drawn: drawn}
}

func (c *chartCache) draw(key chartKey, load func() (*analysis.Picture, error)) ([]byte, error) {
	if image, found := c.drawn.Get(key); found {
		return image, nil
	}
	image, err, _ := c.drawing.Do(fmt.Sprint(key), func() (any, error) {
		picture, err := load()
		if err != nil {
			return nil, err
		}
		var image bytes.Buffer
		if err := picture.Draw(&image, key.view, key.options); err != nil {
			return nil, err
		}
		c.drawn.Add(key, image.Bytes())
		return image.Bytes(), nil
	})
	if err != nil {
		return nil, err
	}
	return image.([]byte), nil
}
