package plots

import (
	"image/color"

	"gonum.org/v1/plot/vg"
)

// keyEntry explains one colour of bar, or one line.
type keyEntry struct {
	name   string
	color  color.Color
	isLine bool
}

// drawKey explains, in a row taken from the foot of the chart, the colours that the page's legend does not.
func (f *figure) drawKey(entries ...keyEntry) {
	const side, indent, gap = 10, 15, 16
	if f.bare {
		return
	}
	width := vg.Length(-gap)
	for _, e := range entries {
		width += indent + textWidth(e.name, smallType) + gap
	}
	at := vg.Point{X: f.area.Center().X - width/2, Y: f.area.Min.Y + 3}
	for _, e := range entries {
		swatch := vg.Rectangle{Min: at, Max: at.Add(vg.Point{X: side, Y: side})}
		if e.isLine {
			swatch.Min.Y, swatch.Max.Y = at.Y+side/2-1, at.Y+side/2+1
		}
		f.area.SetColor(e.color)
		f.area.Fill(swatch.Path())
		f.area.FillText(f.style(smallType, f.softInk), at.Add(vg.Point{X: indent}), e.name)
		at.X += indent + textWidth(e.name, smallType) + gap
	}
	f.area.Min.Y += 22
}
