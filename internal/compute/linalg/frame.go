package linalg

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute/simd"
)

// Frame is a change of origin and of unit: x becomes (x − Origin)·Scale.
type Frame struct {
	Origin []float64
	Scale  float64
}

// FrameOf centres x on its column means and brings its values near 1. In that frame, values such as
// 1e9 ± 1 and 1e±200 can be squared, and rounded to float32. The scale is a power of two, so it is exact.
func FrameOf(x *mat.Dense) Frame {
	mean, reach := Survey(x)
	return Frame{Origin: mean, Scale: UnitScale(slices.Max(reach))}
}

// UnitScale returns the power of two that brings size into [½, 1), as far as float64 allows.
func UnitScale(size float64) float64 {
	_, exponent := math.Frexp(size)
	return math.Ldexp(1, min(-exponent, 1023))
}

// InFrame presents x in a frame and at a precision, without copying it.
func InFrame[T simd.Float](x *mat.Dense, f Frame) Lazy[T] {
	rows, cols := x.Dims()
	return Lazy[T]{rows, cols, func(dst []T, i, j int) {
		simd.Centre(dst, x.RawRowView(i)[j:], f.Origin[j:], f.Scale)
	}}
}

// Project returns the coordinates (x − origin)·axesᵀ.
func Project(x *mat.Dense, origin []float64, axes Matrix[float64]) *mat.Dense {
	return Dense(Product(InFrame[float64](x, Frame{origin, 1}), axes.T()))
}
