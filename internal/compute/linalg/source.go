package linalg

import "lowdim/internal/compute/simd"

// Source is a matrix that products read block by block, so it need never exist whole.
type Source[T simd.Float] interface {
	Dims() (rows, cols int)
	// Block returns the rows × cols block that starts at (i, j), built in scratch if need be.
	Block(scratch *Matrix[T], i, j, rows, cols int) Matrix[T]
}

// Lazy is a Source whose rows are computed on demand.
type Lazy[T simd.Float] struct {
	Rows, Cols int
	// Fill writes the part of row i that starts at column j. It is called from several goroutines.
	Fill func(dst []T, i, j int)
}

// Dims returns the numbers of rows and columns.
func (l Lazy[T]) Dims() (rows, cols int) { return l.Rows, l.Cols }

// Block computes a block in scratch.
func (l Lazy[T]) Block(scratch *Matrix[T], i, j, rows, cols int) Matrix[T] {
	block := scratch.Reuse(rows, cols)
	for r := range rows {
		l.Fill(block.Row(r), i+r, j)
	}
	return block
}

// Transpose returns the transpose of a Source.
func Transpose[T simd.Float](s Source[T]) Source[T] { return transposed[T]{s} }

type transposed[T simd.Float] struct{ of Source[T] }

func (t transposed[T]) Dims() (rows, cols int) {
	cols, rows = t.of.Dims()
	return rows, cols
}

func (t transposed[T]) Block(scratch *Matrix[T], i, j, rows, cols int) Matrix[T] {
	return t.of.Block(scratch, j, i, cols, rows).T()
}
