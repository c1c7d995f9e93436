package plots

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"lowdim/internal/compute"
)

// mostLinearComponents is where bars become hairlines. A log axis then keeps the first few readable.
const mostLinearComponents = 100

// spectrum is the variance of a result, in percent.
type spectrum struct {
	shares, cumulative []float64
	// kept is the number of components that became axes.
	kept int
}

// milestone says that k components are the fewest to hold a level of the variance.
type milestone struct{ level, k int }

func newSpectrum(r *compute.Result) spectrum {
	shares := make([]float64, len(r.Spectrum))
	for i, share := range r.Spectrum {
		if share > 0 { // not NaN, nor a zero that rounding made negative
			shares[i] = 100 * min(share, 1)
		}
	}
	_, axes := r.Coordinates.Dims()
	return spectrum{shares, floats.CumSum(make([]float64, len(shares)), shares), min(axes, len(shares))}
}

func (s spectrum) total() float64 { return s.cumulative[len(s.cumulative)-1] }

func (s spectrum) onLogAxis() bool { return len(s.shares) > mostLinearComponents }

// x places a component along its axis. With gonum's own log scale, the axis title would squeeze the plot.
func (s spectrum) x(k float64) float64 {
	if s.onLogAxis() {
		return math.Log(k)
	}
	return k
}

// milestones leaves out the levels that a partial spectrum never reaches.
func (s spectrum) milestones() (reached []milestone) {
	const rounding = 1e-9
	for _, level := range []int{80, 90, 95, 99} {
		if i, _ := slices.BinarySearch(s.cumulative, float64(level)-rounding); i < len(s.cumulative) {
			reached = append(reached, milestone{level: level, k: i + 1})
		}
	}
	return reached
}

func drawVariance(f *figure, subject Subject) {
	s := newSpectrum(subject.Result)
	kept, dropped, line := s.shapes()
	key := []keyEntry{{name: fmt.Sprintf("kept (%s)", percent(s.cumulative[s.kept-1]/100)), color: f.strong}}
	if len(dropped) > 0 {
		key = append(key, keyEntry{name: "not kept", color: f.faint})
	}
	f.drawKey(append(key, keyEntry{name: "cumulative", color: f.ink, isLine: true})...)

	p := f.newPlot()
	grid := f.newGrid()
	grid.Vertical.Color = nil
	p.Add(
		grid,
		&plotter.Polygon{XYs: dropped, Color: f.faint},
		&plotter.Polygon{XYs: kept, Color: f.strong},
		&plotter.Line{XYs: line, LineStyle: draw.LineStyle{Color: f.ink, Width: 1.6}},
	)
	if len(s.milestones()) > 0 && !f.bare {
		f.area.Max.Y -= milestoneRoom
		p.Add(s.milestonePlotter(f))
	}
	s.setShareAxis(&p.Y, f.area.Size().Y)
	s.setComponentAxis(f, p)
	f.show(p)
}

// shapes returns the bars and the cumulative line. Far along a log axis, where many components
// share a pixel, one bar stands for a run of them.
func (s spectrum) shapes() (kept, dropped []plotter.XYs, line plotter.XYs) {
	n := len(s.shares)
	gap := 0.12
	if s.onLogAxis() {
		gap = 0
	}
	for first := 1; first <= n; {
		last := min(n, first+first/mostLinearComponents)
		bars := &dropped
		if first <= s.kept {
			bars, last = &kept, min(last, s.kept)
		}
		*bars = append(*bars, bar(s.x(float64(first)-0.5+gap), s.x(float64(last)+0.5-gap), 0, s.shares[first-1]))
		line = append(line, plotter.XY{X: s.x(float64(last)), Y: s.cumulative[last-1]})
		first = last + 1
	}
	return kept, dropped, line
}

// setShareAxis runs to 100%, unless a partial spectrum would then be lost at the foot of the chart.
func (s spectrum) setShareAxis(axis *plot.Axis, length vg.Length) {
	axis.Label.Text = "Share of variance"
	axis.Min, axis.Max = 0, 100.5
	if s.total() < 50 {
		axis.Max = max(0.01, breathingRoom*s.total())
	}
	setTicks(axis, roundStep(axis, length), "%")
}

func (s spectrum) setComponentAxis(f *figure, p *plot.Plot) {
	n := len(s.shares)
	p.X.Label.Text = "Component"
	if s.total() < 99.99 {
		p.X.Label.Text = "First " + count(n, "component", "components")
	}
	spare := float64(max(0, 4-n)) / 2 // so that a lone bar does not fill the chart
	p.X.Min, p.X.Max = s.x(0.5-spare), s.x(float64(n)+0.5+spare)

	// Counts are short, so their ticks can stand closer than others.
	step := max(1, int(roundStep(&p.X, 1.5*p.DataCanvas(f.area).Size().X)))
	if step == 2 {
		step = 5 // A tick at 2 would crowd the one at 1.
	}
	next := func(k int) int { return (k/step + 1) * step }
	if s.onLogAxis() {
		p.X.Label.Text += " (log scale)"
		next = func(k int) int { return 10 * k }
	}
	var ticks plot.ConstantTicks
	for k := 1; k <= n; k = next(k) {
		ticks = append(ticks, plot.Tick{Value: s.x(float64(k)), Label: commas(k)})
	}
	p.X.Tick.Marker = ticks
}

// milestoneRoom is the height above the plot for the labels of the milestones.
const milestoneRoom vg.Length = 52

// milestonePlotter gives each label a slot of its own above the plot, and a leader to its place on the
// line. Slots and places are in the same order, so labels cannot collide nor leaders cross.
func (s spectrum) milestonePlotter(f *figure) plotterFunc {
	return func(c draw.Canvas, p *plot.Plot) {
		toX, toY := p.Transforms(&c)
		level, k := f.style(labelType, f.ink), f.style(smallType, f.softInk)
		level.XAlign, k.XAlign = text.XCenter, text.XCenter
		leader := draw.LineStyle{Color: translucent(f.softInk, 0.6), Width: 0.7}
		knot := draw.GlyphStyle{Color: f.ink, Radius: 3, Shape: draw.CircleGlyph{}}

		milestones := s.milestones()
		for i, m := range milestones {
			place := vg.Point{X: toX(s.x(float64(m.k))), Y: toY(s.cumulative[m.k-1])}
			slot := vg.Point{X: c.X((float64(i) + 0.5) / float64(len(milestones))), Y: f.area.Max.Y + milestoneRoom - 32}
			c.StrokeLines(leader, []vg.Point{place, {X: place.X, Y: c.Max.Y}, slot})
			c.DrawGlyphNoClip(knot, place)
			c.FillText(k, slot.Add(vg.Point{Y: 5}), "k = "+commas(m.k))
			c.FillText(level, slot.Add(vg.Point{Y: 20}), fmt.Sprintf("%d%%", m.level))
		}
	}
}

func describeVariance(subject Subject) string {
	s := newSpectrum(subject.Result)
	alt := fmt.Sprintf("Bar chart of the share of variance in %s. The first holds %s, and what is kept (k = %s) holds %s.",
		count(len(s.shares), "component", "components"), percent(s.shares[0]/100),
		commas(s.kept), percent(s.cumulative[s.kept-1]/100))
	var needs []string
	for _, m := range s.milestones() {
		needs = append(needs, fmt.Sprintf("%s for %d%%", commas(m.k), m.level))
	}
	if len(needs) == 0 {
		return alt
	}
	return alt + " It takes " + strings.Join(needs, ", ") + "."
}
