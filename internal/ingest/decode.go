package ingest

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lowdim/internal/fault"
)

const commonEncodings = "windows-1252 (Western Europe), windows-1251 (Cyrillic), shift_jis, gbk or utf-16le"

// decode returns the file as valid UTF-8 in which every line ends in "\n".
func decode(r io.Reader, size int64, name string) (string, error) {
	name = cmp.Or(name, "UTF-8")
	charset, err := htmlindex.Get(name)
	if err != nil {
		return "", fault.New(fault.Invalid, "There is no encoding named %q. Set the encoding option to utf-8, or to one such as %s.", name, commonEncodings)
	}
	if charset == unicode.UTF8 {
		charset = encoding.Nop // its decoder would replace the invalid bytes that must be reported
	}
	var lines lineWriter
	lines.text.Grow(int(max(size, 0)))
	decoded := transform.NewReader(r, unicode.BOMOverride(charset.NewDecoder()))
	n, err := io.Copy(&lines, io.LimitReader(decoded, DefaultLimits.Bytes+1))
	if err != nil {
		return "", fmt.Errorf("read text: %w", err)
	}
	if err := DefaultLimits.CheckSize(n); err != nil {
		return "", err
	}
	text := lines.text.String()
	if at := firstUndecodable(text, charset != encoding.Nop); at >= 0 {
		return "", fault.New(fault.Invalid, "Line %d is not valid %s text. Save the file as “CSV UTF-8”, or set the encoding option to the one it was saved in, such as %s.",
			1+strings.Count(text[:at], "\n"), name, commonEncodings)
	}
	return text, nil
}

// firstUndecodable returns the offset of the first sign of a wrong encoding, or -1.
func firstUndecodable(text string, transcoded bool) int {
	// Zero bytes are valid UTF-8, but in such numbers they are binary data or UTF-16.
	if head := text[:min(len(text), signatureSize)]; strings.Count(head, "\x00") > len(head)/4 {
		return strings.IndexByte(head, 0)
	}
	if transcoded || !utf8.ValidString(text) {
		return strings.IndexRune(text, utf8.RuneError)
	}
	return -1
}

// lineWriter collects text, turning "\r\n" and "\r" into "\n".
type lineWriter struct {
	text    strings.Builder
	afterCR bool
}

func (w *lineWriter) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		if w.afterCR {
			rest = bytes.TrimPrefix(rest, []byte("\n"))
		}
		var line []byte
		line, rest, w.afterCR = bytes.Cut(rest, []byte("\r"))
		w.text.Write(line)
		if w.afterCR {
			w.text.WriteByte('\n')
		}
	}
	return len(p), nil
}
