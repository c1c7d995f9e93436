// Package prep turns a table's features into a matrix that the methods can take.
package prep

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/parallel"
	"lowdim/internal/fault"
)

// Fills names what a missing cell can be given. The first is the default.
var Fills = []string{"median", "mean", "zero"}

var fills = map[string]struct {
	words string
	of    func(sorted []float64) float64
}{
	"median": {"the column's median", func(sorted []float64) float64 { return quantile(sorted, 0.5) }},
	"mean":   {"the column's mean", func(sorted []float64) float64 { return stat.Mean(sorted, nil) }},
	"zero":   {"a zero", func([]float64) float64 { return 0 }},
}

// FillMissing fills each missing cell in the named way, and notes it. No column may be wholly missing.
func FillMissing(data *compute.Data, name string) error {
	fill, known := fills[name]
	if !known {
		return fault.New(fault.Invalid, "There is no fill %q. Choose one of %s.", name, strings.Join(Fills, ", "))
	}
	means, _ := linalg.Survey(data.X)
	var gappy []int
	for j, mean := range means {
		if math.IsNaN(mean) {
			gappy = append(gappy, j)
		}
	}
	rows, _ := data.X.Dims()
	fillers, cells := make([]float64, len(gappy)), make([]int, len(gappy))
	eachSorted(data.X, gappy, func(g int, values []float64) {
		fillers[g], cells[g] = fill.of(values), rows-len(values)
	})
	parallel.Ranges(rows, 256, func(from, to int) {
		for i := from; i < to; i++ {
			row := data.X.RawRowView(i)
			for g, j := range gappy {
				if math.IsNaN(row[j]) {
					row[j] = fillers[g]
				}
			}
		}
	})

	if len(gappy) > 0 {
		data.Notes = append(data.Notes, fmt.Sprintf("%s got %s.", describeGaps(data.Features, gappy, cells), fill.words))
	}
	return nil
}

func describeGaps(features []string, gappy, cells []int) string {
	var total int
	var names []string
	for g, j := range gappy {
		total += cells[g]
		names = append(names, features[j])
	}
	where := english.WordSeries(names, "and")
	if len(names) > 4 {
		where = humanize.Comma(int64(len(names))) + " columns"
	}
	return english.Plural(total, "missing cell", "") + " in " + where
}

// eachSorted visits the listed columns in parallel, each as its values that are not missing, in ascending order.
func eachSorted(x *mat.Dense, columns []int, visit func(place int, values []float64)) {
	view := linalg.View(x)
	parallel.With(len(columns), func(values *[]float64, place int) {
		*values = (*values)[:0]
		for i := range view.Rows {
			if v := view.At(i, columns[place]); !math.IsNaN(v) {
				*values = append(*values, v)
			}
		}
		slices.Sort(*values)
		visit(place, *values)
	})
}

// quantile interpolates between the sorted values as NumPy and R do by default, which gonum's Quantile does not offer.
func quantile(sorted []float64, share float64) float64 {
	whole, part := math.Modf(share * float64(len(sorted)-1))
	below := sorted[int(whole)]
	if part == 0 {
		return below
	}
	return below + part*(sorted[int(whole)+1]-below)
}
