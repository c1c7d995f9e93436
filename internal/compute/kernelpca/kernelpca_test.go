package kernelpca

import (
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/computetest"
	"lowdim/internal/compute/linear"
)

// stretched has enough rows for float32 to be tried, and axes of clearly different lengths.
func stretched() compute.Input {
	return compute.Input{X: computetest.Mapped(computetest.Noise(singleFrom+400, 4, 1), func(_, j int, v float64) float64 {
		return v / float64(1+j)
	})}
}

func TestKernelsThatAreLinearGivePCA(t *testing.T) {
	in := stretched()
	want := computetest.Fit(t, linear.PCA, in).Coordinates
	for name, c := range map[string]struct {
		settings []string
		scale    float64
	}{
		"a polynomial of degree 1": {[]string{"kernel", "poly", "degree", "1", "gamma", "4"}, 0.5},
		// exp(−γd²) tends to 1 − γd², which float32 cannot tell from 1.
		"rbf with a tiny gamma":     {[]string{"gamma", "0.5e-20"}, 1e10},
		"sigmoid with a tiny gamma": {[]string{"kernel", "sigmoid", "gamma", "1e-10", "coef0", "0"}, 1e5},
	} {
		t.Run(name, func(t *testing.T) {
			var got mat.Dense
			got.Scale(c.scale, computetest.Fit(t, Method, in, c.settings...).Coordinates)
			computetest.WantSameAxes(t, &got, want, 1e-5)
		})
	}
}

func TestFloat32AgreesWithFloat64(t *testing.T) {
	in := stretched()
	for _, name := range []string{"rbf", "poly", "sigmoid"} {
		t.Run(name, func(t *testing.T) {
			kernel := newKernel(in.X, compute.Params{"kernel": name, "degree": 3.0, "coef0": 1.0})
			coarse, err := decomposeAt[float32](t.Context(), kernel, in.X, 2, compute.Quietly)
			if err != nil {
				t.Fatal(err)
			}
			fine, err := decomposeAt[float64](t.Context(), kernel, in.X, 2, compute.Quietly)
			if err != nil {
				t.Fatal(err)
			}
			computetest.WantSameAxes(t, coarse.coordinates(), fine.coordinates(), 1e-4)
		})
	}
}

func TestLandmarksAreLabelledAndComeClose(t *testing.T) {
	in := computetest.Clusters(900, 5, 2, 1)
	exact, rough := computetest.Fit(t, Method, in, "k", "1"), computetest.Fit(t, Method, in, "k", "1", "landmarks", "400")
	if exact.Approximation != "" || rough.Approximation != "400 landmarks" || len(rough.Notes) != 1 {
		t.Errorf("the approximations are %q and %q, with notes %q", exact.Approximation, rough.Approximation, rough.Notes)
	}
	computetest.WantSameAxes(t, rough.Coordinates, exact.Coordinates, 0.15)
	if exact, rough := landmarks(exactUpTo, nil), landmarks(exactUpTo+1, nil); exact != exactUpTo || rough != defaultLandmarks {
		t.Errorf("around the limit there are %d and %d landmarks", exact, rough)
	}
}

func TestIndefiniteKernelsClaimNoShares(t *testing.T) {
	if shares := computetest.Fit(t, Method, stretched(), "kernel", "sigmoid").Axes.Shares; shares != nil {
		t.Errorf("the shares are %v", shares)
	}
}

func TestUselessKernelsAreRefused(t *testing.T) {
	in := compute.Input{X: computetest.Noise(50, 3, 1)}
	for want, settings := range map[string][]string{
		"equally alike": {"kernel", "sigmoid", "coef0", "1000"},
		"too large":     {"kernel", "poly", "gamma", "1e200"},
		"Use 3 or less": {"kernel", "poly", "degree", "1", "k", "5"},
		"unlike":        {"gamma", "1e9"},
	} {
		if _, err := computetest.TryFit(t, Method, in, settings...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v, want a mention of %q", settings, err, want)
		}
	}
}
