// Package linear holds the methods whose axes are weighted sums of the features.
package linear

import (
	"context"
	"fmt"

	"lowdim/internal/compute"
	"lowdim/internal/compute/linalg"
	"lowdim/internal/fault"
)

var pcaDimensions = compute.Dimensions(1, 10000)

// PCA is principal component analysis (Pearson, 1901; Hotelling, 1933).
var PCA = &compute.Method{
	Name:     "pca",
	Title:    "PCA",
	Idea:     "Turns the data to show the directions in which it varies most. Large distances stay honest; curved shapes get flattened.",
	Revision: 1,
	Params: []compute.Param{pcaDimensions, {
		Name: "variance", Title: "Share of variance", Max: 1, Positive: true,
		Help: "Instead of k, keep the fewest components that hold this share of the variance, such as 0.9.",
	}},
	Traits: compute.Traits{Linear: true, PlacesRows: true},
	Memory: func(s compute.Shape, p compute.Params) int64 {
		side, k := min(s.Rows, s.Features), p.Int("k")
		if p.Has("variance") {
			k = side
		}
		return PrincipalMemory(s, min(k, side))
	},
	Fit: fitPCA,
}

func fitPCA(ctx context.Context, in compute.Input, params compute.Params, progress compute.Progress) (*compute.Result, error) {
	result := &compute.Result{Params: params}
	keep := Keep{Share: params.Float("variance")}
	if !params.Has("variance") {
		rows, features := in.X.Dims()
		most := min(rows-1, features)
		k, err := pcaDimensions.Resolve(result, float64(most), fmt.Sprintf("a table of %d × %d has no more components", rows, features))
		if err != nil {
			return nil, err
		}
		keep.Count = int(k)
	} else if params["k"] != pcaDimensions.Default {
		return nil, fault.New(fault.Invalid, "PCA takes either k or variance, not both. Clear one of them.")
	}

	pc, err := Principal(ctx, in.X, keep, progress.Stage("Finding the components"))
	if err != nil {
		return nil, err
	}
	k := pc.Axes.Rows
	params["k"] = float64(k)
	result.Coordinates, result.Loadings, result.Spectrum, result.Place = pc.Scores, linalg.Dense(pc.Axes), pc.Shares, pc.Place
	result.Axes = compute.Axes{Prefix: "PC", Shares: pc.Shares[:k], ShareOf: "variance"}
	result.Notes = append(result.Notes, pc.Notes...)
	return result, nil
}
