package linalg

import (
	"lowdim/internal/compute/parallel"
	"lowdim/internal/compute/simd"
)

// Operator is a symmetric matrix, known only by what it does to vectors.
type Operator struct {
	Size int
	// Apply returns the product with each row of x, as rows.
	Apply func(x Matrix[float64]) Matrix[float64]
	// Noise is the rounding error of Apply, relative to the largest eigenvalue.
	Noise float64
}

// OperatorOf wraps a symmetric matrix that is stored whole.
func OperatorOf(a Matrix[float64]) Operator {
	return Operator{a.Rows, func(x Matrix[float64]) Matrix[float64] { return Product(x, a) }, Noise[float64]()}
}

// Noise returns the rounding error to expect of a long product at precision T.
func Noise[T simd.Float]() float64 {
	if _, single := any(T(0)).(float32); single {
		return 1e-6
	}
	return 1e-13
}

// Summed returns an operator that works at precision T, and is the sum of some parts.
// addPart adds one part's product with the columns of x to sum.
func Summed[T simd.Float](size, parts int, addPart func(w *Workspace[T], part int, sum, x Matrix[T])) Operator {
	return Operator{Size: size, Noise: Noise[T](), Apply: func(rows Matrix[float64]) Matrix[float64] {
		x := New[T](size, rows.Rows)
		Copy(x, rows.T())
		sums := make([]Matrix[T], min(parts, 8)) // one for each task, since every part adds to the same places
		parallel.With(len(sums), func(w *Workspace[T], task int) {
			sums[task] = New[T](x.Dims())
			for part := task; part < parts; part += len(sums) {
				addPart(w, part, sums[task], x)
			}
		})
		for _, sum := range sums[1:] {
			AddTo(sums[0], sum)
		}
		product := New[float64](rows.Dims())
		Copy(product, sums[0].T())
		return product
	}}
}

// GramOperator is aᵀa without forming it. It reads a once for each product, using each band of rows twice while in cache.
func GramOperator[T simd.Float](a Source[T]) Operator {
	rows, size := a.Dims()
	return Summed(size, parallel.Count(rows, taskRows), func(w *Workspace[T], part int, sum, x Matrix[T]) {
		band := a.Block(&w.band, part*taskRows, 0, min(taskRows, rows-part*taskRows), size)
		image := New[T](band.Rows, x.Cols)
		w.AddProduct(image, band, x)
		w.AddProduct(sum, band.T(), image)
	})
}
