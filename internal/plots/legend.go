package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"lowdim/internal/compute"
)

const (
	legendRows                = 24
	legendColumns             = 3
	legendRowHeight vg.Length = 20
	legendGap       vg.Length = 24
	legendIndent    vg.Length = 18
	legendNameRoom  vg.Length = 170
)

// legend names the classes beside a standalone chart. The zero value takes no room and draws nothing.
type legend struct {
	heading string
	classes []int
	// names has an entry for each class, and then one that counts any classes left out.
	names       []string
	columnWidth vg.Length
}

func newLegend(labels *compute.Labels) legend {
	l := legend{heading: shorten(labels.Column, labelType, legendNameRoom)}
	unlabelled := slices.Contains(labels.Codes, compute.Unlabelled)
	room := legendRows * legendColumns
	if unlabelled {
		room--
	}
	listed := len(labels.Classes)
	if listed > room {
		listed = room - 1
	}
	for class := range listed {
		l.classes = append(l.classes, class)
	}
	if unlabelled {
		l.classes = append(l.classes, compute.Unlabelled)
	}
	for _, class := range l.classes {
		l.names = append(l.names, shorten(className(labels, class), labelType, legendNameRoom))
	}
	if more := len(labels.Classes) - listed; more > 0 {
		l.names = append(l.names, "and "+count(more, "more class", "more classes"))
	}

	widest := textWidth(l.heading, labelType) - legendIndent
	for _, name := range l.names {
		widest = max(widest, textWidth(name, labelType))
	}
	// Whole points make whole pixels.
	l.columnWidth = legendGap + legendIndent + vg.Length(math.Ceil(float64(widest)))
	return l
}

func (l legend) width() vg.Length {
	columns := (len(l.names) + legendRows - 1) / legendRows
	return vg.Length(columns) * l.columnWidth
}

func (l legend) draw(f *figure, topLeft vg.Point) {
	origin := topLeft.Add(vg.Point{X: legendGap, Y: -labelType})
	f.area.FillText(f.style(labelType, f.softInk), origin, l.heading)
	swatches := layer{radius: 6.5, opacity: 1}
	for i, name := range l.names {
		at := origin.Add(vg.Point{
			X: vg.Length(i/legendRows) * l.columnWidth,
			Y: -vg.Length(1+i%legendRows) * legendRowHeight,
		})
		f.area.FillText(f.style(labelType, f.ink), at.Add(vg.Point{X: legendIndent}), name)
		if i < len(l.classes) {
			swatches.dots = append(swatches.dots, dot{at: at.Add(vg.Point{X: 6, Y: 5}), class: l.classes[i]})
		}
	}
	f.surface.scatter(swatches)
}
