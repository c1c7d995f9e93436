package plots

import (
	"cmp"
	"image/color"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"lowdim/internal/compute"
)

// mostLanes is as many as leave room for a name, a curve and the dots of each.
const mostLanes = 12

// The parts of a lane, downwards from its middle, in lane heights.
const (
	curveTop       = -0.42
	curveBase      = 0.06
	dotsBelowCurve = 0.27
	dotsSpread     = 0.22
)

// lane is a band of the chart for one class, or for all the classes that have no band of their own.
type lane struct {
	name   string
	color  color.NRGBA
	values []float64
}

// lanePlot shows a single axis. Height within a lane means nothing: it only keeps the dots apart.
func lanePlot(f *figure, s Subject) *plot.Plot {
	xs := mat.Col(nil, 0, s.Result.Coordinates)
	extent := spanOf(xs)
	xScale := newScale(extent, extent.reach())
	xScale.apply(xs)

	lanes, laneOf := f.newLanes(s.Labels)
	for row, x := range xs {
		if finite(x) {
			l := &lanes[laneOf[classOf(s.Labels, row)]]
			l.values = append(l.values, x)
		}
	}

	p := f.newPlot()
	grid := f.newGrid()
	grid.Horizontal.Color = nil
	p.Add(grid)
	xScale.cover(&p.X, breathingRoom)
	names := make([]string, len(lanes))
	dotLines := make([]float64, len(lanes))
	for i, l := range lanes {
		names[i], dotLines[i] = l.name, float64(i)
		if curve := density(l.values, span{p.X.Min, p.X.Max}); curve != nil && !f.bare {
			addCurve(p, curve, float64(i), l.color)
			dotLines[i] += dotsBelowCurve
		}
	}
	ys := make([]float64, len(xs))
	jitter := newRandom()
	for row := range ys {
		ys[row] = dotLines[laneOf[classOf(s.Labels, row)]] + dotsSpread*(jitter.Float64()-0.5)
	}
	p.Add(f.points(xs, ys, s.Labels))
	f.nameRows(p, names, 0.3)
	p.X.Label.Text = axisTitle(s.Result.Axes, 0)
	if !s.Result.Axes.Arbitrary {
		p.X.Label.Text = xScale.annotate(p.X.Label.Text)
		f.tickX(p)
	}
	return p
}

// newLanes gives lanes to the classes in legend order, and returns the lane of each class.
// When there are too many, the smallest share one.
func (f *figure) newLanes(labels *compute.Labels) (lanes []lane, laneOf map[int]int) {
	laneOf = map[int]int{}
	if labels == nil {
		return []lane{{color: f.classColor(0)}}, laneOf
	}
	add := func(name string, c color.NRGBA, classes ...int) {
		for _, class := range classes {
			laneOf[class] = len(lanes)
		}
		lanes = append(lanes, lane{name: name, color: c})
	}

	counts := labels.Counts()
	var own, pooled []int
	for class, rows := range counts {
		if rows > 0 {
			own = append(own, class)
		}
	}
	if len(own) > mostLanes {
		slices.SortStableFunc(own, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
		own, pooled = own[:mostLanes-1], own[mostLanes-1:]
		slices.Sort(own)
	}
	for _, class := range own {
		add(className(labels, class), f.classColor(class), class)
	}
	if len(pooled) > 0 {
		add(count(len(pooled), "other", "others"), f.softInk, pooled...)
	}
	if slices.Contains(labels.Codes, compute.Unlabelled) {
		add(className(labels, compute.Unlabelled), f.classColor(compute.Unlabelled), compute.Unlabelled)
	}
	return lanes, laneOf
}

// addCurve draws a density in the upper part of a lane. Every curve peaks at the same height.
func addCurve(p *plot.Plot, curve plotter.XYs, middle float64, c color.NRGBA) {
	base := middle + curveBase
	for i := range curve {
		curve[i].Y = base + curve[i].Y*(curveTop-curveBase)
	}
	ground := plotter.XYs{{X: curve[len(curve)-1].X, Y: base}, {X: curve[0].X, Y: base}}
	p.Add(
		&plotter.Polygon{XYs: []plotter.XYs{slices.Concat(curve, ground)}, Color: translucent(c, 0.2)},
		&plotter.Line{XYs: curve, LineStyle: draw.LineStyle{Color: c, Width: 1.4}},
	)
}
