// Package kernelpca is kernel principal component analysis (Schölkopf, Smola and Müller, 1998).
package kernelpca

import (
	"context"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/linear"
	"lowdim/internal/fault"
)

const (
	// exactUpTo rows, the kernel matrix takes 0.8 GB in float32. The limit does not
	// depend on the machine, so that a run gives the same picture everywhere.
	exactUpTo        = 20000
	defaultLandmarks = 5000
)

var dimensions = compute.Dimensions(1, 1000)

// Method is kernel PCA.
var Method = &compute.Method{
	Name:     "kpca",
	Title:    "Kernel PCA",
	Idea:     "Does PCA on how alike the rows are, which lets it follow curves. The picture depends a lot on the kernel and on gamma.",
	Revision: 1,
	Params: []compute.Param{
		{
			Name: "kernel", Title: "Kernel", Default: "rbf", Choices: []string{"rbf", "poly", "sigmoid", "linear", "cosine"},
			Help: "How likeness is measured.",
		},
		{
			Name: "gamma", Title: "Gamma", Max: math.MaxFloat64, Positive: true,
			Help: "Larger values look at finer detail (rbf, poly, sigmoid). By default 1 / (features × variance).",
		},
		{Name: "degree", Title: "Degree", Default: 3.0, Min: 1, Max: 20, Whole: true, Help: "The power of the poly kernel."},
		{Name: "coef0", Title: "Constant", Default: 1.0, Min: -1e6, Max: 1e6, Help: "Added to gamma·x·y (poly, sigmoid)."},
		dimensions,
		{
			Name: "landmarks", Title: "Landmarks", Min: 10, Max: 1e6, Whole: true,
			Help: "Find the axes from this many random rows, then place every row. By default all rows up to 20,000, and 5,000 beyond.",
		},
	},
	Traits: compute.Traits{PlacesRows: true},
	Memory: memory,
	Fit:    fit,
}

func memory(s compute.Shape, params compute.Params) int64 {
	k := min(params.Int("k"), s.Rows)
	if isLinear(params) {
		return 8*int64(s.Rows)*int64(s.Features) + linear.PrincipalMemory(s, k)
	}
	m := landmarks(s.Rows, params)
	// Half of an m × m matrix in float64, which it may have to fall back on, and the packed rows.
	return 4*int64(m)*int64(m+tileSize) + 16*int64(m)*int64(s.Features) + 2*linalg.LeadingMemory(m, k) + 8*int64(s.Rows)*int64(k)
}

func isLinear(params compute.Params) bool {
	return params.Text("kernel") == "linear" || params.Text("kernel") == "cosine"
}

func landmarks(rows int, params compute.Params) int {
	switch {
	case params.Has("landmarks"):
		return min(rows, params.Int("landmarks"))
	case rows > exactUpTo:
		return defaultLandmarks
	default:
		return rows
	}
}

func fit(ctx context.Context, in compute.Input, params compute.Params, progress compute.Progress) (*compute.Result, error) {
	result := &compute.Result{Params: params, Axes: compute.Axes{Prefix: "Kernel PC", ShareOf: "kernel variance"}}
	if isLinear(params) {
		return result, fitLinear(ctx, in.X, result, progress)
	}

	rows, _ := in.X.Dims()
	basis, m := in.X, landmarks(rows, params)
	if m < rows {
		basis = linalg.SelectRows(in.X, compute.Sample(in.Seed, rows, m))
		params["landmarks"] = float64(m)
		result.Approximation = humanize.Comma(int64(m)) + " landmarks"
		result.Notef("The axes were found from %s, picked at random, and all %s rows were then placed on them.",
			result.Approximation, humanize.Comma(int64(rows)))
	}
	k, err := dimensions.Resolve(result, float64(m-1), fmt.Sprintf("%d rows have no more components", m))
	if err != nil {
		return nil, err
	}
	kernel := newKernel(in.X, params)
	found, err := decompose(ctx, kernel, basis, int(k), progress)
	if err != nil {
		return nil, err
	}
	if err := found.keepPositive(result); err != nil {
		return nil, err
	}
	if kernel.name == "rbf" && math.Abs(found.Values[0]-1) < 1e-6 && found.trace > float64(m)-1.01 { // the matrix is the identity
		return nil, fault.New(fault.Invalid, "At this gamma every row is unlike all the others, so any picture would be arbitrary. Use a smaller gamma.")
	}
	if !found.Converged {
		result.Notef("The leading components are nearly tied and did not settle, so their directions are uncertain. Try a smaller gamma.")
	}
	if kernel.definite {
		result.Axes.Shares = floats.ScaleTo(make([]float64, len(found.Values)), 1/found.trace, found.Values)
	}

	result.Place = func(x *mat.Dense) *mat.Dense { return found.place(context.Background(), x, func(float64) {}) }
	if m < rows {
		result.Coordinates = found.place(ctx, in.X, progress.Stage("Placing the rows"))
	} else {
		result.Coordinates = found.coordinates()
	}
	return result, ctx.Err()
}

// fitLinear needs no kernel matrix, and so no landmarks: the linear kernel
// is PCA, and the cosine kernel is PCA of the rows scaled to length 1.
func fitLinear(ctx context.Context, x *mat.Dense, result *compute.Result, progress compute.Progress) error {
	for _, unused := range []string{"gamma", "degree", "coef0", "landmarks"} {
		delete(result.Params, unused)
	}
	embed := func(x *mat.Dense) *mat.Dense { return x }
	if result.Params.Text("kernel") == "cosine" {
		embed = unitRows
	}
	rows, features := x.Dims()
	k, err := dimensions.Resolve(result, float64(min(rows-1, features)), "this kernel has no more components on this table")
	if err != nil {
		return err
	}
	pc, err := linear.Principal(ctx, embed(x), linear.Keep{Count: int(k)}, progress.Stage("Finding the components"))
	if err != nil {
		return err
	}
	if pc.Shares[0] == 0 {
		return errAllAlike
	}
	result.Coordinates, result.Axes.Shares = pc.Scores, pc.Shares[:int(k)]
	result.Notes = append(result.Notes, pc.Notes...)
	result.Place = func(x *mat.Dense) *mat.Dense { return pc.Place(embed(x)) }
	return nil
}

var errAllAlike = fault.New(fault.Invalid,
	"This kernel finds all the rows equally alike, so there is nothing to draw. Scale the columns, or try another gamma or kernel.")

// unitRows returns x with each row scaled to length 1. A row of zeros stays as it is.
func unitRows(x *mat.Dense) *mat.Dense {
	unit := mat.DenseCopyOf(x)
	view := linalg.View(unit)
	linalg.ScaleRows(view, func(i int) float64 { return min(1/floats.Norm(view.Row(i), 2), math.MaxFloat64) })
	return unit
}
