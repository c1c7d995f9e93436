package linear

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/linalg"
	"lowdim/internal/fault"
)

var ldaDimensions = compute.Dimensions(1, 1000)

// LDA is Fisher's linear discriminant analysis (Fisher, 1936; Rao, 1948).
var LDA = &compute.Method{
	Name:     "lda",
	Title:    "LDA",
	Idea:     "Uses the labels to pull the classes apart. With many columns it can even separate noise, so trust the score over the picture.",
	Revision: 1,
	Params: []compute.Param{ldaDimensions, {
		Name: "shrinkage", Title: "Shrinkage", Max: 1,
		Help: "How far to distrust the correlations between features. By default none, unless rows are scarce.",
	}},
	Traits: compute.Traits{Linear: true, Supervised: true, PlacesRows: true},
	Memory: func(s compute.Shape, p compute.Params) int64 {
		side := int64(min(s.Rows, s.Features))
		return 8 * (side*(side+1024) + int64(s.Rows)*int64(min(p.Int("k"), s.Classes)+2) + 6*int64(s.Classes)*int64(s.Features))
	},
	Fit: fitLDA,
}

// fitLDA maximises aᵀBa / aᵀWa, the scatter between classes over the scatter within them.
// B = MᵀM, where M holds the weighted class means, so the answer comes from a matrix of only
// classes × classes: if M·W⁻¹·Mᵀ·u = λ·u, then a = W⁻¹·Mᵀ·u / √λ, which has aᵀWa = 1.
func fitLDA(ctx context.Context, in compute.Input, params compute.Params, progress compute.Progress) (*compute.Result, error) {
	result := &compute.Result{Params: params}
	members, err := classesOf(in.Labels, result)
	if err != nil {
		return nil, err
	}
	classes := summarise(in.X, members)
	between := classes.between()
	solved, err := classes.solveWithin(ctx, between, result, progress.Stage("Measuring the classes"))
	if err != nil {
		return nil, err
	}
	eigen, err := linalg.Decompose(ctx, linalg.Product(between, solved.T()))
	if err != nil {
		return nil, err
	}
	k, err := discriminants(eigen.Values, between.Cols, result)
	if err != nil {
		return nil, err
	}

	axes := linalg.Product(eigen.Vectors(k), solved)
	linalg.FixSigns(axes)
	for i := range k {
		floats.Scale(1/math.Sqrt(eigen.Values[i]), axes.Row(i))
		floats.Mul(axes.Row(i), classes.weights) // back to the table's own units
	}
	result.Place = func(x *mat.Dense) *mat.Dense { return linalg.Project(x, classes.centre, axes) }
	result.Coordinates = result.Place(in.X)
	result.Axes = compute.Axes{Prefix: "LD", Shares: sharesOf(eigen.Values[:k], floats.Sum(eigen.Values)), ShareOf: "class separation"}
	return result, nil
}

// classesOf returns the rows of each class that has any, if there are enough to work with.
func classesOf(labels *compute.Labels, result *compute.Result) ([][]int, error) {
	members := slices.DeleteFunc(labels.Members(), func(rows []int) bool { return len(rows) == 0 })
	labelled := len(slices.Concat(members...))
	switch {
	case len(members) < 2:
		return nil, fault.New(fault.Invalid,
			"LDA needs at least two classes, but column %q has only one. Choose another label.", labels.Column)
	case labelled == len(members):
		return nil, fault.New(fault.Invalid,
			"LDA needs a class with two rows or more, but every row of column %q is different. Choose another label.", labels.Column)
	case labelled < len(labels.Codes):
		result.Notef("Rows without a label (%d) are drawn, but had no say in the axes.", len(labels.Codes)-labelled)
	}
	return members, nil
}

// discriminants returns how many axes to keep, given one eigenvalue for each class.
func discriminants(values []float64, features int, result *compute.Result) (int, error) {
	most, reason := len(values)-1, fmt.Sprintf("%d classes have no more discriminants", len(values))
	if most == 1 {
		reason = "two classes have only one discriminant"
	}
	floor := max(1e-13*values[0], 1e-24) // a ratio of variances below this is rounding
	if useful := floats.Count(func(v float64) bool { return v > floor }, values); min(useful, features) < most {
		most, reason = min(useful, features), "the class means differ in no more directions"
	}
	if most == 0 {
		return 0, fault.New(fault.Invalid,
			"The classes all have the same mean, so no straight axis separates them. Try kernel PCA or t-SNE.")
	}
	k, err := ldaDimensions.Resolve(result, float64(most), reason)
	return int(k), err
}
