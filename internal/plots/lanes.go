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
	curveTop  = -0.42
	curveBase = 0.06
	dotsTop   = 0.15
	dotsFoot  = 0.38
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
	xScale := newScale(extent.middle(), extent.reach())
	xScale.apply(xs)

	lanes, laneOf := f.newLanes(s.Labels)
	ys := make([]float64, len(xs))
	jitter := newRandom()
	for row, x := range xs {
		i := laneOf[classOf(s.Labels, row)]
		ys[row] = float64(i) + dotsTop + (dotsFoot-dotsTop)*jitter.Float64()
		if finite(x) {
			lanes[i].values = append(lanes[i].values, x)
		}
	}

	p := f.newPlot()
	grid := f.newGrid()
	grid.Horizontal.Color = nil
	p.Add(grid)
	xScale.cover(&p.X, breathingRoom)
	names := make([]string, len(lanes))
	for i, l := range lanes {
		names[i] = l.name
		if !f.bare {
			l.addCurve(p, float64(i))
		}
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

// addCurve draws the density of the lane's values over its dots. Every curve peaks at the same height.
func (l lane) addCurve(p *plot.Plot, middle float64) {
	curve := density(l.values, span{p.X.Min, p.X.Max})
	if curve == nil {
		return
	}
	base := middle + curveBase
	for i := range curve {
		curve[i].Y = base + curve[i].Y*(curveTop-curveBase)
	}
	ground := plotter.XYs{{X: curve[len(curve)-1].X, Y: base}, {X: curve[0].X, Y: base}}
	p.Add(
		&plotter.Polygon{XYs: []plotter.XYs{slices.Concat(curve, ground)}, Color: translucent(l.color, 0.2)},
		&plotter.Line{XYs: curve, LineStyle: draw.LineStyle{Color: l.color, Width: 1.4}},
	)
}
