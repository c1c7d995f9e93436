package linalg

import (
	"lowdim/internal/compute/parallel"
	"lowdim/internal/compute/simd"
)

// The block of a product that one task computes: tall enough to repay packing its columns.
const (
	taskRows = 192
	taskCols = 10 * simd.MaxStripWidth
)

// Product returns a·b.
func Product[T simd.Float](a, b Source[T]) Matrix[T] {
	rows, _ := a.Dims()
	_, cols := b.Dims()
	c := New[T](rows, cols)
	multiply(c, a, b, false)
	return c
}

// AddProduct adds a·b to c, which is stored row by row.
func AddProduct[T simd.Float](c Matrix[T], a, b Source[T]) { multiply(c, a, b, true) }

func multiply[T simd.Float](c Matrix[T], a, b Source[T], add bool) {
	rows, depth := a.Dims()
	if inner, cols := b.Dims(); inner != depth || rows != c.Rows || cols != c.Cols {
		panic("linalg: the shapes of a product do not match")
	}
	across := parallel.Count(c.Cols, taskCols)
	parallel.With(parallel.Count(rows, taskRows)*across, func(w *Workspace[T], task int) {
		i, j := task/across*taskRows, task%across*taskCols
		w.block(c.Slice(i, j, min(taskRows, rows-i), min(taskCols, c.Cols-j)), a, b, i, j, add)
	})
}

// Workspace multiplies on the calling goroutine, for callers that share out the work themselves.
// Its zero value is ready.
type Workspace[T simd.Float] struct {
	left, right, band Matrix[T]
	packed            panels[T]
}

// AddProduct adds a·b to c, which is stored row by row.
func (w *Workspace[T]) AddProduct(c Matrix[T], a, b Source[T]) { w.block(c, a, b, 0, 0, true) }

// block computes the part of a·b that starts at (i, j).
func (w *Workspace[T]) block(c Matrix[T], a, b Source[T], i, j int, add bool) {
	_, depth := a.Dims()
	// Equal steps spare a last pass over c for a sliver of the depth.
	step := parallel.Count(depth, parallel.Count(depth, depthStep))
	for p := 0; p < depth; p += step {
		size := min(step, depth-p)
		w.packed.reset(size, c.Cols)
		w.packed.pack(0, b.Block(&w.right, p, j, size, c.Cols))
		w.packed.multiply(c, a.Block(&w.left, i, p, c.Rows, size), 0, add || p > 0)
	}
}
