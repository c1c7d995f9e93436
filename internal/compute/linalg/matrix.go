// Package linalg is the dense linear algebra that the methods stand on: threaded matrix
// products in either precision, and the leading eigenpairs of symmetric matrices.
//
// Every result has the same bytes at any thread count. Shape errors are defects, and panic.
package linalg

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute/simd"
)

// Matrix is a view of numbers: element (i, j) is Data[i·RowStride + j·ColStride].
type Matrix[T simd.Float] struct {
	Rows, Cols           int
	RowStride, ColStride int
	Data                 []T
}

// New returns a matrix of zeros, stored row by row.
func New[T simd.Float](rows, cols int) Matrix[T] {
	return Matrix[T]{rows, cols, cols, 1, Alloc[T](rows * cols)}
}

// View shares the numbers of a gonum matrix.
func View(m *mat.Dense) Matrix[float64] {
	raw := m.RawMatrix()
	return Matrix[float64]{raw.Rows, raw.Cols, raw.Stride, 1, raw.Data}
}

// Dense shares with gonum the numbers of a matrix that came from New.
func Dense(m Matrix[float64]) *mat.Dense {
	return mat.NewDense(m.Rows, m.Cols, m.Data[:m.Rows*m.Cols])
}

// Reuse reshapes a scratch matrix, keeping its memory if that is enough. Its contents are arbitrary.
func (m *Matrix[T]) Reuse(rows, cols int) Matrix[T] {
	*m = Matrix[T]{rows, cols, cols, 1, slices.Grow(m.Data[:0], rows*cols)[:rows*cols]}
	return *m
}

// Dims returns the numbers of rows and columns.
func (m Matrix[T]) Dims() (rows, cols int) { return m.Rows, m.Cols }

// At returns element (i, j).
func (m Matrix[T]) At(i, j int) T { return m.Data[i*m.RowStride+j*m.ColStride] }

// Row returns row i of a matrix that is stored row by row.
func (m Matrix[T]) Row(i int) []T { return m.Data[i*m.RowStride:][:m.Cols] }

// T returns a view of the transpose.
func (m Matrix[T]) T() Matrix[T] { return Matrix[T]{m.Cols, m.Rows, m.ColStride, m.RowStride, m.Data} }

// Slice returns a view of the rows × cols block that starts at (i, j).
func (m Matrix[T]) Slice(i, j, rows, cols int) Matrix[T] {
	return Matrix[T]{rows, cols, m.RowStride, m.ColStride, m.Data[i*m.RowStride+j*m.ColStride:]}
}

// RowRange returns a view of the rows from ≤ i < to.
func (m Matrix[T]) RowRange(from, to int) Matrix[T] { return m.Slice(from, 0, to-from, m.Cols) }

// Block makes a Matrix a Source.
func (m Matrix[T]) Block(_ *Matrix[T], i, j, rows, cols int) Matrix[T] {
	return m.Slice(i, j, rows, cols)
}

// Copy converts src, in any layout, into dst, which is stored row by row.
func Copy[D, S simd.Float](dst Matrix[D], src Matrix[S]) {
	for i := range dst.Rows {
		row, from := dst.Row(i), src.Data[i*src.RowStride:]
		for j := range row {
			row[j] = D(from[j*src.ColStride])
		}
	}
}

// AddTo adds src to dst. Both are stored row by row.
func AddTo[D, S simd.Float](dst Matrix[D], src Matrix[S]) {
	for i := range dst.Rows {
		row := dst.Row(i)
		for j, v := range src.Row(i)[:len(row)] {
			row[j] += D(v)
		}
	}
}

// ScaleRows multiplies each row i of m by factor(i).
func ScaleRows(m Matrix[float64], factor func(i int) float64) {
	for i := range m.Rows {
		floats.Scale(factor(i), m.Row(i))
	}
}

// SelectRows returns a copy of the listed rows of x.
func SelectRows(x *mat.Dense, rows []int) *mat.Dense {
	_, cols := x.Dims()
	selected := New[float64](len(rows), cols)
	for i, row := range rows {
		copy(selected.Row(i), x.RawRowView(row))
	}
	return Dense(selected)
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }
