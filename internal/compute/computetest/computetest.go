// Package computetest makes tables with planted structure, and compares results, for the tests of the methods.
package computetest

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"lowdim/internal/compute"
)

// Noise returns independent standard normal values.
func Noise(rows, cols int, seed uint64) *mat.Dense {
	x, rng := mat.NewDense(rows, cols, nil), compute.Random(seed)
	x.Apply(func(_, _ int, _ float64) float64 { return rng.NormFloat64() }, x)
	return x
}

// Classes labels the rows 0, 1, … classes−1, 0, 1 and so on.
func Classes(rows, classes int) *compute.Labels {
	labels := &compute.Labels{Column: "class"}
	for class := range classes {
		labels.Classes = append(labels.Classes, fmt.Sprint(class))
	}
	for i := range rows {
		labels.Codes = append(labels.Codes, int32(i%classes))
	}
	return labels
}

// Clusters returns a cloud of unit spread for each class, around centres with the given spread.
func Clusters(rows, cols, classes int, spread float64) compute.Input {
	x, centres := Noise(rows, cols, 1), Noise(classes, cols, 2)
	x.Apply(func(i, j int, v float64) float64 { return v + spread*centres.At(i%classes, j) }, x)
	return compute.Input{X: x, Labels: Classes(rows, classes)}
}

// Mapped returns a copy of x with f applied to each cell.
func Mapped(x *mat.Dense, f func(i, j int, v float64) float64) *mat.Dense {
	var mapped mat.Dense
	mapped.Apply(f, x)
	return &mapped
}

// Fit fits a method that must succeed. Settings alternate between names and values.
func Fit(tb testing.TB, method *compute.Method, in compute.Input, settings ...string) *compute.Result {
	tb.Helper()
	result, err := TryFit(tb, method, in, settings...)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

// TryFit is Fit for a method that may fail.
func TryFit(tb testing.TB, method *compute.Method, in compute.Input, settings ...string) (*compute.Result, error) {
	tb.Helper()
	typed := map[string]string{}
	for i := 0; i < len(settings); i += 2 {
		typed[settings[i]] = settings[i+1]
	}
	spec, err := method.With(typed)
	if err != nil {
		tb.Fatal(err)
	}
	return method.Fit(tb.Context(), in, spec.Params, compute.Quietly)
}

// WantSameAxes checks that each column of got is that of want or its negative, within a share of its deviation.
func WantSameAxes(tb testing.TB, got, want mat.Matrix, tolerance float64) {
	tb.Helper()
	rows, cols := want.Dims()
	if r, c := got.Dims(); r != rows || c != cols {
		tb.Fatalf("the shape is %d × %d, want %d × %d", r, c, rows, cols)
	}
	for j := range cols {
		a, b := mat.Col(nil, j, got), mat.Col(nil, j, want)
		floats.Scale(math.Copysign(1, stat.Correlation(a, b, nil)), a)
		if gap := floats.Distance(a, b, 2) / math.Sqrt(float64(rows)) / stat.StdDev(b, nil); !(gap <= tolerance) {
			tb.Errorf("axis %d is off by %.2g of its deviation, want at most %g", j+1, gap, tolerance)
		}
	}
}
