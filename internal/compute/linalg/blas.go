package linalg

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/floats"

	"lowdim/internal/compute/parallel"
)

// Accelerate routes the matrix products of gonum's mat and LAPACK packages through this one.
// Call it once, at start-up.
func Accelerate() { blas64.Use(accelerated{}) }

// accelerated is gonum's BLAS with GEMM and SYRK replaced.
type accelerated struct{ gonum.Implementation }

// smallProduct is the number of multiplications below which packing costs more than it saves.
const smallProduct = 16 * 16 * 16

// Dgemm computes C = alpha·op(A)·op(B) + beta·C.
func (impl accelerated) Dgemm(tA, tB blas.Transpose, m, n, k int,
	alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int,
) {
	if m*n*k < smallProduct {
		impl.Implementation.Dgemm(tA, tB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
		return
	}
	out := Matrix[float64]{m, n, ldc, 1, c}
	for i := range m {
		rescale(out.Row(i), beta)
	}
	AddProduct(out, scaled{operand(tA, m, k, a, lda), alpha}, operand(tB, k, n, b, ldb))
}

// Dsyrk computes one triangle of C = alpha·op(A)·op(A)ᵀ + beta·C.
func (impl accelerated) Dsyrk(uplo blas.Uplo, tA blas.Transpose, n, k int,
	alpha float64, a []float64, lda int, beta float64, c []float64, ldc int,
) {
	if n*n*k < smallProduct {
		impl.Implementation.Dsyrk(uplo, tA, n, k, alpha, a, lda, beta, c, ldc)
		return
	}
	factor, out := operand(tA, n, k, a, lda), Matrix[float64]{n, n, ldc, 1, c}
	// Each task takes a band of rows, as far as the diagonal.
	parallel.RangesWith(n, taskRows, func(w *Workspace[float64], from, to int) {
		first, last := 0, to
		if uplo == blas.Upper {
			first, last = from, n
		}
		band := New[float64](to-from, last-first)
		w.AddProduct(band, factor.RowRange(from, to), factor.RowRange(first, last).T())
		for i := from; i < to; i++ {
			lo, hi := 0, i+1
			if uplo == blas.Upper {
				lo, hi = i, n
			}
			rescale(out.Row(i)[lo:hi], beta)
			floats.AddScaled(out.Row(i)[lo:hi], alpha, band.Row(i - from)[lo-first:hi-first])
		}
	})
}

// operand views op(A), which is rows × cols.
func operand(t blas.Transpose, rows, cols int, data []float64, stride int) Matrix[float64] {
	if t == blas.NoTrans {
		return Matrix[float64]{rows, cols, stride, 1, data}
	}
	return Matrix[float64]{rows, cols, 1, stride, data}
}

// rescale follows BLAS in that a factor of zero wipes out even a NaN.
func rescale(x []float64, factor float64) {
	if factor == 0 {
		clear(x)
	} else if factor != 1 {
		floats.Scale(factor, x)
	}
}

// scaled is a Source that multiplies a matrix by a number.
type scaled struct {
	Matrix[float64]
	factor float64
}

func (s scaled) Block(scratch *Matrix[float64], i, j, rows, cols int) Matrix[float64] {
	if s.factor == 1 {
		return s.Slice(i, j, rows, cols)
	}
	block := scratch.Reuse(rows, cols)
	Copy(block, s.Slice(i, j, rows, cols))
	rescale(block.Data, s.factor)
	return block
}
