// Package neighbors finds exact nearest neighbours and distances, by blocked matrix products.
//
// Distances are first taken in float32. A row whose neighbours lie so close that rounding could
// move their distances by a thousandth is measured again in float64.
package neighbors

import (
	"sync"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/simd"
)

// Space is a set of points, ready to be measured against. Its squared distances are in a unit of
// its own, chosen to fit float32: they can be compared with each other, but not with another Space's.
type Space struct {
	points *mat.Dense
	coarse *linalg.Pairs[float32]
	fine   func() *linalg.Pairs[float64]
}

// NewSpace indexes the rows of points, which must not change afterwards.
func NewSpace(points *mat.Dense) *Space {
	frame := linalg.FrameOf(points)
	return &Space{
		points: points,
		coarse: linalg.NewPairs[float32](points, frame, linalg.SquaredDistance),
		fine: sync.OnceValue(func() *linalg.Pairs[float64] {
			return linalg.NewPairs[float64](points, frame, linalg.SquaredDistance)
		}),
	}
}

// Len returns the number of points.
func (s *Space) Len() int { return s.points.RawMatrix().Rows }

// Memory estimates the bytes that a Space takes while float32 is enough.
func Memory(rows, features int) int64 { return 4 * int64(rows) * int64(features+2) }

// blurred is the share of |x|² below which float32 cannot give a squared distance from x to three digits.
const blurred = 1e-3

// ruler measures a batch of queries against the points of a Space. It belongs to one goroutine.
type ruler struct {
	precise bool
	// floors holds, for each query, the smallest squared distance that float32 can be trusted with.
	floors []float32

	space        *Space
	coarse       linalg.Matrix[float32]
	fine, result linalg.Matrix[float64]
	zeros        []float64
}

// load takes the listed rows of x as the batch.
func (r *ruler) load(space *Space, x *mat.Dense, rows []int, precise bool) {
	r.space, r.precise, r.floors = space, precise, r.floors[:0]
	if precise {
		prepare(r, space.fine(), &r.fine, x, rows)
	} else {
		prepare(r, space.coarse, &r.coarse, x, rows)
	}
}

func prepare[T simd.Float](r *ruler, pairs *linalg.Pairs[T], queries *linalg.Matrix[T], x *mat.Dense, rows []int) {
	queries.Reuse(len(rows), pairs.QueryLen())
	for i, row := range rows {
		r.floors = append(r.floors, float32(blurred*pairs.Query(queries.Row(i), x.RawRowView(row))))
	}
}

// span is how many points are measured at a time, so that their distances stay in cache.
const span = 16 * linalg.BlockStep

// measure sets dst(i, j) to the squared distance from query i to point first + j, for up to span points.
// Rounding can leave a zero slightly negative.
func (r *ruler) measure(dst linalg.Matrix[float32], first int) {
	if !r.precise {
		r.space.coarse.Block(dst, r.coarse, first)
		return
	}
	if r.zeros == nil {
		r.zeros = make([]float64, span)
	}
	r.space.fine().Block(r.result.Reuse(dst.Dims()), r.fine, first)
	for i := range dst.Rows {
		simd.Centre(dst.Row(i), r.result.Row(i), r.zeros, 1)
	}
}
