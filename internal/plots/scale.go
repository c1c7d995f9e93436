package plots

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// span is a range of values. Its methods halve before they add, so that ±1e308 does not overflow.
type span struct{ min, max float64 }

// spanOf covers the values that are finite, or just zero if none is.
func spanOf(values []float64) span {
	s := span{math.Inf(1), math.Inf(-1)}
	for _, v := range values {
		if finite(v) {
			s = span{min(s.min, v), max(s.max, v)}
		}
	}
	if s.min > s.max {
		return span{}
	}
	return s
}

func (s span) middle() float64 { return s.min/2 + s.max/2 }
func (s span) reach() float64  { return s.max/2 - s.min/2 }

// scale turns values into the plain numbers that are plotted: (value − origin) / 10^exponent.
// gonum hangs or panics on extreme ranges, and a reader is no better off with ticks of 1000000001.5.
type scale struct {
	origin   float64
	exponent int
	// middle and reach give the range of the plotted numbers. The reach is never zero.
	middle, reach float64
}

// newScale fits a scale to the values. The reach may exceed theirs, so that two axes can share a unit.
func newScale(values span, reach float64) scale {
	const smallestReach = 1e-300
	if reach == 0 {
		reach = 1
	}
	reach = max(reach, smallestReach)
	magnitude := int(math.Floor(math.Log10(reach)))

	var s scale
	if magnitude < -2 || magnitude > 3 {
		s.exponent = magnitude
	}
	if middle := values.middle(); math.Abs(middle)/100 > reach {
		s.origin = roundAbove(middle, magnitude)
	}
	s.middle = span{s.plotted(values.min), s.plotted(values.max)}.middle()
	s.reach = reach / math.Pow10(s.exponent)
	return s
}

// roundAbove keeps the decimal digits of v that are worth more than 10^magnitude.
func roundAbove(v float64, magnitude int) float64 {
	digits := int(math.Floor(math.Log10(math.Abs(v)))) - magnitude
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	if err != nil { // It was rounded up past the largest number.
		return v
	}
	return rounded
}

func (s scale) plotted(v float64) float64 { return (v - s.origin) / math.Pow10(s.exponent) }

// apply converts the values in place.
func (s scale) apply(values []float64) {
	for i, v := range values {
		values[i] = s.plotted(v)
	}
}

// breathingRoom widens a range so that the outermost markers stay inside it.
const breathingRoom = 1.08

// cover sets an axis to the range of the scale, widened by a factor.
func (s scale) cover(axis *plot.Axis, factor float64) {
	axis.Min, axis.Max = s.middle-factor*s.reach, s.middle+factor*s.reach
}

// annotate adds a line to an axis title that says how to get the values back from the ticks.
func (s scale) annotate(title string) string {
	var steps string
	if s.exponent != 0 {
		steps += fmt.Sprintf(" × 1e%d", s.exponent)
	}
	if s.origin > 0 {
		steps += fmt.Sprintf(" + %g", s.origin)
	} else if s.origin < 0 {
		steps += fmt.Sprintf(" − %g", -s.origin)
	}
	if steps == "" {
		return title
	}
	return title + "\nvalue = tick" + steps
}

// tickSpacing is the least distance between ticks. A scale keeps their labels narrower than this.
const tickSpacing vg.Length = 48

// roundStep returns the smallest step of 1, 2 or 5 times a power of ten that keeps ticks apart
// on an axis of the given length.
func roundStep(axis *plot.Axis, length vg.Length) float64 {
	least := (axis.Max - axis.Min) * float64(tickSpacing/length)
	power := math.Pow10(int(math.Floor(math.Log10(least))))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= least {
			return multiple * power
		}
	}
	return 10 * power
}

// setTicks marks the multiples of step, with as many decimals as the step has and then the unit.
func setTicks(axis *plot.Axis, step float64, unit string) {
	decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	var ticks plot.ConstantTicks
	for i := int(math.Ceil(axis.Min / step)); float64(i)*step <= axis.Max; i++ {
		value := float64(i) * step
		label := strings.Replace(strconv.FormatFloat(value, 'f', decimals, 64), "-", "−", 1)
		ticks = append(ticks, plot.Tick{Value: value, Label: label + unit})
	}
	axis.Tick.Marker = ticks
}

// tickX gives round ticks to the horizontal axis of a plot that is otherwise complete.
func (f *figure) tickX(p *plot.Plot) {
	// gonum makes room for a label that overhangs the right end, but not the left.
	beside := p.DataCanvas(f.area).Min.X - f.area.Min.X
	f.area.Min.X += max(0, tickSpacing/2-beside)
	setTicks(&p.X, roundStep(&p.X, p.DataCanvas(f.area).Size().X), "")
}
