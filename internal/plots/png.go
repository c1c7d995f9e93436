package plots

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"strings"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// missingGlyph stands in for a character that the embedded font lacks, which would otherwise be left blank.
const missingGlyph = '□'

// pngSurface lets gonum draw the lines, shapes and text, and stamps dots straight onto the same pixels.
type pngSurface struct {
	*vgimg.Canvas
	sheet
	img *image.RGBA
}

func newPNGSurface(s sheet) *pngSurface {
	img := image.NewRGBA(s.pixels())
	// Left to itself, vgimg would draw on a copy of the image.
	pen := gg.NewContextForRGBA(img)
	pen.SetLineCapButt()
	pen.InvertY()
	canvas := vgimg.NewWith(vgimg.UseImageWithContext(img, pen), vgimg.UseDPI(s.density*int(vg.Inch)))
	draw.Draw(img, img.Rect, image.NewUniform(s.background), image.Point{}, draw.Src)
	return &pngSurface{Canvas: canvas, sheet: s, img: img}
}

func (s *pngSurface) write(line string, style text.Style, anchor vg.Point, rise vg.Length) {
	f := face(style.Font.Size)
	line = strings.Map(func(r rune) rune {
		if hasGlyph(f, r) {
			return r
		}
		return missingGlyph
	}, line)
	s.Push()
	defer s.Pop()
	s.SetColor(style.Color)
	s.Translate(anchor)
	s.Rotate(style.Rotation)
	s.FillString(f, vg.Point{X: vg.Length(style.XAlign) * f.Width(line), Y: rise}, line)
}

func (s *pngSurface) scatter(layers ...layer) { s.blend(s.img, layers) }

func (s *pngSurface) encode(w io.Writer) error {
	if s.background == color.Transparent {
		return png.Encode(w, s.img)
	}
	return encodeOpaque(w, s.img)
}
