package neighbors

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/computetest"
)

func tables() map[string]*mat.Dense {
	noise := computetest.Noise(900, 7, 1)
	return map[string]*mat.Dense{
		"noise":         noise,
		"many columns":  computetest.Noise(100, 300, 2),
		"large offset":  computetest.Mapped(noise, func(_, _ int, v float64) float64 { return 1e9 + v }),
		"huge":          computetest.Mapped(noise, func(_, _ int, v float64) float64 { return 1e200 * v }),
		"far clusters":  computetest.Mapped(noise, func(i, _ int, v float64) float64 { return float64(i%3)*1e5 + v }),
		"repeated rows": computetest.Mapped(noise, func(i, j int, _ float64) float64 { return noise.At(i%30, j) }),
		"a wild value":  computetest.Mapped(noise, func(i, j int, v float64) float64 { return v + 1e8*float64(1-min(i+j, 1)) }),
	}
}

// wantNearest compares distances, as ties leave the neighbours themselves open.
func wantNearest(t *testing.T, x *mat.Dense, query []float64, found []int32, skip int) {
	t.Helper()
	var all []float64
	for i := range x.RawMatrix().Rows {
		if i != skip {
			all = append(all, floats.Distance(query, x.RawRowView(i), 2))
		}
	}
	slices.Sort(all)
	for rank, j := range found {
		got := floats.Distance(query, x.RawRowView(int(j)), 2)
		if int(j) == skip || slices.Index(found, j) != rank || math.Abs(got-all[rank]) > 1e-4*all[len(found)-1] {
			t.Fatalf("neighbour %d of row %d is row %d at %v, want one at %v", rank, skip, j, got, all[rank])
		}
	}
}

func TestNearestAgreesWithBruteForce(t *testing.T) {
	for name, x := range tables() {
		t.Run(name, func(t *testing.T) {
			space := NewSpace(x)
			rows := compute.Sample(0, space.Len(), 200)
			for _, k := range []int{1, 12, 99} {
				graph, err := space.Nearest(t.Context(), rows, k, func(float64) {})
				if err != nil {
					t.Fatal(err)
				}
				for i, row := range rows {
					found, _ := graph.Of(i)
					wantNearest(t, x, x.RawRowView(row), found, row)
				}
			}
		})
	}
}

func TestNearestToOtherRows(t *testing.T) {
	x, queries := computetest.Noise(50, 3, 1), computetest.Noise(20, 3, 2)
	graph, err := NewSpace(x).NearestTo(t.Context(), queries, 50)
	if err != nil {
		t.Fatal(err)
	}
	for i := range graph.Len() {
		found, _ := graph.Of(i)
		wantNearest(t, x, queries.RawRowView(i), found, -1)
	}
}

func TestMeterTellsNeighboursApart(t *testing.T) {
	for name, x := range tables() {
		t.Run(name, func(t *testing.T) {
			var meter Meter
			var found []int32
			for _, key := range meter.Smallest(meter.Rows(NewSpace(x), []int{5}, 10).Row(0), 10) {
				found = append(found, key.Index())
			}
			wantNearest(t, x, x.RawRowView(5), found, -1)
		})
	}
}

func BenchmarkNearest(b *testing.B) {
	x := computetest.Noise(20000, 50, 1)
	for b.Loop() {
		_, _ = NewSpace(x).Nearest(b.Context(), compute.All(20000), 90, func(float64) {})
	}
}
