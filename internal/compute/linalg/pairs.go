package linalg

import (
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute/parallel"
	"lowdim/internal/compute/simd"
)

// BlockStep is what the first point of a block of Pairs must be a multiple of.
const BlockStep = simd.MaxStripWidth

// Measure is something that a matrix product can tell about two points.
type Measure int

// The measures.
const (
	DotProduct Measure = iota
	// SquaredDistance is |x|² + |y|² − 2x·y, so its error is a few roundings of |x|², however near y is.
	SquaredDistance
)

// Pairs measures any rows against a fixed set of points, a block at a time, within a frame.
type Pairs[T simd.Float] struct {
	measure Measure
	frame   Frame
	points  panels[T]
}

// NewPairs packs the points. For distances a point y is packed as (−2y, 1, |y|²) and a query
// x as (x, |x|², 1), so that their dot product is the answer.
func NewPairs[T simd.Float](points *mat.Dense, frame Frame, measure Measure) *Pairs[T] {
	p := &Pairs[T]{measure: measure, frame: frame}
	n, d := points.Dims()
	if measure == SquaredDistance {
		d += 2
	}
	p.points.reset(d, n)
	parallel.RangesWith(n, BlockStep, func(scratch *Matrix[T], from, to int) {
		block := scratch.Reuse(to-from, d)
		for i := range block.Rows {
			row := block.Row(i)
			p.Query(row, points.RawRowView(from+i))
			if measure == SquaredDistance {
				for j := range row[:d-2] {
					row[j] *= -2
				}
				row[d-2], row[d-1] = 1, row[d-2]
			}
		}
		p.points.pack(from, block.T())
	})
	return p
}

// QueryLen is the length of a row that Query has prepared.
func (p *Pairs[T]) QueryLen() int { return p.points.depth }

// Query prepares x, in dst, for being measured against the points, and returns |x|² in the frame.
func (p *Pairs[T]) Query(dst []T, x []float64) (squaredNorm float64) {
	simd.Centre(dst[:len(x)], x, p.frame.Origin, p.frame.Scale)
	for _, v := range dst[:len(x)] {
		squaredNorm += float64(v) * float64(v)
	}
	if p.measure == SquaredDistance {
		dst[len(x)], dst[len(x)+1] = T(squaredNorm), 1
	}
	return squaredNorm
}

// Block sets dst(i, j) to the measure between query i and point first + j, on the calling goroutine.
func (p *Pairs[T]) Block(dst, queries Matrix[T], first int) {
	p.points.multiply(dst, queries, first, false)
}
