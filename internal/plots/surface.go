package plots

import (
	"image"
	"image/color"
	"io"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// surface is a gonum canvas for one format. It adds the two things that gonum's canvases do badly.
type surface interface {
	vg.CanvasSizer
	// write sets a line of text whose baseline passes rise above the anchor.
	write(line string, style text.Style, anchor vg.Point, rise vg.Length)
	// scatter draws the layers in order.
	scatter(layers ...layer)
	encode(w io.Writer) error
}

// sheet is what a surface is made to.
type sheet struct {
	theme         *theme
	width, height vg.Length
	// density is the number of pixels to the point.
	density    int
	background color.Color
}

func (s sheet) pixels() image.Rectangle {
	return image.Rect(0, 0, int(s.width)*s.density, int(s.height)*s.density)
}

// fromTop converts gonum's y, which points up, to that of images.
func (s sheet) fromTop(y vg.Length) float64 { return float64(s.height - y) }
