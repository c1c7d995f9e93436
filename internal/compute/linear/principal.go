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
)

// Keep says how many components are wanted: Count of them, or else the fewest that hold Share of the variance.
type Keep struct {
	Count int
	Share float64
}

func (k Keep) among(shares []float64) int {
	if k.Count > 0 {
		return k.Count
	}
	held := floats.CumSum(make([]float64, len(shares)), shares)
	// The slack lets a share of 1 be reached in spite of rounding.
	count, _ := slices.BinarySearch(held, min(k.Share, held[len(held)-1])-1e-12)
	return count + 1
}

// Components are the principal components of a table.
type Components struct {
	// Axes has a unit vector of loadings in each row, and Scores the table's coordinates along them.
	Axes   linalg.Matrix[float64]
	Scores *mat.Dense
	// Shares holds the share of variance along each component, and goes on past those kept.
	Shares []float64
	Notes  []string

	mean []float64
	norm float64 // the root of the sum of squares of the centred table
}

// Place returns the scores of other rows.
func (c *Components) Place(x *mat.Dense) *mat.Dense { return linalg.Project(x, c.mean, c.Axes) }

// PrincipalMemory estimates the bytes that Principal needs for k components.
func PrincipalMemory(s compute.Shape, k int) int64 {
	side := min(s.Rows, s.Features)
	return 8*(int64(side)*int64(side+1024)+int64(k+4)*int64(s.Rows+s.Features)) + linalg.LeadingMemory(side, k)
}

// Principal finds principal components from the smaller of XᵀX and XXᵀ, where X is centred.
// They have the same eigenvalues, and X maps the eigenvectors of one to those of the other.
func Principal(ctx context.Context, x *mat.Dense, keep Keep, progress func(done float64)) (*Components, error) {
	pc, err := principal(ctx, x, keep, progress)
	if err != nil {
		return nil, err
	}
	if err := pc.resolveFaint(ctx, x); err != nil {
		return nil, err
	}
	if empty := slices.Index(pc.Shares[:pc.Axes.Rows], 0); empty >= 0 {
		pc.Notes = append(pc.Notes, fmt.Sprintf("From component %d on there is no variance left to measure.", empty+1))
	}
	return pc, nil
}

func principal(ctx context.Context, x *mat.Dense, keep Keep, progress func(done float64)) (*Components, error) {
	frame := linalg.FrameOf(x)
	found, err := scatterSpectrum(ctx, x, frame, keep, progress)
	if err != nil {
		return nil, err
	}
	pc := &Components{Shares: found.shares, Notes: found.notes, mean: frame.Origin, norm: math.Sqrt(found.total) / frame.Scale}
	if rows, features := x.Dims(); rows >= features {
		pc.Axes = found.vectors
		linalg.FixSigns(pc.Axes)
		pc.Scores = pc.Place(x)
	} else {
		pc.fromLeftVectors(x, frame, found.vectors)
	}
	return pc, nil
}

// resolveFaint finds again the kept components that are lost in the rounding of the first, as when one column
// is in trillions and the rest are rates. Squaring X halves its digits; taking the strong ones out of it gets them back.
func (c *Components) resolveFaint(ctx context.Context, x *mat.Dense) error {
	const (
		faint    = 1e-10 // of the first share
		rounding = 1e-13 // of the table's norm
	)
	k := c.Axes.Rows
	strong := slices.IndexFunc(c.Shares[:k], func(share float64) bool { return share < faint*c.Shares[0] })
	if strong < 0 {
		return nil
	}
	rows, features := x.Dims()
	var remainder linalg.Matrix[float64]
	linalg.InFrame[float64](x, linalg.Frame{Origin: c.mean, Scale: -1}).Block(&remainder, 0, 0, rows, features)
	linalg.AddProduct(remainder, linalg.View(c.Scores).Slice(0, 0, rows, strong), c.Axes.RowRange(0, strong))
	floats.Scale(-1, remainder.Data)

	rest, err := principal(ctx, linalg.Dense(remainder), Keep{Count: k - strong}, func(float64) {})
	if err != nil {
		return err
	}
	for i := range min(len(rest.Shares), len(c.Shares)-strong) {
		part := math.Sqrt(rest.Shares[i]) * rest.norm / c.norm
		if part < rounding {
			clear(c.Shares[strong+i:])
			break
		}
		c.Shares[strong+i] = part * part
		if i < rest.Axes.Rows {
			copy(c.Axes.Row(strong+i), rest.Axes.Row(i))
			c.Scores.SetCol(strong+i, mat.Col(nil, i, rest.Scores))
		}
	}
	return nil
}

// fromLeftVectors completes X = U·Σ·Vᵀ given Uᵀ: the rows of UᵀX are the axes times σ, and the scores are U·Σ.
func (c *Components) fromLeftVectors(x *mat.Dense, frame linalg.Frame, left linalg.Matrix[float64]) {
	c.Axes = linalg.Product(left, linalg.InFrame[float64](x, frame))
	for i := range left.Rows {
		axis := c.Axes.Row(i)
		if c.Shares[i] == 0 {
			clear(axis)
			clear(left.Row(i))
			continue
		}
		sigma := math.Sqrt(floats.Dot(axis, axis)) * linalg.Sign(axis)
		floats.Scale(1/sigma, axis)
		floats.Scale(sigma/frame.Scale, left.Row(i))
	}
	c.Scores = mat.DenseCopyOf(linalg.Dense(left).T())
}
