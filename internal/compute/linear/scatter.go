package linear

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/simd"
)

const (
	// singleFrom is the number of multiplications from which float32, at twice the speed, is worth a try.
	singleFrom = 1e9
	// singleRange is the smallest ratio of a kept eigenvalue to the first that float32 is trusted with.
	singleRange = 1e-4
	// wholeSpectrumUpTo is the size of matrix up to which finding every eigenvalue takes well under a second.
	wholeSpectrumUpTo = 2048
	// partialSpectrum is the least number of eigenvalues found above that size, for the chart.
	partialSpectrum = 12
)

// spectrum holds the kept eigenvectors of a scatter matrix, and its eigenvalues as shares of their sum.
type spectrum struct {
	vectors linalg.Matrix[float64]
	shares  []float64
	notes   []string
}

func scatterSpectrum(ctx context.Context, x *mat.Dense, frame linalg.Frame, keep Keep, progress func(float64)) (spectrum, error) {
	if rows, features := x.Dims(); float64(rows)*float64(features)*float64(min(rows, features)) >= singleFrom {
		s, err := spectrumAt[float32](ctx, x, frame, keep, progress)
		if err != nil || s.shares[s.vectors.Rows-1] >= singleRange*s.shares[0] {
			return s, err
		}
	}
	return spectrumAt[float64](ctx, x, frame, keep, progress)
}

func spectrumAt[T simd.Float](ctx context.Context, x *mat.Dense, frame linalg.Frame, keep Keep, progress func(float64)) (spectrum, error) {
	gram, err := smallerGram(ctx, linalg.InFrame[T](x, frame), progress)
	if err != nil {
		return spectrum{}, err
	}
	total := mat.Trace(linalg.Dense(gram))

	if gram.Rows > wholeSpectrumUpTo && keep.Count > 0 && keep.Count < gram.Rows/16 {
		leading, err := linalg.FindLeading(ctx, linalg.OperatorOf(gram), max(keep.Count, partialSpectrum))
		if err != nil {
			return spectrum{}, err
		}
		if leading.Converged {
			note := fmt.Sprintf("The table is large both ways, so only the first %d components were measured.", len(leading.Values))
			return spectrum{leading.Vectors.RowRange(0, keep.Count), sharesOf(leading.Values, total), []string{note}}, nil
		}
	}

	eigen, err := linalg.Decompose(ctx, gram)
	if err != nil {
		return spectrum{}, err
	}
	rows, _ := x.Dims()
	shares := sharesOf(eigen.Values[:min(gram.Rows, rows-1)], total) // centring costs one dimension
	return spectrum{vectors: eigen.Vectors(keep.among(shares)), shares: shares}, nil
}

// smallerGram returns XᵀX for a table that is at least as tall as it is wide, and otherwise XXᵀ.
func smallerGram[T simd.Float](ctx context.Context, x linalg.Lazy[T], progress func(float64)) (linalg.Matrix[float64], error) {
	if x.Rows >= x.Cols {
		return linalg.Gram(ctx, x, progress)
	}
	return linalg.Gram(ctx, linalg.Transpose(x), progress)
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
