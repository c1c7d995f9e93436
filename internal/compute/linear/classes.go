package linear

import (
	"context"
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/parallel"
	"lowdim/internal/compute/simd"
)

const (
	// leastSpread is the smallest spread within classes that is believed, as a share of a feature's range.
	// It keeps a feature that separates the classes perfectly from getting an infinite weight.
	leastSpread = 1e-4
	// leastShrinkage makes a singular scatter solvable, and leaves any other as good as unchanged.
	leastShrinkage = 1e-8
	// scarceRows is the number of rows per feature below which their correlations are mostly noise.
	scarceRows = 1.5
)

// classes describes the labelled rows of a table. Its scatters are in standard units, in which each
// feature has variance 1 within the classes, so that the table's own units do not matter.
type classes struct {
	x       *mat.Dense
	members [][]int
	rows    []int // the labelled ones
	classOf []int // of each of rows
	means   linalg.Matrix[float64]
	centre  []float64
	weights []float64 // turn each feature into standard units
}

func summarise(x *mat.Dense, members [][]int) *classes {
	_, features := x.Dims()
	c := &classes{x: x, members: members, means: linalg.New[float64](len(members), features), centre: make([]float64, features)}
	for class, rows := range members {
		for _, row := range rows {
			c.rows, c.classOf = append(c.rows, row), append(c.classOf, class)
		}
	}

	first, reaches := x.RawRowView(c.rows[0]), linalg.New[float64](len(members), features)
	parallel.For(len(members), func(class int) {
		for _, row := range members[class] {
			simd.Survey(c.means.Row(class), reaches.Row(class), x.RawRowView(row), first)
		}
	})
	for class, rows := range members {
		mean := c.means.Row(class)
		simd.Axpy(c.centre, 1/float64(len(c.rows)), mean)
		floats.AddScaledTo(mean, first, 1/float64(len(rows)), mean)
	}
	floats.Add(c.centre, first)
	c.standardise(reaches)
	return c
}

// standardise sets the weights: first so that squares cannot overflow, and then from those squares.
func (c *classes) standardise(reaches linalg.Matrix[float64]) {
	c.weights = make([]float64, reaches.Cols)
	for j := range c.weights {
		var reach float64
		for class := range reaches.Rows {
			reach = max(reach, reaches.At(class, j))
		}
		if reach > 0 {
			c.weights[j] = linalg.UnitScale(reach)
		}
	}
	variances := linalg.ColumnSquares(c.residuals())
	for j, sum := range variances {
		c.weights[j] /= max(math.Sqrt(sum/c.freedom()), leastSpread)
	}
}

// freedom is the number of independent residuals.
func (c *classes) freedom() float64 { return float64(len(c.rows) - len(c.members)) }

// residuals returns Z: each labelled row less its class's mean. The scatter within classes is W = ZᵀZ / freedom.
func (c *classes) residuals() linalg.Lazy[float64] {
	return linalg.Lazy[float64]{Rows: len(c.rows), Cols: c.means.Cols, Fill: func(dst []float64, i, j int) {
		simd.Standardise(dst, c.x.RawRowView(c.rows[i])[j:], c.means.Row(c.classOf[i])[j:], c.weights[j:])
	}}
}

// between returns M, for which the scatter between classes is MᵀM.
func (c *classes) between() linalg.Matrix[float64] {
	m := linalg.New[float64](c.means.Dims())
	for class := range m.Rows {
		simd.Standardise(m.Row(class), c.means.Row(class), c.centre, c.weights)
	}
	linalg.ScaleRows(m, func(class int) float64 { return math.Sqrt(float64(len(c.members[class])) / float64(len(c.rows))) })
	return m
}

// solveWithin returns m·S⁻¹, where S = (1 − s)·W + s·I is the scatter within classes, shrunk.
func (c *classes) solveWithin(ctx context.Context, m linalg.Matrix[float64], result *compute.Result, progress func(float64)) (linalg.Matrix[float64], error) {
	z := c.residuals()
	gram, err := linalg.Gram(ctx, upright(z), progress)
	if err != nil {
		return m, err
	}
	shrinkage := max(c.shrinkage(gram, result), leastShrinkage)
	weight := (1 - shrinkage) / c.freedom()
	floats.Scale(weight, gram.Data)
	for i := range gram.Rows {
		gram.Row(i)[i] += shrinkage
	}
	if z.Rows >= z.Cols {
		for i := range gram.Rows {
			gram.Row(i)[i] = 1 // it is already, except where leastSpread stands in
		}
		return solve(gram, m)
	}

	// Woodbury: (w·ZᵀZ + s·I)⁻¹ = (I − w·Zᵀ·(w·ZZᵀ + s·I)⁻¹·Z) / s, so a wide table needs no features × features matrix.
	inner, err := solve(gram, linalg.Product(m, linalg.Transpose(z)))
	if err != nil {
		return m, err
	}
	solved := linalg.Product(inner, z)
	floats.AddScaledTo(solved.Data, m.Data, -weight, solved.Data)
	floats.Scale(1/shrinkage, solved.Data)
	return solved, nil
}

// shrinkage returns the amount asked for. Failing that it is none while rows are plentiful, and otherwise the oracle
// approximating shrinkage of Chen, Wiesel, Eldar and Hero (2010), whose traces are the same for either Gram matrix of Z.
func (c *classes) shrinkage(gram linalg.Matrix[float64], result *compute.Result) float64 {
	n, p := c.freedom(), float64(c.means.Cols)
	if result.Params.Has("shrinkage") || n >= scarceRows*p {
		return result.Params.Float("shrinkage")
	}
	trace, squares := mat.Trace(linalg.Dense(gram)), simd.Dot(gram.Data, gram.Data)
	shrinkage := 1.0
	if excess := squares - trace*trace/p; excess > 0 {
		shrinkage = min(1, ((1-2/p)*squares+trace*trace)/((n+1-2/p)*excess))
	}
	result.Params["shrinkage"] = shrinkage
	result.Notef("%d labelled rows are too few to measure how %.0f features vary together, so their correlations were shrunk by %.0f%%.",
		len(c.rows), p, 100*shrinkage)
	return shrinkage
}

// solve returns b·a⁻¹ for a positive definite a, which it overwrites.
func solve(a, b linalg.Matrix[float64]) (linalg.Matrix[float64], error) {
	factor, ok := lapack64.Potrf(blas64.Symmetric{N: a.Rows, Stride: a.RowStride, Data: a.Data, Uplo: blas.Upper})
	if !ok {
		return b, linalg.ErrNotFinite // shrinkage makes any finite scatter definite
	}
	x := mat.DenseCopyOf(linalg.Dense(b))
	for _, side := range []blas.Transpose{blas.NoTrans, blas.Trans} { // a = UᵀU
		blas64.Trsm(blas.Right, side, 1, factor, x.RawMatrix())
	}
	return linalg.View(x), nil
}
