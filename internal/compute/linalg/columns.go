package linalg

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute/parallel"
	"lowdim/internal/compute/simd"
)

// Survey returns each column's mean, and its reach: the furthest that it gets from its first value.
// The reach lies between half the range and the range. A column with a NaN has a NaN mean.
func Survey(x *mat.Dense) (mean, reach []float64) {
	rows, cols := x.Dims()
	first := x.RawRowView(0) // sums taken from here keep the digits that a large offset would absorb
	sums, reaches := New[float64](slabsOf(rows), cols), New[float64](slabsOf(rows), cols)
	sweep(rows, cols, func(_ *[]float64, slab, i, from, to int) {
		simd.Survey(sums.Row(slab)[from:], reaches.Row(slab)[from:], x.RawRowView(i)[from:to], first[from:])
	})
	mean, reach = make([]float64, cols), make([]float64, cols)
	for s := range sums.Rows {
		simd.Axpy(mean, 1/float64(rows), sums.Row(s))
		for j, r := range reaches.Row(s) {
			reach[j] = max(reach[j], r)
		}
	}
	floats.Add(mean, first)
	return mean, reach
}

// ColumnSquares returns the sum of squares of each column.
func ColumnSquares(x Lazy[float64]) []float64 {
	sums := New[float64](slabsOf(x.Rows), x.Cols)
	sweep(x.Rows, x.Cols, func(scratch *[]float64, slab, i, from, to int) {
		part := slices.Grow((*scratch)[:0], to-from)[:to-from]
		*scratch = part
		x.Fill(part, i, from)
		sum := sums.Row(slab)[from:to]
		for j, v := range part {
			sum[j] += v * v
		}
	})
	for s := 1; s < sums.Rows; s++ {
		floats.Add(sums.Row(0), sums.Row(s))
	}
	return sums.Row(0)
}

// slabsOf says into how many slabs sweep cuts the rows. Each slab keeps running totals of its own.
func slabsOf(rows int) int { return min(parallel.Count(rows, 256), 32) }

// sweep visits every row in parallel, in bands of columns that are narrow enough for their totals to stay in cache.
func sweep(rows, cols int, visit func(scratch *[]float64, slab, i, from, to int)) {
	const band = 4096
	slabs, bands := slabsOf(rows), parallel.Count(cols, band)
	parallel.With(slabs*bands, func(scratch *[]float64, task int) {
		slab, from := task/bands, task%bands*band
		for i := slab * rows / slabs; i < (slab+1)*rows/slabs; i++ {
			visit(scratch, slab, i, from, min(cols, from+band))
		}
	})
}
