package tsne

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/computetest"
	"lowdim/internal/compute/neighbors"
	"lowdim/internal/compute/simd"
)

func TestCalibrateReachesThePerplexity(t *testing.T) {
	for name, square := range map[string]func(j float64) float64{
		"even":             func(j float64) float64 { return j },
		"far and alike":    func(j float64) float64 { return 1000 + j/100 },
		"tiny":             func(j float64) float64 { return 1e-30 * j * j },
		"a distant group":  func(j float64) float64 { return j + 1e12*math.Floor(j/50) },
		"a few duplicates": func(j float64) float64 { return max(0, j-4) },
	} {
		for _, want := range []float64{6, 30} {
			row := make([]float32, 90)
			for j := range row {
				row[j] = float32(square(float64(j)))
			}
			calibrate(row, make([]float32, len(row)), want)
			var sum, entropy float64
			for _, p := range row {
				if p := float64(p); p > 0 {
					sum, entropy = sum+p, entropy-p*math.Log(p)
				}
			}
			if got := math.Exp(entropy); math.Abs(sum-1) > 1e-5 || math.Abs(got/want-1) > 1e-3 {
				t.Errorf("%s: the row sums to %v with perplexity %v, want %v", name, sum, got, want)
			}
		}
	}
}

func affinitiesOf(t *testing.T, x *mat.Dense) (affinities, *mat.Dense) {
	t.Helper()
	n, _ := x.Dims()
	graph, err := neighbors.NewSpace(x).Nearest(t.Context(), compute.All(n), 30, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	p, dense := newAffinities(graph, 10), mat.NewDense(n, n, nil)
	for i := range n {
		for e := p.starts[i]; e < p.starts[i+1]; e++ {
			dense.Set(i, int(p.others[e]), dense.At(i, int(p.others[e]))+float64(p.weights[e]))
		}
	}
	return p, dense
}

func TestAffinitiesAreASymmetricDistribution(t *testing.T) {
	_, p := affinitiesOf(t, computetest.Noise(600, 5, 1))
	if !mat.Equal(p, p.T()) || math.Abs(mat.Sum(p)-1) > 1e-5 || mat.Trace(p) != 0 {
		t.Errorf("P is not symmetric, or has sum %v and trace %v", mat.Sum(p), mat.Trace(p))
	}
}

// gradient is equation 5 of the paper, without its factor of 4, summed over every pair.
func gradient(p *mat.Dense, points []simd.Point) (gradient *mat.Dense, z float64) {
	gradient = mat.NewDense(len(points), 2, nil)
	kernel := computetest.Mapped(p, func(i, j int, _ float64) float64 {
		return 1 / (1 + math.Pow(float64(points[i][0]-points[j][0]), 2) + math.Pow(float64(points[i][1]-points[j][1]), 2))
	})
	z = mat.Sum(kernel) - mat.Trace(kernel)
	for i, a := range points {
		for j, b := range points {
			for axis := range 2 {
				gradient.RawRowView(i)[axis] += (p.At(i, j) - kernel.At(i, j)/z) * kernel.At(i, j) * float64(a[axis]-b[axis])
			}
		}
	}
	return gradient, z
}

func TestForcesMatchTheGradient(t *testing.T) {
	for n, tolerance := range map[int]float64{exactUpTo - 1: 1e-3, 1501: 2e-2} {
		for _, spread := range []float64{1e-4, 1, 10} {
			x, points := computetest.Clusters(n, 2, 7, 4).X, make([]simd.Point, n)
			for i := range points {
				points[i] = simd.Point{float32(spread * x.At(i, 0)), float32(spread * x.At(i, 1))}
			}
			p, dense := affinitiesOf(t, x)
			d := newDescent(points, p)
			d.tree.regroup()
			z := d.measureForces()

			want, wantZ := gradient(dense, points)
			gap := computetest.Mapped(want, func(i, axis int, v float64) float64 {
				return float64(d.attraction[i][axis]) - float64(d.repulsion[i][axis])/z - v
			})
			if e := mat.Norm(gap, 2) / mat.Norm(want, 2); e > tolerance || math.Abs(z/wantZ-1) > tolerance {
				t.Errorf("%d points at spread %v: the gradient is off by %.2g, and Z by %.2g", n, spread, e, z/wantZ-1)
			}
		}
	}
}

func TestTheSeedFixesTheLayout(t *testing.T) {
	layout := func(seed uint64) *mat.Dense {
		return computetest.Fit(t, Method, compute.Input{X: computetest.Noise(100, 5, 1), Seed: seed}).Coordinates
	}
	if first := layout(7); !mat.Equal(first, layout(7)) || mat.Equal(first, layout(8)) {
		t.Error("the layout does not follow the seed")
	}
}

func TestPerplexityAdaptsOnlyWhenItIsTheDefault(t *testing.T) {
	in := compute.Input{X: computetest.Noise(19, 3, 1)}
	if result := computetest.Fit(t, Method, in); result.Params.Float("perplexity") != 6 || len(result.Notes) != 1 {
		t.Errorf("the parameters are %v, with notes %q", result.Params, result.Notes)
	}
	if _, err := computetest.TryFit(t, Method, in, "perplexity", "7"); err == nil || !strings.Contains(err.Error(), "Use 6 or less") {
		t.Errorf("perplexity=7 gives %v", err)
	}
}
