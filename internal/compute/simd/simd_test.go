package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// eachSet runs a test through the exported functions, once with each set of kernels.
func eachSet(t *testing.T, test func(t *testing.T, rng *rand.Rand)) {
	t.Helper()
	t.Cleanup(func() { active = available[0] })
	for _, active = range available {
		t.Run(Name(), func(t *testing.T) { test(t, rand.New(rand.NewPCG(1, 2))) })
	}
}

func normals[T Float](rng *rand.Rand, n int) []T {
	x := make([]T, n)
	for i := range x {
		x[i] = T(rng.NormFloat64())
	}
	return x
}

func wantClose[T Float](t *testing.T, what string, got, want []T, tolerance float64) {
	t.Helper()
	for i := range want {
		if gap := math.Abs(float64(got[i] - want[i])); !(gap <= tolerance*(1+math.Abs(float64(want[i])))) {
			t.Fatalf("%s[%d of %d] = %v, want %v", what, i, len(want), got[i], want[i])
		}
	}
}

func TestFloat64KernelsMatchTheirTwins(t *testing.T) {
	eachSet(t, func(t *testing.T, rng *rand.Rand) {
		t.Helper()
		for n := range 100 {
			x, y, z := normals[float64](rng, n), normals[float64](rng, n), normals[float64](rng, n)
			// The outputs run one past n, to catch a write beyond the end.
			got, gotToo := normals[float64](rng, n+1), normals[float64](rng, n+1)
			want, wantToo := slices.Clone(got), slices.Clone(gotToo)
			check := func(what string) {
				wantClose(t, what, slices.Concat(got, gotToo), slices.Concat(want, wantToo), 1e-13)
			}

			got[n], want[n] = Dot(x, y), dot(x, y)
			check("Dot")
			Axpy(got[:n], 0.3, x)
			axpy(want[:n], 0.3, x)
			check("Axpy")
			got[n] += ReflectRow(got[:n], x, y, z, gotToo, 0.5, -2, 3)
			want[n] += reflectRow(want[:n], x, y, z, wantToo, 0.5, -2, 3)
			check("ReflectRow")
			Survey(got, gotToo, x, y)
			survey(want, wantToo, x, y)
			check("Survey")
			Centre(got[:n], x, y, 4)
			centre(want[:n], x, y, 4)
			check("Centre")
			Standardise(got[:n], x, y, z)
			standardise(want[:n], x, y, z)
			check("Standardise")
		}
	})
}

func TestFloat32KernelsMatchTheirTwins(t *testing.T) {
	eachSet(t, func(t *testing.T, rng *rand.Rand) {
		t.Helper()
		for n := range 200 {
			x, y := normals[float64](rng, n), normals[float64](rng, n)
			got, want := make([]float32, n+1), make([]float32, n+1)
			Centre(got[:n], x, y, 4)
			centre(want[:n], x, y, 4)
			wantClose(t, "Centre", got, want, 0)

			other := normals[float32](rng, n+1)
			a, b, c := RootProducts(got, other)
			d, e, f := rootProducts(got, other)
			wantClose(t, "RootProducts", []float64{a, b, c}, []float64{d, e, f}, 1e-13)

			limit := float32(4 * rng.NormFloat64())
			if got, want := CountBelow(got, limit), countBelow(got, limit); got != want {
				t.Fatalf("CountBelow of %d = %d, want %d", n, got, want)
			}
			indexes := make([]int32, n+1)
			indexes = indexes[:collectBelow(indexes, got, limit)]
			if found := CollectBelow(make([]int32, n+1), got, limit); !slices.Equal(found, indexes) {
				t.Fatalf("CollectBelow of %d = %v, want %v", n, found, indexes)
			}

			Exp(got[:n], -0.5)
			exp(want[:n], -0.5)
			wantClose(t, "Exp", got, want, 5e-7)
		}
	})
}

func TestExpStaysANumberAtExtremes(t *testing.T) {
	eachSet(t, func(t *testing.T, _ *rand.Rand) {
		t.Helper()
		x := slices.Repeat([]float32{-1e30, -200, 200, 1e30}, Lanes)
		Exp(x, 1)
		if !(0 <= x[0] && x[0] < 1e-37 && 0 <= x[1] && x[1] < 1e-37 && x[2] > 1e37 && x[3] > 1e37) {
			t.Errorf("Exp = %v", x[:4])
		}
	})
}

func TestTilesMatchTheDefinition(t *testing.T) {
	eachSet(t, testTiles[float32])
	eachSet(t, testTiles[float64])
}

func testTiles[T Float](t *testing.T, rng *rand.Rand) {
	t.Helper()
	tiler := TilerOf[T]()
	const cRow, aRow, aStep = 53, 3, 29
	for trial := range 24 {
		vectors, depth, add := 1+trial%stripVectors, 1+trial, trial%2 == 0
		a, strip := normals[T](rng, 1000), normals[T](rng, depth*tiler.StripWidth())
		got := normals[T](rng, tiler.Rows*cRow)
		want := slices.Clone(got)
		for i := range tiler.Rows {
			for j := range vectors * tiler.Lanes {
				if !add {
					want[i*cRow+j] = 0
				}
				for p := range depth {
					want[i*cRow+j] += a[i*aRow+p*aStep] * strip[p*tiler.StripWidth()+j]
				}
			}
		}
		tiler.Multiply(vectors, got, cRow, a, aRow, aStep, strip, depth, add)
		wantClose(t, "tile", got, want, 1e-5)
	}
}

func TestForcesMatchTheirTwins(t *testing.T) {
	eachSet(t, func(t *testing.T, rng *rand.Rand) {
		t.Helper()
		const n = 3 * Lanes
		x, y := normals[float32](rng, n), normals[float32](rng, n)
		points, bodies, starts := make([]Point, n), make([]Body, n), make([]int, n+1)
		for i := range n {
			points[i], bodies[i] = Point{x[i], y[i]}, Body{y[i], x[i], rng.Float32()}
			starts[i+1] = starts[i] + Lanes*rng.IntN(4)
		}
		got, want := make([]float32, 3*n), make([]float32, 3*n)
		Repel(got, got[n:], got[2*n:], x, y, bodies)
		repel(want, want[n:], want[2*n:], x, y, bodies)
		wantClose(t, "Repel", got, want, 1e-3)

		others, weights := make([]int32, starts[n]), normals[float32](rng, starts[n])
		for e := range others {
			others[e] = rng.Int32N(n)
		}
		gotPull, wantPull := make([]Point, n-5), make([]Point, n-5)
		Attract(gotPull, points[5:], points, starts[5:], others, weights)
		attract(wantPull, points[5:], points, starts[5:], others, weights)
		for i := range gotPull {
			wantClose(t, "Attract", gotPull[i][:], wantPull[i][:], 2e-3)
		}
	})
}
