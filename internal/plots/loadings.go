package plots

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
)

// mostFeatures is as many names as can be read on a card.
const mostFeatures = 13

// feature is a column's weight on the first two axes. With one axis, the second weight is zero.
type feature struct {
	column  int
	weights [2]float64
}

func (f feature) heft() float64 { return math.Hypot(f.weights[0]/2, f.weights[1]/2) }

func (f feature) name(s Subject) string {
	if f.column < len(s.Features) {
		return s.Features[f.column]
	}
	return fmt.Sprintf("feature %d", f.column+1)
}

// heaviestFeatures returns up to n features, heaviest first, in one pass over the loadings.
func heaviestFeatures(s Subject, n int) (heaviest []feature) {
	axes, columns := s.Result.Loadings.Dims()
	for column := range columns {
		f := feature{column: column}
		for axis := range min(axes, len(f.weights)) {
			if weight := s.Result.Loadings.At(axis, column); finite(weight) {
				f.weights[axis] = weight
			}
		}
		if len(heaviest) == n && f.heft() <= heaviest[n-1].heft() {
			continue
		}
		rank := sort.Search(len(heaviest), func(i int) bool { return heaviest[i].heft() < f.heft() })
		heaviest = slices.Insert(heaviest, rank, f)[:min(n, len(heaviest)+1)]
	}
	return heaviest
}

func drawLoadings(f *figure, s Subject) {
	axes, columns := s.Result.Loadings.Dims()
	features := heaviestFeatures(s, mostFeatures)
	names := make([]string, len(features))
	weights := []float64{0}
	for i, feature := range features {
		names[i] = feature.name(s)
		weights = append(weights, feature.weights[:]...)
	}
	extent := spanOf(weights)
	xScale := newScale(extent, extent.reach())

	key := []keyEntry{
		{name: axisName(s.Result.Axes, 0), color: f.strong},
		{name: axisName(s.Result.Axes, 1), color: f.faint},
	}[:min(axes, 2)]
	f.drawKey(key...)

	p := f.newPlot()
	grid := f.newGrid()
	grid.Horizontal.Color = nil
	p.Add(grid)
	// The bars of a feature fill most of its row, but do not swell when the rows are few.
	thickness := min(0.72, 0.12*float64(len(features))) / float64(len(key))
	for axis, entry := range key {
		bars := &plotter.Polygon{Color: entry.color}
		for row, feature := range features {
			top := float64(row) + thickness*(float64(axis)-float64(len(key))/2)
			bars.XYs = append(bars.XYs, bar(0, xScale.plotted(feature.weights[axis]), top, top+thickness))
		}
		p.Add(bars)
	}
	f.nameRows(p, names, 0.44)
	p.Add(&plotter.Line{XYs: plotter.XYs{{Y: p.Y.Min}, {Y: p.Y.Max}}, LineStyle: draw.LineStyle{Color: f.softInk, Width: 1}})

	title := "Weight"
	if len(features) < columns {
		title = fmt.Sprintf("Weight (top %d of %s)", len(features), commas(columns))
	}
	p.X.Label.Text = xScale.annotate(title)
	xScale.cover(&p.X, breathingRoom)
	f.tickX(p)
	f.show(p)
}

func describeLoadings(s Subject) string {
	axes, columns := s.Result.Loadings.Dims()
	on := axisName(s.Result.Axes, 0)
	if axes > 1 {
		on += " and " + axisName(s.Result.Axes, 1)
	}
	var leaders []string
	for _, f := range heaviestFeatures(s, 3) {
		weights := fmt.Sprintf("%.2g", f.weights[0])
		if axes > 1 {
			weights += fmt.Sprintf(" and %.2g", f.weights[1])
		}
		leaders = append(leaders, fmt.Sprintf("%s (%s)", quote(f.name(s)), weights))
	}
	return fmt.Sprintf("Bar chart of the weights on %s. Heaviest of %s: %s.",
		on, count(columns, "feature", "features"), strings.Join(leaders, ", "))
}
