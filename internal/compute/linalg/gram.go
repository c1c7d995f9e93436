package linalg

import (
	"context"

	"lowdim/internal/compute/parallel"
	"lowdim/internal/compute/simd"
)

// slabValues is how much of a matrix Gram packs at a time, to stay in the last-level cache.
const slabValues = 2 << 20

// Gram returns the symmetric matrix aᵀa. It multiplies at precision T, a slab of rows at a time, and
// adds up the slabs in float64, so rounding error does not grow with the number of rows.
func Gram[T simd.Float](ctx context.Context, a Source[T], progress func(done float64)) (Matrix[float64], error) {
	rows, size := a.Dims()
	gram := New[float64](size, size)
	slab := make([]panels[T], min(max(slabValues/(size*depthStep), 4), 32))
	for first := 0; first < rows; first += len(slab) * depthStep {
		if err := ctx.Err(); err != nil {
			return gram, err
		}
		progress(float64(first) / float64(rows))
		slab = slab[:min(len(slab), parallel.Count(rows-first, depthStep))]
		packSlab(slab, a, first)
		addLowerTriangle(gram, slab)
	}
	for i := range size {
		for j, v := range gram.Row(i)[:i] {
			gram.Data[j*size+i] = v
		}
	}
	return gram, nil
}

func packSlab[T simd.Float](slab []panels[T], a Source[T], first int) {
	rows, size := a.Dims()
	parallel.With(len(slab), func(scratch *Matrix[T], s int) {
		from := first + s*depthStep
		depth := min(depthStep, rows-from)
		slab[s].reset(depth, size)
		slab[s].pack(0, a.Block(scratch, from, 0, depth, size))
	})
}

// addLowerTriangle reads both factors from the same panels: a strip, transposed, is a set of rows of aᵀ.
func addLowerTriangle[T simd.Float](gram Matrix[float64], slab []panels[T]) {
	tiler := simd.TilerOf[T]()
	width := tiler.StripWidth()
	strips := parallel.Count(gram.Rows, width)
	parallel.With(strips, func(scratch *Matrix[T], task int) {
		i := (strips - 1 - task) * width // the longest rows go first, so that the threads finish together
		height := min(width, gram.Rows-i)
		sums := scratch.Reuse(roundUp(height, tiler.Rows), roundUp(i+height, tiler.Lanes))
		for s := range slab {
			slab[s].multiply(sums, slab[s].strip(i).T(), 0, s > 0)
		}
		AddTo(gram.Slice(i, 0, height, i+height), sums)
	})
}
