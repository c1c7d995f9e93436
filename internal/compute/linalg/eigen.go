package linalg

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	lapack "gonum.org/v1/gonum/lapack/gonum"

	"lowdim/internal/compute/parallel"
	"lowdim/internal/compute/simd"
)

// Epsilon is the spacing of float64 numbers near 1.
const Epsilon = 0x1p-52

// ErrNotFinite reports a matrix with a NaN or an infinity in it.
var ErrNotFinite = errors.New("linalg: the matrix is not finite")

// Eigen holds all the eigenvalues of a symmetric matrix, and finds only the eigenvectors that are asked for.
type Eigen struct {
	// Values is in descending order.
	Values []float64

	// The matrix, times scale, is Q·T·Qᵀ. T is tridiagonal, and Q is a product of reflections I − v·vᵀ.
	diagonal, offDiagonal []float64
	reflections           Matrix[float64] // row i holds the v that cleared it, in its first i places
	scale                 float64
}

// Decompose finds the eigenvalues of a symmetric matrix. It reads the lower triangle and overwrites it.
func Decompose(ctx context.Context, a Matrix[float64]) (*Eigen, error) {
	n := a.Rows
	var largest float64
	for i := range n {
		for _, v := range a.Row(i)[:i+1] {
			largest = max(largest, math.Abs(v))
		}
	}
	if math.IsNaN(largest) || math.IsInf(largest, 0) {
		return nil, ErrNotFinite
	}
	e := &Eigen{diagonal: make([]float64, n), offDiagonal: make([]float64, n-1), reflections: a, scale: UnitScale(largest)}
	for i := range n {
		floats.Scale(e.scale, a.Row(i)[:i+1])
	}
	if err := e.tridiagonalise(ctx); err != nil {
		return nil, err
	}
	e.Values = slices.Clone(e.diagonal)
	if !(lapack.Implementation{}).Dsterf(n, e.Values, slices.Clone(e.offDiagonal)) {
		return nil, errors.New("linalg: the eigenvalues did not converge")
	}
	slices.Reverse(e.Values)
	floats.Scale(1/e.scale, e.Values)
	return e, nil
}

// tridiagonalise is Householder's reduction, from the last row up. A reflection changes A by −v·wᵀ − w·vᵀ,
// where w = A·v − ½(vᵀA·v)·v. That change is put off until the pass that multiplies A by the next v,
// so each step reads the matrix once.
func (e *Eigen) tridiagonalise(ctx context.Context) error {
	a, n := e.reflections, e.reflections.Rows
	const bandArea = 1 << 22 // below this, passing rows between the caches of threads costs more than it saves
	v, w, parts := make([]float64, n), make([]float64, n), New[float64](8, n)
	for last := n - 1; last > 0; last-- {
		if err := ctx.Err(); err != nil {
			return err
		}
		next := a.Row(last)[:last]
		simd.Axpy(next, -v[last], w)
		simd.Axpy(next, -w[last], v)
		e.diagonal[last] = a.At(last, last) - 2*v[last]*w[last]
		e.offDiagonal[last-1] = householder(next)

		// Each band of rows has about the same area, and a part of the product to itself.
		bands := min(1<<bits.Len(uint(last*last/bandArea)), parts.Rows)
		edge := func(band int) int { return int(float64(last) * math.Sqrt(float64(band)/float64(bands))) }
		parallel.For(bands, func(band int) {
			part := parts.Row(band)
			clear(part[:last])
			for i, end := edge(band), edge(band+1); i < end; i++ {
				row := a.Row(i)
				row[i] -= 2 * v[i] * w[i]
				part[i] = row[i]*next[i] + simd.ReflectRow(row[:i], v, w, next, part, v[i], w[i], next[i])
			}
		})
		v = next
		clear(w)
		for band := range bands {
			simd.Axpy(w[:last], 1, parts.Row(band))
		}
		simd.Axpy(w[:last], -simd.Dot(v, w)/2, v)
	}
	e.diagonal[0] = a.At(0, 0) - 2*v[0]*w[0]
	return nil
}

