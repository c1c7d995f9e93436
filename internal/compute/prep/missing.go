// Package prep turns a table's features into a matrix that the methods can take.
package prep

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/parallel"
)

// FillMissing gives each missing cell its column's median, and notes it. No column may be wholly missing.
func FillMissing(data *compute.Data) {
	means, _ := linalg.Survey(data.X)
	var gappy []int
	for j, mean := range means {
		if math.IsNaN(mean) {
			gappy = append(gappy, j)
		}
	}
	rows, _ := data.X.Dims()
	medians, cells := make([]float64, len(gappy)), make([]int, len(gappy))
	eachSorted(data.X, gappy, func(g int, values []float64) {
		medians[g], cells[g] = quantile(values, 0.5), rows-len(values)
	})
	parallel.Ranges(rows, 256, func(from, to int) {
		for i := from; i < to; i++ {
			row := data.X.RawRowView(i)
			for g, j := range gappy {
				if math.IsNaN(row[j]) {
					row[j] = medians[g]
				}
			}
		}
	})

	var total int
	var names []string
	for g, j := range gappy {
		total += cells[g]
		names = append(names, data.Features[j])
	}
	if total == 0 {
		return
	}
	where := english.WordSeries(names, "and")
	if len(names) > 4 {
		where = humanize.Comma(int64(len(names))) + " columns"
	}
	data.Notes = append(data.Notes, fmt.Sprintf("%s in %s got the column's median.", english.Plural(total, "missing cell", ""), where))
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
