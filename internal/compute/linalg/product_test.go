package linalg

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute/simd"
)

func random[T simd.Float](rng *rand.Rand, rows, cols int) Matrix[T] {
	m := New[T](rows, cols)
	for i := range m.Data {
		m.Data[i] = T(rng.NormFloat64())
	}
	return m
}

// eitherLayout returns a random matrix stored by rows or by columns.
func eitherLayout[T simd.Float](rng *rand.Rand, rows, cols int) Matrix[T] {
	if rng.IntN(2) == 0 {
		return random[T](rng, cols, rows).T()
	}
	return random[T](rng, rows, cols)
}

func plainProduct[T simd.Float](a, b Matrix[T]) Matrix[float64] {
	c := New[float64](a.Rows, b.Cols)
	for i := range c.Rows {
		for j := range c.Cols {
			for p := range a.Cols {
				c.Row(i)[j] += float64(a.At(i, p)) * float64(b.At(p, j))
			}
		}
	}
	return c
}

func wantClose[T simd.Float](t *testing.T, what string, got Matrix[T], want Matrix[float64], tolerance float64) {
	t.Helper()
	for i := range want.Rows {
		for j := range want.Cols {
			if !(math.Abs(float64(got.At(i, j))-want.At(i, j)) <= tolerance) {
				t.Fatalf("%s, %d × %d: (%d, %d) = %v, want %v", what, want.Rows, want.Cols, i, j, got.At(i, j), want.At(i, j))
			}
		}
	}
}

// shapes straddle the sizes of tiles, strips, depth steps, tasks and slabs.
var shapes = [][3]int{{1, 1, 1}, {3, 5, 2}, {8, 48, 16}, {9, 49, 257}, {200, 17, 31}, {13, 500, 600}, {2, 30, 9000}}

func TestProduct(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 4 {
		for _, s := range shapes {
			a, b := eitherLayout[float64](rng, s[0], s[2]), eitherLayout[float64](rng, s[2], s[1])
			wantClose(t, "float64", Product(a, b), plainProduct(a, b), 1e-10)
			x, y := eitherLayout[float32](rng, s[0], s[2]), eitherLayout[float32](rng, s[2], s[1])
			wantClose(t, "float32", Product(x, y), plainProduct(x, y), 1e-3)
		}
	}
}

func TestGram(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, s := range shapes {
		a := eitherLayout[float64](rng, s[2], min(s[1], 130))
		narrow, want := New[float32](a.Rows, a.Cols), plainProduct(a.T(), a)
		Copy(narrow, a)
		got, _ := Gram(t.Context(), a, func(float64) {})
		wantClose(t, "float64", got, want, 1e-13*float64(a.Rows))
		got, _ = Gram(t.Context(), narrow, func(float64) {})
		wantClose(t, "float32", got, want, 2e-6*float64(a.Rows))
		x := random[float64](rng, 3, a.Cols)
		wantClose(t, "operator", GramOperator(a).Apply(x), plainProduct(x, want), 1e-12*float64(a.Rows))
	}
}

func TestAcceleratedBLASMatchesGonum(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	const stride = 230
	for trial := range 48 {
		m, n, k := 1+rng.IntN(stride), 1+rng.IntN(stride), 1+rng.IntN(60)
		tA, tB := []blas.Transpose{blas.NoTrans, blas.Trans}[trial%2], []blas.Transpose{blas.NoTrans, blas.Trans}[trial/2%2]
		uplo, alpha, beta := []blas.Uplo{blas.Upper, blas.Lower}[trial/4%2], []float64{1, -0.5}[trial/8%2], float64(trial%3)
		a, b, got := random[float64](rng, stride, stride), random[float64](rng, stride, stride), random[float64](rng, stride, stride)
		want := View(mat.DenseCopyOf(Dense(got)))
		for impl, c := range map[blas.Float64]Matrix[float64]{accelerated{}: got, gonum.Implementation{}: want} {
			impl.Dgemm(tA, tB, m, n, k, alpha, a.Data, stride, b.Data, stride, beta, c.Data, stride)
			impl.Dsyrk(uplo, tA, n/2+m/2, k, alpha, a.Data, stride, beta, c.Data, stride)
		}
		wantClose(t, "GEMM then SYRK", got, want, 1e-11)
	}
}

func TestFrameKeepsSmallDifferences(t *testing.T) {
	for _, c := range []struct{ offset, unit float64 }{{1e9, 1}, {0, 1e200}, {0, 1e-200}} {
		x := mat.NewDense(3, 1, []float64{c.offset - c.unit, c.offset, c.offset + c.unit})
		frame := FrameOf(x)
		pairs, queries, got := NewPairs[float32](x, frame, SquaredDistance), New[float32](1, 3), New[float32](1, 3)
		pairs.Query(queries.Row(0), x.RawRowView(0))
		pairs.Block(got, queries, 0)
		step := (c.unit * frame.Scale) * (c.unit * frame.Scale)
		wantClose(t, "distances", got, Matrix[float64]{1, 3, 3, 1, []float64{0, step, 4 * step}}, 1e-6*step)
	}
}

func BenchmarkProduct(b *testing.B) {
	b.Run("float64", benchmarkProduct[float64])
	b.Run("float32", benchmarkProduct[float32])
}

func benchmarkProduct[T simd.Float](b *testing.B) {
	b.Helper()
	const n = 2000
	a := random[T](rand.New(rand.NewPCG(1, 1)), n, n)
	for b.Loop() {
		Product(a, a)
	}
	b.ReportMetric(2*n*n*n*float64(b.N)/float64(b.Elapsed()), "GFLOP/s")
}

func BenchmarkGram(b *testing.B) {
	const rows, cols = 70000, 784
	x := Dense(random[float64](rand.New(rand.NewPCG(1, 1)), rows, cols))
	frame := FrameOf(x)
	for b.Loop() {
		_, _ = Gram(b.Context(), InFrame[float32](x, frame), func(float64) {})
	}
	b.ReportMetric(rows*cols*cols*float64(b.N)/float64(b.Elapsed()), "GFLOP/s")
}
