package plots

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The measures of a figure, in points.
const (
	cardSide         vg.Length = 360
	cardMargin       vg.Length = 4
	standaloneHeight vg.Length = 600
	standaloneMargin vg.Length = 24
	headingHeight    vg.Length = 40
)

// Pixels to the point. Cards and thumbnails get at least twice the pixels that they take on a page.
const (
	cardDensity       = 3
	standaloneDensity = 2
	thumbnailDensity  = 1
)

// figure is one image in the making.
type figure struct {
	*theme
	surface surface
	// area is the square that the chart fills.
	area draw.Canvas
	// bare is set for a thumbnail.
	bare bool
}

func newFigure(s Subject, byClass bool, o Options) *figure {
	f := &figure{theme: themeFor(o.Dark), bare: o.Thumbnail}
	switch {
	case o.Thumbnail:
		f.open(o.Format, cardSide, cardSide, thumbnailDensity, color.Transparent, cardMargin)
	case o.Standalone:
		f.openStandalone(s, byClass, o.Format)
	default:
		f.open(o.Format, cardSide, cardSide, cardDensity, color.Transparent, cardMargin)
	}
	return f
}

func (f *figure) open(format Format, width, height vg.Length, density int, background color.Color, margin vg.Length) {
	sheet := sheet{theme: f.theme, width: width, height: height, density: density, background: background}
	if format == PNG {
		f.surface = newPNGSurface(sheet)
	} else {
		f.surface = newSVGSurface(sheet, f.bare)
	}
	f.area = draw.Crop(draw.New(f.surface), margin, -margin, margin, -margin)
}

// openStandalone draws the heading and the legend, and leaves the square that remains for the chart.
func (f *figure) openStandalone(s Subject, byClass bool, format Format) {
	var key legend
	if byClass && s.Labels != nil {
		key = newLegend(s.Labels)
	}
	width := standaloneHeight - headingHeight + key.width()
	f.open(format, width, standaloneHeight, standaloneDensity, f.paper(), standaloneMargin)
	f.drawHeading(s.Title, s.Result.Approximation)
	f.area.Max.Y -= headingHeight
	f.area.Max.X -= key.width()
	key.draw(f, f.area.Max)
}

func (f *figure) drawHeading(title, remark string) {
	const gap = 12
	room := f.area.Size().X - gap
	remark = shorten(remark, labelType, room/2)
	title = shorten(title, titleType, room-textWidth(remark, labelType))
	at := vg.Point{X: f.area.Min.X, Y: f.area.Max.Y - 0.8*titleType}
	f.area.FillText(f.style(titleType, f.ink), at, title)
	at.X += textWidth(title, titleType) + gap
	f.area.FillText(f.style(labelType, f.softInk), at, remark)
}

// newPlot returns a plot in the house style: sans-serif type, no box and, as yet, no ticks.
func (f *figure) newPlot() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.HideAxes()
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.Padding = 4
		axis.Label.TextStyle = f.style(labelType, f.ink)
		axis.Label.TextStyle.XAlign = text.XCenter
		axis.Tick.Label = f.style(smallType, f.softInk)
	}
	p.X.Padding, p.Y.Padding = 7, 3 // enough to keep the two axes' ticks apart at the corner
	p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = text.XCenter, text.YTop
	p.Y.Tick.Label.XAlign, p.Y.Tick.Label.YAlign = text.XRight, text.YCenter
	return p
}

// newGrid returns light lines at the ticks of both axes.
func (f *figure) newGrid() *plotter.Grid {
	line := draw.LineStyle{Color: f.grid, Width: 1}
	return &plotter.Grid{Vertical: line, Horizontal: line}
}

// nameRows labels y = 0, 1, 2 … from the top down, in at most the given share of the chart's width.
func (f *figure) nameRows(p *plot.Plot, names []string, share vg.Length) {
	ticks := make(plot.ConstantTicks, len(names))
	for i, name := range names {
		ticks[i] = plot.Tick{Value: float64(i), Label: shorten(name, smallType, share*f.area.Size().X)}
	}
	p.Y.Tick.Marker = ticks
	p.Y.Tick.Label.Color = f.ink
	p.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	p.Y.Min, p.Y.Max = -0.5, float64(len(names))-0.5
}

// show draws a finished plot. A thumbnail loses its titles and ticks, and with them its grid.
func (f *figure) show(p *plot.Plot) {
	if f.bare {
		p.HideAxes()
		p.X.Label.Text, p.Y.Label.Text = "", ""
	}
	p.Draw(f.area)
}

// plotterFunc lets a function draw inside the axes of a plot.
type plotterFunc func(draw.Canvas, *plot.Plot)

func (f plotterFunc) Plot(c draw.Canvas, p *plot.Plot) { f(c, p) }

// bar returns the corners of a rectangle, as a ring of a plotter.Polygon.
func bar(left, right, bottom, top float64) plotter.XYs {
	return plotter.XYs{{X: left, Y: bottom}, {X: right, Y: bottom}, {X: right, Y: top}, {X: left, Y: top}}
}
