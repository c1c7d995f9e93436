package kernelpca

import (
	"context"
	"errors"
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/parallel"
	"lowdim/internal/compute/simd"
	"lowdim/internal/fault"
)

const (
	// singleFrom is the number of rows from which float32, at twice the speed and half the memory, is worth a try.
	singleFrom = 256
	// singleMargin is how far above the rounding of float32 the kept eigenvalues must stand.
	singleMargin = 1e3
	mostSteps    = 300
)

// components are the leading eigenpairs of a centred kernel matrix.
type components struct {
	linalg.Leading
	trace float64
	// noise bounds how far rounding may have moved an eigenvalue.
	noise float64
	// rowMeans and project are what it takes to place new rows.
	rowMeans []float64
	project  func(ctx context.Context, x *mat.Dense, onto linalg.Matrix[float64], progress func(float64)) linalg.Matrix[float64]
}

func decompose(ctx context.Context, kernel kernel, basis *mat.Dense, k int, progress compute.Progress) (*components, error) {
	if rows, _ := basis.Dims(); rows >= singleFrom {
		c, err := decomposeAt[float32](ctx, kernel, basis, k, progress)
		if err == nil && c.Values[k-1] > singleMargin*(c.noise+float64(rows)*singleError(kernel, basis)) {
			return c, nil
		}
	}
	c, err := decomposeAt[float64](ctx, kernel, basis, k, progress)
	if errors.Is(err, linalg.ErrNotFinite) {
		return nil, fault.New(fault.Invalid, "The kernel's values are too large to compute. Scale the columns, or lower gamma or the degree.")
	}
	return c, err
}

func decomposeAt[T simd.Float](ctx context.Context, kernel kernel, basis *mat.Dense, k int, progress compute.Progress) (*components, error) {
	e := newEvaluator[T](kernel, basis)
	m, err := newMatrix(ctx, e, basis, progress.Stage("Comparing the rows"))
	if err != nil {
		return nil, err
	}
	progress("Finding the components", 0)
	leading, err := linalg.FindLeading(ctx, m.centred(), k, mostSteps)
	if err != nil {
		return nil, err
	}
	linalg.FixSigns(leading.Vectors)
	c := &components{Leading: leading, rowMeans: m.rowMeans(), project: e.project}
	// Rounding is relative to the values before centring, of which the row sums give the size.
	c.noise = linalg.Noise[T]() / 10 * max(leading.Values[0], floats.Norm(c.rowMeans, 1))
	c.trace = m.trace() - floats.Sum(c.rowMeans)
	return c, nil
}

// singleError measures, on a few rows, the typical error of the kernel in float32.
func singleError(kernel kernel, basis *mat.Dense) float64 {
	rows, _ := basis.Dims()
	probe := linalg.SelectRows(basis, compute.Sample(0, rows, 2*linalg.BlockStep))
	coarse, fine := centreRows(kernelOf[float32](kernel, probe)), centreRows(kernelOf[float64](kernel, probe))
	return floats.Distance(coarse.Data, fine.Data, 2) / float64(fine.Rows)
}

func kernelOf[T simd.Float](kernel kernel, x *mat.Dense) linalg.Matrix[float64] {
	rows, _ := x.Dims()
	e, values, wide := newEvaluator[T](kernel, x), linalg.New[T](rows, rows), linalg.New[float64](rows, rows)
	e.block(values, e.queries(new(linalg.Matrix[T]), x, 0, rows), 0)
	linalg.Copy(wide, values)
	return wide
}

// keepPositive drops the components that have no real coordinates: an indefinite kernel has negative eigenvalues.
func (c *components) keepPositive(result *compute.Result) error {
	positive := floats.Count(func(v float64) bool { return v > c.noise }, c.Values)
	if positive == 0 {
		return errAllAlike
	}
	_, err := dimensions.Resolve(result, float64(positive), "this kernel has no more positive components on this table")
	c.Values, c.Vectors = c.Values[:positive], c.Vectors.RowRange(0, positive)
	return err
}

// scaled returns the eigenvectors times their eigenvalues to a power.
func (c *components) scaled(power float64) linalg.Matrix[float64] {
	scaled := linalg.View(mat.DenseCopyOf(linalg.Dense(c.Vectors)))
	linalg.ScaleRows(scaled, func(i int) float64 { return math.Pow(c.Values[i], power) })
	return scaled
}

// coordinates returns √λ·v, the places of the basis rows.
func (c *components) coordinates() *mat.Dense {
	return mat.DenseCopyOf(linalg.Dense(c.scaled(0.5)).T())
}

// place returns (k(x) − rowMeans)·v / √λ for each row x. The rest of the centring drops out, as v sums to zero.
func (c *components) place(ctx context.Context, x *mat.Dense, progress func(float64)) *mat.Dense {
	axes := centreRows(c.scaled(-0.5))
	placed := c.project(ctx, x, axes, progress)
	for axis := range axes.Rows {
		offset := simd.Dot(axes.Row(axis), c.rowMeans)
		for i := range placed.Rows {
			placed.Row(i)[axis] -= offset
		}
	}
	return linalg.Dense(placed)
}

// project returns k(x)·ontoᵀ for each row x, a tile at a time.
func (e evaluator[T]) project(ctx context.Context, x *mat.Dense, onto linalg.Matrix[float64], progress func(float64)) linalg.Matrix[float64] {
	type scratch struct {
		queries, tile, sum linalg.Matrix[T]
		linalg.Workspace[T]
	}
	rows, _ := x.Dims()
	weights, projected := linalg.New[T](onto.Cols, onto.Rows), linalg.New[float64](rows, onto.Rows)
	linalg.Copy(weights, onto.T())
	var done atomic.Int64
	parallel.RangesWith(rows, tileSize, func(s *scratch, from, to int) {
		queries := e.queries(&s.queries, x, from, to)
		clear(s.sum.Reuse(queries.Rows, weights.Cols).Data)
		for j := 0; j < weights.Rows && ctx.Err() == nil; j += tileSize {
			e.block(s.tile.Reuse(queries.Rows, min(tileSize, weights.Rows-j)), queries, j)
			s.AddProduct(s.sum, s.tile, weights.RowRange(j, j+s.tile.Cols))
		}
		linalg.Copy(projected.RowRange(from, to), s.sum)
		progress(float64(done.Add(int64(to-from))) / float64(rows))
	})
	return projected
}
