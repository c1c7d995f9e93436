// Package tsne is t-distributed stochastic neighbour embedding (van der Maaten and Hinton, 2008).
//
// Its stages are those of the paper: neighbours, affinities, a start, and gradient descent.
package tsne

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/linear"
	"lowdim/internal/compute/neighbors"
	"lowdim/internal/compute/simd"
	"lowdim/internal/fault"
)

var perplexity = compute.Param{
	Name: "perplexity", Title: "Perplexity", Default: 30.0, Min: 1, Max: 1000,
	Help: "Roughly how many neighbours each row tries to keep close. Small values show fine detail, large ones the broad shape.",
}

// Method is t-SNE.
var Method = &compute.Method{
	Name:     "tsne",
	Title:    "t-SNE",
	Idea:     "Moves each point beside its nearest neighbours. Clusters stand out, but their sizes and the gaps between them mean little.",
	Revision: 1,
	Params: []compute.Param{
		perplexity,
		{
			Name: "iterations", Title: "Iterations", Default: 600.0, Min: 30, Max: 10000, Whole: true,
			Help: "Steps of gradient descent. The first 80, or a third if that is fewer, gather the clusters.",
		},
		compute.Dimensions(2, 2),
	},
	Memory: func(s compute.Shape, p compute.Params) int64 {
		const perEdge, perRow = 32, 256 // bytes: the graph, its reverse and both together; the layout and its tree
		edges := int64(neighbourCount(s.Rows, p.Float("perplexity")))
		return int64(s.Rows)*(perEdge*edges+perRow) + neighbors.Memory(s.Rows, s.Features) + linear.PrincipalMemory(s, 2)
	},
	Fit: fit,
}

// neighbourCount leaves out the rows whose affinity would be negligible (van der Maaten, 2014).
func neighbourCount(rows int, perplexity float64) int { return min(rows-1, int(3*perplexity)) }

func fit(ctx context.Context, in compute.Input, params compute.Params, progress compute.Progress) (*compute.Result, error) {
	rows, _ := in.X.Dims()
	if rows < 4 {
		return nil, fault.New(fault.Invalid, "t-SNE needs at least 4 rows, and this table has %d. Use PCA instead.", rows)
	}
	result := &compute.Result{Params: params, Axes: compute.Axes{Prefix: "t-SNE", Arbitrary: true}}
	most := math.Floor(float64(rows-1)/3*100) / 100
	perplexity, err := perplexity.Resolve(result, most, fmt.Sprintf("it can be at most a third of the %d other rows", rows-1))
	if err != nil {
		return nil, err
	}

	if rows > exactUpTo {
		result.Notef("Every row is placed. The push of distant points is summed in groups (Barnes–Hut), which is good to a few percent.")
	}

	points, err := start(ctx, in)
	if err != nil {
		return nil, err
	}
	graph, err := neighbors.NewSpace(in.X).Nearest(ctx, compute.All(rows), neighbourCount(rows, perplexity), progress.Stage("Finding neighbours"))
	if err != nil {
		return nil, err
	}
	descent := newDescent(points, newAffinities(graph, perplexity))
	if err := descent.run(ctx, params.Int("iterations"), progress.Stage("Moving the points")); err != nil {
		return nil, err
	}

	result.Coordinates = mat.NewDense(rows, 2, nil)
	for i, p := range points {
		result.Coordinates.SetRow(i, []float64{float64(p[0]), float64(p[1])})
	}
	return result, nil
}

// start places the points on the first two principal components, which keeps the broad arrangement (Kobak and
// Linderman, 2021). They are drawn tightly together, and jittered so that equal rows can come apart.
func start(ctx context.Context, in compute.Input) ([]simd.Point, error) {
	const spread, jitter = 1e-4, 1e-6
	rows, features := in.X.Dims()
	pc, err := linear.Principal(ctx, in.X, linear.Keep{Count: min(2, features)}, func(float64) {})
	if err != nil {
		return nil, err
	}
	deviation := floats.Norm(mat.Col(nil, 0, pc.Scores), 2) / math.Sqrt(float64(rows))
	points, rng := make([]simd.Point, rows), compute.Random(in.Seed)
	for i := range points {
		points[i] = simd.Point{float32(jitter * rng.NormFloat64()), float32(jitter * rng.NormFloat64())}
		for axis, score := range pc.Scores.RawRowView(i) {
			points[i][axis] += float32(spread * (score / deviation))
		}
	}
	return points, nil
}
