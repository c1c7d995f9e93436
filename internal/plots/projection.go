package plots

import (
	"fmt"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot"

	"lowdim/internal/compute"
)

func drawProjection(f *figure, s Subject) {
	if _, axes := s.Result.Coordinates.Dims(); axes == 1 {
		f.show(lanePlot(f, s))
	} else {
		f.show(scatterPlot(f, s))
	}
}

// scatterPlot shows the first two axes, with a unit as long on one as on the other.
func scatterPlot(f *figure, s Subject) *plot.Plot {
	axes := s.Result.Axes
	xs, ys := mat.Col(nil, 0, s.Result.Coordinates), mat.Col(nil, 1, s.Result.Coordinates)
	xSpan, ySpan := spanOf(xs), spanOf(ys)
	reach := max(xSpan.reach(), ySpan.reach())
	xScale, yScale := newScale(xSpan, reach), newScale(ySpan, reach)
	xScale.apply(xs)
	yScale.apply(ys)

	p := f.newPlot()
	p.Add(f.newGrid(), f.points(xs, ys, s.Labels))
	xScale.cover(&p.X, breathingRoom)
	yScale.cover(&p.Y, breathingRoom)
	if f.bare {
		return p
	}
	p.X.Label.Text, p.Y.Label.Text = axisTitle(axes, 0), axisTitle(axes, 1)
	if !axes.Arbitrary {
		p.X.Label.Text, p.Y.Label.Text = xScale.annotate(p.X.Label.Text), yScale.annotate(p.Y.Label.Text)
	}

	// The ticks decide how much room is left, and the room decides the ranges and so the ticks.
	// Choosing them twice and then only adjusting the ranges settles that circle.
	for pass := range 4 {
		room := p.DataCanvas(f.area).Size()
		shorter := min(room.X, room.Y)
		xScale.cover(&p.X, breathingRoom*float64(room.X/shorter))
		yScale.cover(&p.Y, breathingRoom*float64(room.Y/shorter))
		if pass < 2 && !axes.Arbitrary {
			step := roundStep(&p.X, room.X)
			setTicks(&p.X, step, "")
			setTicks(&p.Y, step, "")
		}
	}
	return p
}

func describeProjection(s Subject) string {
	z, names := s.Result.Coordinates, s.Result.Axes
	rows, axes := z.Dims()
	alt := fmt.Sprintf("Distribution of %s along %s", count(rows, "row", "rows"), axisTitle(names, 0))
	if axes > 1 {
		alt = fmt.Sprintf("Scatter plot of %s, with %s across and %s up",
			count(rows, "row", "rows"), axisTitle(names, 0), axisTitle(names, 1))
	}
	if s.Labels == nil {
		return alt + "."
	}
	alt += fmt.Sprintf(", coloured by %s (%s).", quote(s.Labels.Column), count(len(s.Labels.Classes), "class", "classes"))
	for axis, ends := range [][2]string{{"furthest left", "furthest right"}, {"lowest", "highest"}}[:min(axes, 2)] {
		if low, high := outermostClasses(z, axis, s.Labels); low != high {
			alt += fmt.Sprintf(" On average %s lies %s and %s %s.",
				quote(s.Labels.Classes[low]), ends[0], quote(s.Labels.Classes[high]), ends[1])
		}
	}
	return alt
}

// outermostClasses returns the classes with the least and the greatest mean along an axis.
func outermostClasses(z *mat.Dense, axis int, labels *compute.Labels) (low, high int) {
	counts := labels.Counts()
	means := make([]float64, len(counts))
	for row, class := range labels.Codes {
		if v := z.At(row, axis); class != compute.Unlabelled && finite(v) {
			means[class] += v / float64(counts[class])
		}
	}
	low, high = -1, -1
	for class, mean := range means {
		if counts[class] == 0 {
			continue
		}
		if low < 0 || mean < means[low] {
			low = class
		}
		if high < 0 || mean > means[high] {
			high = class
		}
	}
	return low, high
}
