package linalg

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// withSpectrum returns a symmetric matrix with the given eigenvalues, turned by a few random reflections.
func withSpectrum(values []float64) Matrix[float64] {
	n, rng := len(values), rand.New(rand.NewPCG(4, 4))
	a := mat.DenseCopyOf(mat.NewDiagDense(n, values))
	for range 5 {
		v := mat.NewVecDense(n, random[float64](rng, 1, n).Data)
		for range 2 {
			var av mat.VecDense
			av.MulVec(a, v)
			a.RankOne(a, -2/mat.Dot(v, v), &av, v)
			a = mat.DenseCopyOf(a.T())
		}
	}
	return View(a)
}

func spectra(n int) map[string][]float64 {
	formulas := map[string]func(i float64) float64{
		"decaying":    func(i float64) float64 { return 1 / (1 + i) },
		"nearly flat": func(i float64) float64 { return 2 - i/float64(n) },
		"repeated":    func(i float64) float64 { return 1 / (1 + math.Floor(i/3)) },
		"all equal":   func(float64) float64 { return 3 },
		"zero":        func(float64) float64 { return 0 },
		"rank two":    func(i float64) float64 { return max(2-i, 0) },
		"indefinite":  func(i float64) float64 { return 1/(1+i) - 50*math.Floor(i/float64(max(1, n-3))) },
		"graded":      func(i float64) float64 { return math.Pow(10, -i) },
		"huge":        func(i float64) float64 { return 1e100 / (1 + i) },
	}
	all := map[string][]float64{}
	for name, formula := range formulas {
		for i := range n {
			all[name] = append(all[name], formula(float64(i)))
		}
	}
	return all
}

// wantEigenpairs checks the planted values, that A·v = λ·v, and that the vectors are orthonormal.
func wantEigenpairs(t *testing.T, planted, values []float64, vectors Matrix[float64], tolerance float64) {
	t.Helper()
	k := vectors.Rows
	bound := tolerance * max(planted[0], -planted[len(planted)-1], 1)
	wantClose(t, "values", Matrix[float64]{1, k, k, 1, values}, Matrix[float64]{1, k, k, 1, planted}, bound)
	stretched := View(mat.DenseCopyOf(Dense(vectors)))
	ScaleRows(stretched, func(i int) float64 { return values[i] })
	wantClose(t, "A·v", Product(vectors, withSpectrum(planted)), stretched, bound)
	identity := mat.DenseCopyOf(mat.NewDiagDense(k, slices.Repeat([]float64{1}, k)))
	wantClose(t, "V·Vᵀ", Product(vectors, vectors.T()), View(identity), 1e-10)
}

func TestDecompose(t *testing.T) {
	for _, n := range []int{1, 2, 3, 17, 120} {
		for name, planted := range spectra(n) {
			t.Run(name, func(t *testing.T) {
				eigen, err := Decompose(t.Context(), withSpectrum(planted))
				if err != nil {
					t.Fatal(err)
				}
				wantEigenpairs(t, planted, eigen.Values, eigen.Vectors(n), 1e-11)
			})
		}
	}
}

func TestDecomposeRefusesInfinity(t *testing.T) {
	a := New[float64](2, 2)
	a.Data[2] = math.Inf(1)
	if _, err := Decompose(t.Context(), a); !errors.Is(err, ErrNotFinite) {
		t.Errorf("error = %v, want ErrNotFinite", err)
	}
}

func TestFindLeading(t *testing.T) {
	for _, n := range []int{20, 400} {
		for name, planted := range spectra(n) {
			t.Run(name, func(t *testing.T) {
				leading, err := FindLeading(t.Context(), OperatorOf(withSpectrum(planted)), 5, 300)
				if err != nil || !leading.Converged {
					t.Fatalf("converged %v, error %v", leading.Converged, err)
				}
				wantEigenpairs(t, planted, leading.Values, leading.Vectors, 1e-7)
				if further := leading.Further; !floats.EqualApprox(further, planted[5:5+len(further)], 1e-3) {
					t.Errorf("the further values are %v", further)
				}
			})
		}
	}
}

func TestFixSigns(t *testing.T) {
	m := Matrix[float64]{3, 2, 2, 1, []float64{1, -3, -0.5, 0.5 + 1e-12, 2, -1}}
	FixSigns(m)
	if want := []float64{-1, 3, 0.5, -0.5 - 1e-12, 2, -1}; !slices.Equal(m.Data, want) {
		t.Errorf("got %v, want %v", m.Data, want)
	}
}

func BenchmarkDecompose(b *testing.B) {
	const n = 784
	a, work := withSpectrum(spectra(n)["decaying"]), New[float64](n, n)
	for b.Loop() {
		copy(work.Data, a.Data)
		eigen, _ := Decompose(b.Context(), work)
		eigen.Vectors(50)
	}
}
