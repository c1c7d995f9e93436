package linear

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/simd"
)

const (
	// singleFrom is the number of multiplications from which float32, at twice the speed, is worth a try.
	singleFrom = 1e8
	// singleRange is the smallest ratio of a kept eigenvalue to the first that float32 is trusted with.
	singleRange = 1e-4
	// wholeSpectrumUpTo is the size of matrix up to which every eigenvalue is found, for the chart.
	wholeSpectrumUpTo = 2048
)

// spectrum holds the kept eigenvectors of a scatter matrix, its eigenvalues as shares of their sum, and that sum.
type spectrum struct {
	vectors linalg.Matrix[float64]
	shares  []float64
	total   float64
	notes   []string
}

// scatterSpectrum decomposes the smaller of XᵀX and XXᵀ, where X is the table in the frame.
func scatterSpectrum(ctx context.Context, x *mat.Dense, frame linalg.Frame, keep Keep, progress func(float64)) (spectrum, error) {
	if rows, features := x.Dims(); float64(rows)*float64(features)*float64(min(rows, features)) >= singleFrom {
		s, err := spectrumAt[float32](ctx, x, frame, keep, progress)
		if err != nil || s.shares[s.vectors.Rows-1] >= singleRange*s.shares[0] {
			return s, err
		}
	}
	return spectrumAt[float64](ctx, x, frame, keep, progress)
}

// spectrumAt tries three ways, each dearer and surer than the last: iterating on the table,
// iterating on its Gram matrix, and decomposing that matrix. An iteration gets the time that the next way would take.
func spectrumAt[T simd.Float](ctx context.Context, x *mat.Dense, frame linalg.Frame, keep Keep, progress func(float64)) (spectrum, error) {
	a := upright(linalg.InFrame[T](x, frame))
	_, size := a.Dims()
	k := keep.Count
	iterate := size > wholeSpectrumUpTo && 0 < k && k < size/16
	// A step's time goes on reading the numbers and on multiplying them. Few searches end within six.
	steps := size / (128 + 4*linalg.BlockSize(k))

	if iterate && steps >= 6 {
		if leading, err := linalg.FindLeading(ctx, linalg.GramOperator(a), k, steps); err != nil || leading.Converged {
			return partial(leading, floats.Sum(linalg.ColumnSquares(linalg.InFrame[float64](x, frame)))), err
		}
	}
	gram, err := linalg.Gram(ctx, a, progress)
	if err != nil {
		return spectrum{}, err
	}
	total := mat.Trace(linalg.Dense(gram))
	if iterate {
		if leading, err := linalg.FindLeading(ctx, linalg.OperatorOf(gram), k, 8*steps); err != nil || leading.Converged {
			return partial(leading, total), err
		}
	}

	eigen, err := linalg.Decompose(ctx, gram)
	if err != nil {
		return spectrum{}, err
	}
	rows, _ := x.Dims()
	shares := sharesOf(eigen.Values[:min(size, rows-1)], total) // centring costs one dimension
	return spectrum{vectors: eigen.Vectors(keep.among(shares)), shares: shares, total: total}, nil
}

func partial(leading linalg.Leading, total float64) spectrum {
	shares := sharesOf(slices.Concat(leading.Values, leading.Further), total)
	return spectrum{leading.Vectors, shares, total, []string{fmt.Sprintf(
		"The table is large both ways, so only %d components were measured. Ask for a share of variance to measure them all.", len(shares))}}
}

// upright returns x or its transpose, whichever is at least as tall as it is wide, and so has the smaller Gram matrix.
func upright[T simd.Float](x linalg.Lazy[T]) linalg.Source[T] {
	if x.Rows >= x.Cols {
		return x
	}
	return linalg.Transpose(x)
}

// sharesOf divides eigenvalues by their total. Those lost in rounding become zero.
func sharesOf(values []float64, total float64) []float64 {
	shares := make([]float64, len(values))
	for i, v := range values {
		if v > 32*linalg.Epsilon*values[0] {
			shares[i] = min(v/total, 1)
		}
	}
	return shares
}
