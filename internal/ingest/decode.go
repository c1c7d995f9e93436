package ingest

import (
	"bufio"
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

// bufferSize keeps a read in cache on its way through the decoder.
const bufferSize = 128 << 10

// decode returns the file as valid UTF-8 in which every line ends in "\n".
func decode(r io.Reader, size int64, name string) (string, error) {
	charset, err := charsetNamed(name)
	if err != nil {
		return "", err
	}
	var lines lineWriter
	lines.text.Grow(int(max(size, 0)))
	buffered := bufio.NewReaderSize(r, int(min(size, bufferSize)))
	if _, err := io.Copy(&lines, transform.NewReader(buffered, unicode.BOMOverride(charset.NewDecoder()))); err != nil {
		return "", fmt.Errorf("read text: %w", err)
	}
	text := lines.text.String()
	if at := firstUndecodable(text, charset != encoding.Nop); at >= 0 {
		return "", fault.New(fault.Invalid, "Line %d is not valid %s text. Save the file as “CSV UTF-8”, or set the encoding option to the one it was saved in, such as %s.",
			1+strings.Count(text[:at], "\n"), cmp.Or(name, "UTF-8"), commonEncodings)
	}
	return text, nil
}

func charsetNamed(name string) (encoding.Encoding, error) {
	charset, err := htmlindex.Get(cmp.Or(name, "UTF-8"))
	if err != nil {
		return nil, fault.New(fault.Invalid, "There is no encoding named %q. Set the encoding option to utf-8, or to one such as %s.", name, commonEncodings)
	}
	if charset == unicode.UTF8 {
		return encoding.Nop, nil // its decoder would replace the invalid bytes that must be reported
	}
	return charset, nil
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

// fromLine returns text without the lines before the given one.
func fromLine(text string, line int) string {
	for ; line > 1 && text != ""; line-- {
		_, text, _ = strings.Cut(text, "\n")
	}
	return text
}
