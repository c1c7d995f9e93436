package prep

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/parallel"
	"lowdim/internal/compute/simd"
	"lowdim/internal/fault"
)

// Scaling is a way of making columns comparable.
type Scaling struct {
	Name, Title string
	note        string
	// measure returns what to subtract from each column, and what to divide it by.
	measure func(x *mat.Dense) (origins, spreads []float64)
}

// Auto names the scaling that chooses between z-scores and none.
const Auto = "auto"

var (
	none   = Scaling{"none", "None", "Columns were used as they are, so one with large values weighs more.", nil}
	zscore = Scaling{"zscore", "Z-scores", "Columns were scaled to z-scores, so that each weighs the same.", moments}
)

// Scalings lists the choices.
var Scalings = []Scaling{
	{Name: Auto, Title: "Automatic"},
	none,
	zscore,
	{"minmax", "From 0 to 1", "Each column was scaled to run from 0 to 1.", extremes},
	{"robust", "Median and quartiles", "Each column was centred on its median and divided by its interquartile range.", quartiles},
	{"pareto", "Pareto", "Each column was centred and divided by the square root of its standard deviation.", pareto},
}

// FindScaling returns the scaling of that name.
func FindScaling(name string) (Scaling, error) {
	var names []string
	for _, s := range Scalings {
		if s.Name == name {
			return s, nil
		}
		names = append(names, s.Name)
	}
	return Scaling{}, fault.New(fault.Invalid, "There is no scaling %q. Choose one of %s.", name, strings.Join(names, ", "))
}

// Apply scales the data in place, and notes it. No cell may be missing.
func (s Scaling) Apply(data *compute.Data) {
	if s.Name == Auto {
		s = zscore
		if data.SharedUnit {
			s = Scaling{note: "Columns were not scaled, because they look like parts of one measurement, such as pixels or an embedding."}
		}
	}
	data.Notes = append(data.Notes, s.note)
	if s.measure == nil {
		return
	}
	origins, scales := s.measure(data.X)
	for j, spread := range scales {
		scales[j] = 1
		if spread > 0 {
			scales[j] = 1 / spread
		}
	}
	parallel.Ranges(data.Shape().Rows, 64, func(from, to int) {
		for i := from; i < to; i++ {
			row := data.X.RawRowView(i)
			simd.Standardise(row, row, origins, scales)
		}
	})
}

// moments returns the means and population deviations. Each column is squared in a unit of its own, lest it overflow.
func moments(x *mat.Dense) (means, deviations []float64) {
	means, units := linalg.Survey(x)
	for j, reach := range units {
		units[j] = linalg.UnitScale(reach)
	}
	rows, cols := x.Dims()
	deviations = linalg.ColumnSquares(linalg.Lazy[float64]{Rows: rows, Cols: cols, Fill: func(dst []float64, i, j int) {
		simd.Standardise(dst, x.RawRowView(i)[j:], means[j:], units[j:])
	}})
	for j, squares := range deviations {
		deviations[j] = math.Sqrt(squares/float64(rows)) / units[j]
	}
	return means, deviations
}

func pareto(x *mat.Dense) (means, spreads []float64) {
	means, spreads = moments(x)
	for j, deviation := range spreads {
		spreads[j] = math.Sqrt(deviation)
	}
	return means, spreads
}

func extremes(x *mat.Dense) (lows, ranges []float64) {
	lows, highs := slices.Clone(x.RawRowView(0)), slices.Clone(x.RawRowView(0))
	for i := range x.RawMatrix().Rows {
		for j, v := range x.RawRowView(i) {
			lows[j], highs[j] = min(lows[j], v), max(highs[j], v)
		}
	}
	simd.Axpy(highs, -1, lows)
	return lows, highs
}

func quartiles(x *mat.Dense) (medians, ranges []float64) {
	_, cols := x.Dims()
	medians, ranges = make([]float64, cols), make([]float64, cols)
	eachSorted(x, compute.All(cols), func(j int, values []float64) {
		medians[j], ranges[j] = quantile(values, 0.5), quantile(values, 0.75)-quantile(values, 0.25)
	})
	return medians, ranges
}
