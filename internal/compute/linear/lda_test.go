package linear

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/computetest"
	"lowdim/internal/compute/linalg"
)

func TestLDAIgnoresUnitsAndRedundantColumns(t *testing.T) {
	in := computetest.Clusters(90, 4, 3, 2)
	want := computetest.Fit(t, LDA, in).Coordinates
	units := []float64{1e200, 1e-200, 1, 1e-12}
	for name, x := range map[string]*mat.Dense{
		"mixed units":  computetest.Mapped(in.X, func(_, j int, v float64) float64 { return v * units[j] }),
		"large offset": computetest.Mapped(in.X, func(_, _ int, v float64) float64 { return v + 1e9 }),
		"a copy, a sum and a constant": computetest.Mapped(mat.NewDense(90, 7, nil), func(i, j int, _ float64) float64 {
			row := in.X.RawRowView(i)
			return []float64{row[0], row[1], row[2], row[3], row[0], row[1] + row[2], 0.1}[j]
		}),
	} {
		t.Run(name, func(t *testing.T) {
			computetest.WantSameAxes(t, computetest.Fit(t, LDA, compute.Input{X: x, Labels: in.Labels}).Coordinates, want, 1e-5)
		})
	}
}

// Constant columns get no weight, so enough of them send the same problem down the path for wide tables.
func TestLDAGivesTheSameAxesWhenWide(t *testing.T) {
	in := computetest.Clusters(30, 10, 3, 1)
	wide := compute.Input{X: mat.NewDense(30, 100, nil), Labels: in.Labels}
	wide.X.Copy(in.X)
	want := computetest.Fit(t, LDA, in, "shrinkage", "0.2").Coordinates
	computetest.WantSameAxes(t, computetest.Fit(t, LDA, wide, "shrinkage", "0.2").Coordinates, want, 1e-10)

	if result := computetest.Fit(t, LDA, computetest.Clusters(30, 100, 3, 1)); result.Params.Float("shrinkage") < 0.5 || len(result.Notes) != 1 {
		t.Errorf("uncorrelated features got shrinkage %v, with notes %q", result.Params["shrinkage"], result.Notes)
	}
}

func TestLDALearnsNothingFromUnlabelledRows(t *testing.T) {
	in := computetest.Clusters(90, 4, 3, 2)
	for i := range 30 {
		in.Labels.Codes[i] = compute.Unlabelled
	}
	rest := compute.Input{X: linalg.SelectRows(in.X, compute.All(90)[30:]), Labels: computetest.Classes(60, 3)}
	computetest.WantSameAxes(t, computetest.Fit(t, LDA, in).Coordinates, computetest.Fit(t, LDA, rest).Place(in.X), 1e-12)
}

func TestLDAFindsAColumnThatSeparatesPerfectly(t *testing.T) {
	in := compute.Input{X: computetest.Noise(40, 3, 1), Labels: computetest.Classes(40, 2)}
	for i := range 40 {
		in.X.Set(i, 1, float64(i%2))
	}
	result := computetest.Fit(t, LDA, in)
	if _, k := result.Coordinates.Dims(); k != 1 || !strings.Contains(result.Notes[0], "only one discriminant") {
		t.Fatalf("two classes got %d axes, with notes %q", k, result.Notes)
	}
	at := func(i int) float64 { return result.Coordinates.At(i, 0) }
	if math.Abs(at(0)-at(2)) > 1e-3*math.Abs(at(0)-at(1)) {
		t.Errorf("rows of one class lie at %v and %v, and the other class at %v", at(0), at(2), at(1))
	}
}

func TestLDAGivesALoneRowItsAxis(t *testing.T) {
	in := computetest.Clusters(41, 4, 2, 3)
	in.Labels.Classes, in.Labels.Codes[40] = append(in.Labels.Classes, "lone"), 2
	if _, k := computetest.Fit(t, LDA, in).Coordinates.Dims(); k != 2 {
		t.Errorf("three classes got %d axes", k)
	}
}

func TestLDANamesWhatItCannotDo(t *testing.T) {
	for want, in := range map[string]compute.Input{
		"only one":  computetest.Clusters(9, 2, 1, 1),
		"different": computetest.Clusters(4, 2, 4, 1),
		"same mean": {X: mat.NewDense(4, 2, []float64{1, 1, 1, -1, -1, -1, -1, 1}), Labels: computetest.Classes(4, 2)},
	} {
		if _, err := computetest.TryFit(t, LDA, in); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want a mention of %q", err, want)
		}
	}
}
