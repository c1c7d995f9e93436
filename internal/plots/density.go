package plots

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot/plotter"
)

// density estimates the distribution of values that lie within a span, with a Gaussian kernel, as a
// curve that peaks at 1. It returns nil when they are too few or too alike to have a shape.
func density(values []float64, within span) plotter.XYs {
	const (
		fewest  = 5
		samples = 200
		tail    = 3 // bandwidths
	)
	extent := spanOf(values)
	if len(values) < fewest || extent.reach() == 0 {
		return nil
	}
	step := (within.max - within.min) / (samples - 1)
	sample := func(v float64) int { return min(samples-1, max(0, int(math.Round((v-within.min)/step)))) }

	// Binning first makes the smoothing cost the same for any number of rows.
	var bins [samples]float64
	for _, v := range values {
		bins[sample(v)]++
	}
	silverman := 0.9 * stat.StdDev(values, nil) * math.Pow(float64(len(values)), -0.2)
	bandwidth := max(silverman, step)

	first, last := sample(extent.min-tail*bandwidth), sample(extent.max+tail*bandwidth)
	heights := make([]float64, last-first+1)
	for i := range heights {
		for bin, rows := range bins {
			z := float64(first+i-bin) * step / bandwidth
			heights[i] += rows * math.Exp(-z*z/2)
		}
	}
	peak := slices.Max(heights)
	curve := make(plotter.XYs, len(heights))
	for i, height := range heights {
		curve[i] = plotter.XY{X: min(within.max, within.min+float64(first+i)*step), Y: height / peak}
	}
	return curve
}