// householder replaces x with the v for which (I − v·vᵀ)·x is zero but for its last element, and returns that element.
func householder(x []float64) float64 {
	norm, last := math.Sqrt(simd.Dot(x, x)), len(x)-1
	if norm < Epsilon*Epsilon { // nothing beside a matrix scaled to 1, and its square is near underflow
		clear(x)
		return 0
	}
	image := -math.Copysign(norm, x[last])
	x[last] -= image
	floats.Scale(1/math.Sqrt(norm*math.Abs(x[last])), x)
	return image
}

// Vectors returns, as rows, orthonormal eigenvectors for the k largest eigenvalues. Their signs are arbitrary.
func (e *Eigen) Vectors(k int) Matrix[float64] {
	vectors := New[float64](k, len(e.Values))
	rng := rand.New(rand.NewPCG(0, 0))
	for i := range k {
		randomise(vectors.Row(i), rng)
		e.inverseIteration(vectors, i)
	}
	const together = 8 // vectors that share one pass over the reflections
	parallel.Ranges(k, together, func(from, to int) {
		for r := 1; r < vectors.Cols; r++ {
			v := e.reflections.Row(r)[:r]
			for i := from; i < to; i++ {
				x := vectors.Row(i)[:r]
				simd.Axpy(x, -simd.Dot(v, x), v)
			}
		}
	})
	return vectors
}

// inverseIteration turns row i into an eigenvector of T by solving (T − λI)·y = x a few times.
// Keeping it orthogonal to the rows above separates equal eigenvalues.
func (e *Eigen) inverseIteration(vectors Matrix[float64], i int) {
	n, x := vectors.Cols, vectors.Row(i)
	// Staying a little way off the eigenvalue lets all its copies grow alike, and the system be solved.
	offset := 8 * Epsilon * max(1, e.scale*e.Values[0], -e.scale*e.Values[n-1])
	for solved := 0; solved < 3; {
		shifted, y := slices.Clone(e.diagonal), slices.Clone(x)
		floats.AddConst(-e.scale*e.Values[i]-offset, shifted)
		if !(lapack.Implementation{}).Dgtsv(n, 1, slices.Clone(e.offDiagonal), shifted, slices.Clone(e.offDiagonal), y, 1) {
			offset *= 2
			continue
		}
		copy(x, y)
		orthonormalise(x, vectors.RowRange(0, i))
		solved++
	}
}

// orthonormalise makes x a unit vector orthogonal to the rows of basis, and returns the share of its length that survived.
func orthonormalise(x []float64, basis Matrix[float64]) float64 {
	before := math.Sqrt(simd.Dot(x, x))
	for range 2 { // the second pass removes what the first one's rounding left
		for i := range basis.Rows {
			simd.Axpy(x, -simd.Dot(x, basis.Row(i)), basis.Row(i))
		}
	}
	after := math.Sqrt(simd.Dot(x, x))
	if after == 0 {
		return 0
	}
	floats.Scale(1/after, x)
	return after / before
}

func randomise(x []float64, rng *rand.Rand) {
	for i := range x {
		x[i] = rng.Float64() - 0.5
	}
}

// Sign returns the sign of the largest element of x, as ±1.
// The first of several near-equal elements decides, so that rounding does not.
func Sign(x []float64) float64 {
	var largest float64
	for _, v := range x {
		if math.Abs(v) > math.Abs(largest)*(1+1e-6) {
			largest = v
		}
	}
	return math.Copysign(1, largest)
}

// FixSigns flips each row so that its Sign is positive, which makes an axis the same from run to run.
func FixSigns(vectors Matrix[float64]) {
	ScaleRows(vectors, func(i int) float64 { return Sign(vectors.Row(i)) })
}
