package kernelpca

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/simd"
)

// kernel is a function of the distance or the dot product between two rows, taken in a frame.
// Its values matter only up to an added constant, which centring removes.
type kernel struct {
	name    string
	measure linalg.Measure
	frame   linalg.Frame
	// gamma applies to measures in the frame.
	gamma, coef0 float64
	degree       int
	// definite kernels have no negative eigenvalues, so that theirs are shares of a variance.
	definite bool
}

// newKernel reads the parameters, fills in gamma, and removes those that the kernel does not use.
func newKernel(x *mat.Dense, params compute.Params) kernel {
	k := kernel{name: params.Text("kernel"), coef0: params.Float("coef0"), degree: params.Int("degree")}
	centred := linalg.FrameOf(x)
	if k.name == "rbf" {
		k.measure, k.frame, k.definite = linalg.SquaredDistance, centred, true
		delete(params, "coef0")
	} else { // dot products depend on the origin, so it stays where it is
		size := 1/centred.Scale + floats.Norm(centred.Origin, math.Inf(1))
		k.frame = linalg.Frame{Origin: make([]float64, len(centred.Origin)), Scale: linalg.UnitScale(size)}
		k.definite = k.name == "poly" && k.coef0 >= 0
	}
	if k.name != "poly" {
		delete(params, "degree")
	}

	scale := k.frame.Scale
	if params.Has("gamma") {
		k.gamma = params.Float("gamma") / scale / scale
		return k
	}
	k.gamma = 1 / (float64(len(centred.Origin)) * cellVariance(x, linalg.Frame{Origin: centred.Origin, Scale: scale}))
	if gamma := k.gamma * scale * scale; gamma > 0 && gamma <= math.MaxFloat64 {
		params["gamma"] = gamma
	}
	return k
}

// cellVariance is the variance of all the cells together, in a frame whose origin is the column means.
func cellVariance(x *mat.Dense, f linalg.Frame) float64 {
	rows, features := x.Dims()
	means := slices.Clone(f.Origin)
	floats.AddConst(-f.Origin[0], means)
	floats.Scale(f.Scale, means)
	variance := floats.Sum(linalg.ColumnSquares(linalg.InFrame[float64](x, f))) / float64(rows*features)
	return variance + stat.Moment(2, means, nil)
}

// evaluate turns measures into kernel values.
func evaluate[T simd.Float](k kernel, values []T) {
	gamma, coef0 := T(k.gamma), T(k.coef0)
	switch _, single := any(gamma).(float32); {
	case k.name == "poly":
		for i, v := range values {
			base := gamma*v + coef0
			values[i] = base
			for range k.degree - 1 {
				values[i] *= base
			}
		}
	case k.name == "rbf" && single:
		simd.Exp(values, -gamma)
	case k.name == "rbf": // eᵗ − 1 keeps the digits that a small gamma would lose beside the 1
		for i, v := range values {
			values[i] = T(math.Expm1(-k.gamma * max(float64(v), 0)))
		}
	case single: // tanh(t) = 1 − 2 / (e²ᵗ + 1)
		for i, v := range values {
			values[i] = gamma*v + coef0
		}
		simd.Exp(values, 2)
		for i, v := range values {
			values[i] = 1 - 2/(v+1)
		}
	default:
		for i, v := range values {
			values[i] = T(math.Tanh(float64(gamma*v + coef0)))
		}
	}
}

// evaluator computes the kernel between any rows and a fixed basis.
type evaluator[T simd.Float] struct {
	kernel kernel
	pairs  *linalg.Pairs[T]
}

func newEvaluator[T simd.Float](k kernel, basis *mat.Dense) evaluator[T] {
	return evaluator[T]{k, linalg.NewPairs[T](basis, k.frame, k.measure)}
}

// queries prepares the rows from ≤ i < to of x, in scratch.
func (e evaluator[T]) queries(scratch *linalg.Matrix[T], x *mat.Dense, from, to int) linalg.Matrix[T] {
	queries := scratch.Reuse(to-from, e.pairs.QueryLen())
	for i := range queries.Rows {
		e.pairs.Query(queries.Row(i), x.RawRowView(from+i))
	}
	return queries
}

// block fills dst, whose rows are contiguous, with the kernel between the queries and the basis from first on.
func (e evaluator[T]) block(dst, queries linalg.Matrix[T], first int) {
	e.pairs.Block(dst, queries, first)
	evaluate(e.kernel, dst.Data[:dst.Rows*dst.Cols])
}
