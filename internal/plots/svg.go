package plots

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image/color"
	"image/png"
	"io"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// mostVectorDots bounds the size of a file. More dots than this go in as one image.
const mostVectorDots = 3000

const fontStack = "Helvetica, Arial, 'Liberation Sans', sans-serif"

var textAnchors = map[text.XAlignment]string{text.XLeft: "start", text.XCenter: "middle", text.XRight: "end"}

// svgSurface lets gonum draw the lines and shapes, and lays its own text and dots over them.
type svgSurface struct {
	*vgsvg.Canvas
	sheet
	// alwaysRaster trades sharpness for bytes, however few the dots.
	alwaysRaster bool
	overlay      bytes.Buffer
	// symbols counts the markers defined so far.
	symbols int
	// err is a failure to draw, kept for encode to report.
	err error
}

func newSVGSurface(s sheet, alwaysRaster bool) *svgSurface {
	canvas := vgsvg.New(s.width, s.height)
	if s.background != color.Transparent {
		canvas.SetColor(s.background)
		canvas.Fill(vg.Rectangle{Max: vg.Point{X: s.width, Y: s.height}}.Path())
	}
	return &svgSurface{Canvas: canvas, sheet: s, alwaysRaster: alwaysRaster}
}

func (s *svgSurface) write(line string, style text.Style, anchor vg.Point, rise vg.Length) {
	fmt.Fprintf(&s.overlay,
		`<text transform="translate(%.1f %.1f) rotate(%.0f)" y="%.1f" text-anchor="%s" font-size="%g" fill="%s">%s</text>`+"\n",
		anchor.X, s.fromTop(anchor.Y), 0-style.Rotation*180/math.Pi, 0-rise,
		textAnchors[style.XAlign], style.Font.Size, hex(style.Color), html.EscapeString(line))
}

func (s *svgSurface) scatter(layers ...layer) {
	dots := 0
	for _, l := range layers {
		dots += len(l.dots)
	}
	if s.alwaysRaster || dots > mostVectorDots {
		s.scatterAsImage(layers)
		return
	}
	for _, l := range layers {
		s.scatterAsElements(l)
	}
}

func (s *svgSurface) scatterAsElements(l layer) {
	symbols := map[int]int{}
	for _, d := range l.dots {
		symbol, defined := symbols[d.class]
		if !defined {
			symbol, symbols[d.class] = s.symbols, s.symbols
			s.symbols++
			fmt.Fprintf(&s.overlay, `<defs><path id="m%d" d="%s" fill="%s" fill-opacity="%.2f"/></defs>`+"\n",
				symbol, markerOf(d.class).pathData(l.radius), hex(s.theme.classColor(d.class)), l.opacity)
		}
		fmt.Fprintf(&s.overlay, `<use xlink:href="#m%d" x="%.1f" y="%.1f"/>`+"\n", symbol, d.at.X, s.fromTop(d.at.Y))
	}
}

func (s *svgSurface) scatterAsImage(layers []layer) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, s.indexed(layers)); err != nil {
		s.err = err
	}
	fmt.Fprintf(&s.overlay, `<image width="%g" height="%g" xlink:href="data:image/png;base64,%s"/>`+"\n",
		s.width, s.height, base64.StdEncoding.EncodeToString(file.Bytes()))
}

func (s *svgSurface) encode(w io.Writer) error {
	if s.err != nil {
		return s.err
	}
	var shapes bytes.Buffer
	if _, err := s.WriteTo(&shapes); err != nil {
		return err
	}
	const end = "</svg>\n"
	_, err := fmt.Fprintf(w, "%s<g font-family=%q>\n%s</g>\n%s",
		bytes.TrimSuffix(shapes.Bytes(), []byte(end)), fontStack, s.overlay.Bytes(), end)
	return err
}
