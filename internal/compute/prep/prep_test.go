package prep

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
)

func TestFillMissing(t *testing.T) {
	gap := math.NaN()
	for name, c := range map[string]struct {
		a, c  float64
		words string
	}{"median": {2, 7.5, "the column's median"}, "mean": {31, 7.5, "the column's mean"}, "zero": {0, 0, "a zero"}} {
		data := compute.Data{Features: []string{"a", "b", "c"}, X: mat.NewDense(4, 3, []float64{
			gap, 1, 7,
			1, 2, gap,
			2, 3, gap,
			90, 4, 8,
		})}
		err := FillMissing(&data, name)
		if want := []float64{c.a, 1, 7, 1, 2, c.c, 2, 3, c.c, 90, 4, 8}; err != nil || !slices.Equal(data.X.RawMatrix().Data, want) {
			t.Errorf("%s gives %v, %v, want %v", name, data.X.RawMatrix().Data, err, want)
		}
		if want := []string{"3 missing cells in a and c got " + c.words + "."}; !slices.Equal(data.Notes, want) {
			t.Errorf("the notes are %q", data.Notes)
		}
	}
}

func TestScalingsInAnyUnit(t *testing.T) {
	// This column has mean 5, deviation 2, and quartiles 4, 4.5 and 5.5.
	column := []float64{2, 4, 4, 4, 5, 5, 7, 9}
	for name, ends := range map[string][]float64{"auto": {-1.5, 2}, "zscore": {-1.5, 2}, "minmax": {0, 1}, "robust": {-5. / 3, 3}} {
		for _, unit := range []float64{1, 1e200, 1e-200} {
			if got := scaledEnds(t, name, floats.ScaleTo(make([]float64, 8), unit, column), false); !floats.EqualApprox(got, ends, 1e-12) {
				t.Errorf("%s in units of %v runs over %v, want %v", name, unit, got, ends)
			}
		}
	}
	for name, ends := range map[string][]float64{"auto": {2, 9}, "none": {2, 9}, "pareto": {-3 / math.Sqrt2, 4 / math.Sqrt2}} {
		if got := scaledEnds(t, name, slices.Clone(column), true); !floats.EqualApprox(got, ends, 1e-12) {
			t.Errorf("%s of a bare matrix runs over %v, want %v", name, got, ends)
		}
	}
}

func scaledEnds(t *testing.T, name string, column []float64, sharedUnit bool) []float64 {
	t.Helper()
	scaling, err := FindScaling(name)
	if err != nil {
		t.Fatal(err)
	}
	data := compute.Data{X: mat.NewDense(len(column), 1, column), SharedUnit: sharedUnit}
	if scaling.Apply(&data); len(data.Notes) != 1 || data.Notes[0] == "" {
		t.Errorf("%s left the notes %q", name, data.Notes)
	}
	return []float64{column[0], column[len(column)-1]}
}
