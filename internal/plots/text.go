package plots

import (
	"image/color"
	"strings"
	"unicode"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// Type sizes, in the points of a figure. On a card 300 pixels wide, small type is 11 pixels high.
const (
	smallType vg.Length = 13
	labelType vg.Length = 14
	titleType vg.Length = 21
)

// sans has the metrics of Arial and Helvetica, so what is measured here holds in a browser.
var sans = font.Font{Typeface: "Liberation", Variant: "Sans"}

func face(size vg.Length) font.Face { return font.DefaultCache.Lookup(sans, size) }

func hasGlyph(f font.Face, r rune) bool {
	glyph, err := f.Face.GlyphIndex(nil, r)
	return err == nil && glyph != 0
}

// textWidth allows a full em for each glyph that the font lacks, since a browser will find it in another.
func textWidth(s string, size vg.Length) (width vg.Length) {
	f := face(size)
	for _, r := range s {
		if hasGlyph(f, r) {
			width += f.Width(string(r))
		} else {
			width += size
		}
	}
	return width
}

// printable puts a user's text on one line, and replaces what XML cannot hold.
func printable(s string) string {
	return strings.Map(func(r rune) rune { // Map turns invalid UTF-8 into replacement characters.
		switch {
		case unicode.IsControl(r) || unicode.IsSpace(r):
			return ' '
		case r == 0xfffe || r == 0xffff:
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// shorten makes a user's text printable and no wider than room.
// It cuts out the middle, because names that start alike differ at the end.
func shorten(s string, size, room vg.Length) string {
	const ellipsis = "…"
	runes := []rune(printable(s))
	head, tail := 0, len(runes)
	cutHead, cutTail := head, tail
	spare := room - textWidth(ellipsis, size)
	for width := vg.Length(0); head < tail; {
		if head <= 2*(len(runes)-tail) {
			width += textWidth(string(runes[head]), size)
			head++
		} else {
			tail--
			width += textWidth(string(runes[tail]), size)
		}
		if width > room {
			return string(runes[:cutHead]) + ellipsis + string(runes[cutTail:])
		}
		if width <= spare {
			cutHead, cutTail = head, tail
		}
	}
	return string(runes)
}

// typesetter is gonum's plain text handler, changed to leave alignment to the surface:
// only a browser knows how wide the text of an SVG will be.
type typesetter struct {
	text.Plain
	surface surface
}

func (t typesetter) Box(s string, f font.Font) (width, height, depth vg.Length) {
	extents := t.Extents(f)
	return textWidth(s, f.Size), extents.Ascent, extents.Descent
}

func (t typesetter) Draw(_ vg.Canvas, s string, style text.Style, at vg.Point) {
	lines := t.Lines(s)
	rise := style.Height(s) * vg.Length(style.YAlign)
	for i, line := range lines {
		if line != "" {
			below := vg.Length(len(lines) - 1 - i)
			t.surface.write(line, style, at, rise+below*style.FontExtents().Height)
		}
	}
}

// style returns left-aligned type that stands on its baseline.
func (f *figure) style(size vg.Length, c color.Color) text.Style {
	handler := typesetter{Plain: text.Plain{Fonts: font.DefaultCache}, surface: f.surface}
	return text.Style{Color: c, Font: font.From(sans, size), Handler: handler}
}
