package linear

import (
	"math"
	"runtime"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/computetest"
	"lowdim/internal/compute/linalg"
)

// planted returns a table with the given singular values, and its true scores. Cosines of
// different frequencies are orthogonal and sum to zero, so they serve as singular vectors.
func planted(rows, cols int, singular ...float64) (x, scores *mat.Dense) {
	waves := func(n int) *mat.Dense {
		return computetest.Mapped(mat.NewDense(n, len(singular), nil), func(i, j int, _ float64) float64 {
			return math.Sqrt(2/float64(n)) * math.Cos(math.Pi*(float64(i)+0.5)*float64(j+1)/float64(n))
		})
	}
	scores = computetest.Mapped(waves(rows), func(_, j int, v float64) float64 { return v * singular[j] })
	return linalg.Dense(linalg.Product(linalg.View(scores), linalg.View(waves(cols)).T())), scores
}

func TestPCARecoversPlantedComponents(t *testing.T) {
	for name, c := range map[string]struct {
		rows, cols int
		singular   []float64
		tolerance  float64
	}{
		"tall":                          {200, 9, []float64{4, 2, 1}, 1e-12},
		"wide":                          {9, 200, []float64{4, 2, 1}, 1e-12},
		"tall in float32":               {12000, 300, []float64{4, 2, 1}, 1e-5},
		"wide in float32":               {300, 12000, []float64{4, 2, 1}, 1e-5},
		"too graded for float32":        {12000, 300, []float64{1e4, 2, 1}, 1e-6},
		"graded past float64's squares": {200, 9, []float64{1e9, 2, 1}, 1e-5},
		"wide and graded":               {9, 200, []float64{1e9, 2, 1}, 1e-5},
		"large both ways":               {2100, 2060, []float64{4, 2, 1}, 1e-5},
	} {
		t.Run(name, func(t *testing.T) {
			x, scores := planted(c.rows, c.cols, c.singular...)
			result := computetest.Fit(t, PCA, compute.Input{X: x}, "k", "3")
			computetest.WantSameAxes(t, result.Coordinates, scores, c.tolerance)
			for i, s := range c.singular {
				if want := s * s / floats.Dot(c.singular, c.singular); math.Abs(result.Spectrum[i]/want-1) > c.tolerance {
					t.Errorf("share %d is %v, want %v", i+1, result.Spectrum[i], want)
				}
			}
			if partial := len(result.Spectrum) < min(c.rows-1, c.cols); partial != (len(result.Notes) > 0) {
				t.Errorf("with %d shares the notes are %q", len(result.Spectrum), result.Notes)
			}
		})
	}
}

func TestPCASaysWhenTheVarianceRunsOut(t *testing.T) {
	for _, shape := range [][2]int{{50, 9}, {9, 50}} {
		x, _ := planted(shape[0], shape[1], 2, 1)
		result := computetest.Fit(t, PCA, compute.Input{X: x}, "k", "4")
		if result.Spectrum[2] != 0 || len(result.Notes) != 1 || !strings.Contains(result.Notes[0], "component 3") {
			t.Errorf("%v: the shares are %v, with notes %q", shape, result.Spectrum, result.Notes)
		}
	}
}

func TestPCAKeepsTheFewestComponentsForAShare(t *testing.T) {
	x, _ := planted(50, 9, math.Sqrt(0.6), math.Sqrt(0.3), math.Sqrt(0.1))
	for share, want := range map[string]int{"0.01": 1, "0.6": 1, "0.61": 2, "0.9": 2, "0.95": 3, "1": 3} {
		if _, k := computetest.Fit(t, PCA, compute.Input{X: x}, "variance", share).Coordinates.Dims(); k != want {
			t.Errorf("variance=%s keeps %d components, want %d", share, k, want)
		}
	}
}

func TestPCASignsDoNotDependOnTheOrderOfRows(t *testing.T) {
	for _, x := range []*mat.Dense{computetest.Noise(40, 6, 1), computetest.Noise(6, 40, 1)} {
		rows, _ := x.Dims()
		shuffled := linalg.SelectRows(x, compute.Random(1).Perm(rows))
		a, b := computetest.Fit(t, PCA, compute.Input{X: x}), computetest.Fit(t, PCA, compute.Input{X: shuffled})
		if !mat.EqualApprox(a.Loadings, b.Loadings, 1e-10) {
			t.Errorf("with %d rows the loadings changed", rows)
		}
		if first := a.Loadings.RawRowView(0); floats.Max(first) < -floats.Min(first) {
			t.Error("the largest loading is negative")
		}
	}
}

func TestWideTablesNeedNoSquareOfTheirWidth(t *testing.T) {
	in := computetest.Clusters(24, 35000, 3, 1)
	for _, method := range []*compute.Method{PCA, LDA} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		computetest.Fit(t, method, in)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 200<<20 {
			t.Errorf("%s allocated %d bytes", method.Name, taken)
		}
	}
}

func TestPCAAdaptsItsDefaultButRefusesAChoice(t *testing.T) {
	in := compute.Input{X: computetest.Noise(20, 1, 1)}
	result := computetest.Fit(t, PCA, in)
	if len(result.Notes) != 1 || math.Abs(stat.Correlation(result.Coordinates.RawMatrix().Data, in.X.RawMatrix().Data, nil)-1) > 1e-12 {
		t.Errorf("one column did not come back as it was; the notes are %q", result.Notes)
	}
	if _, err := computetest.TryFit(t, PCA, in, "k", "3"); err == nil || !strings.Contains(err.Error(), "Use 1 or less") {
		t.Errorf("k=3 gives %v", err)
	}
	if _, err := computetest.TryFit(t, PCA, in, "k", "1", "variance", "0.5"); err == nil || !strings.Contains(err.Error(), "not both") {
		t.Errorf("k with variance gives %v", err)
	}
}
