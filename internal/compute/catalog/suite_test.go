package catalog_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/catalog"
	"lowdim/internal/compute/computetest"
	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/pipeline"
	"lowdim/internal/fault"
)

// eachSpec runs a check on every method: with its defaults, and with each value of each choice.
func eachSpec(t *testing.T, check func(*testing.T, compute.Spec)) {
	t.Helper()
	for _, method := range catalog.Methods {
		specs := []compute.Spec{method.Default()}
		for _, p := range method.Params {
			for _, choice := range p.Choices {
				if spec := method.Default(); choice != p.Default {
					spec.Params[p.Name] = choice
					specs = append(specs, spec)
				}
			}
		}
		for _, spec := range specs {
			t.Run(spec.String(), func(t *testing.T) { check(t, spec) })
		}
	}
}

func run(ctx context.Context, spec compute.Spec, in compute.Input, progress compute.Progress) (*pipeline.Outcome, error) {
	return pipeline.Request{Spec: spec, Budget: math.MaxInt64}.Run(ctx, &compute.Data{X: in.X, Labels: in.Labels}, progress)
}

func mustRun(t *testing.T, spec compute.Spec, in compute.Input) *pipeline.Outcome {
	t.Helper()
	outcome, err := run(t.Context(), spec, in, compute.Quietly)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestMethodsAreDescribed(t *testing.T) {
	eachSpec(t, func(t *testing.T, spec compute.Spec) {
		t.Helper()
		m := spec.Method
		if m.Title == "" || m.Idea == "" || m.Revision < 1 || spec.Params.Int("k") != 2 {
			t.Errorf("the description is incomplete: %+v", m)
		}
		for _, p := range m.Params {
			if _, err := p.Parse(compute.FormatValue(p.Default)); p.Title == "" || p.Help == "" || p.Default != nil && err != nil {
				t.Errorf("parameter %+v is incomplete, or refuses its default", p)
			}
		}
		if again, err := catalog.Parse(spec.String()); err != nil || again.String() != spec.String() {
			t.Errorf("the spec reads back as %v, %v", again, err)
		}
	})
}

func TestMethodsFindPlantedClustersAndLeaveTheirInputAlone(t *testing.T) {
	eachSpec(t, func(t *testing.T, spec compute.Spec) {
		t.Helper()
		in := computetest.Clusters(150, 8, 3, 3)
		before, codes := mat.DenseCopyOf(in.X), slices.Clone(in.Labels.Codes)
		outcome := mustRun(t, spec, in)
		if accuracy := *outcome.Scores.LabelAccuracy; accuracy < 0.95 {
			t.Errorf("label accuracy is %v", accuracy)
		}
		if !mat.Equal(in.X, before) || !slices.Equal(in.Labels.Codes, codes) {
			t.Error("the input changed")
		}
		if place := outcome.Result.Place; (place != nil) != spec.Method.Traits.PlacesRows {
			t.Error("Place does not match the trait")
		} else if place != nil && !mat.EqualApprox(place(in.X), outcome.Result.Coordinates, 1e-6) {
			t.Error("placing the fitted rows does not give their coordinates")
		}
	})
}

func TestMethodsTakeAwkwardTables(t *testing.T) {
	base := computetest.Clusters(60, 4, 3, 4)
	changed := func(f func(i, j int, v float64) float64) compute.Input {
		return compute.Input{X: computetest.Mapped(base.X, f), Labels: base.Labels}
	}
	tables := map[string]struct {
		compute.Input
		mayRefuse bool
	}{
		"two rows":          {computetest.Clusters(2, 3, 2, 4), true},
		"three rows":        {computetest.Clusters(3, 6, 2, 4), true},
		"one column":        {computetest.Clusters(30, 1, 3, 4), true},
		"two distinct rows": {changed(func(i, j int, _ float64) float64 { return base.X.At(i%2, j) }), true},
		"large offset":      {changed(func(_, _ int, v float64) float64 { return 1e9 + v }), true},
		"near overflow":     {changed(func(i, _ int, _ float64) float64 { return float64(i%3-1) * math.MaxFloat64 }), true},
		"five rows":         {Input: computetest.Clusters(5, 3, 2, 4)},
		"wide":              {Input: computetest.Clusters(12, 3000, 3, 1)},
		"constant column":   {Input: changed(func(_, j int, v float64) float64 { return v * float64(min(j, 1)) })},
		"rank two":          {Input: changed(func(i, j int, _ float64) float64 { return base.X.At(i, j%2) })},
		"repeated rows":     {Input: changed(func(i, j int, _ float64) float64 { return base.X.At(i%6, j) })},
		"a row of zeros":    {Input: changed(func(i, _ int, v float64) float64 { return v * float64(min(i, 1)) })},
		"huge":              {Input: changed(func(_, _ int, v float64) float64 { return v * 1e200 })},
		"tiny":              {Input: changed(func(_, _ int, v float64) float64 { return v * 1e-200 })},
	}
	eachSpec(t, func(t *testing.T, spec compute.Spec) {
		t.Helper()
		for name, table := range tables {
			outcome, err := run(t.Context(), spec, table.Input, compute.Quietly)
			if kind, _ := fault.Describe(err); kind == fault.Invalid && table.mayRefuse {
				continue
			}
			if err != nil {
				t.Errorf("%s: %v", name, err)
				continue
			}
			rows, k := outcome.Result.Coordinates.Dims()
			if rows != len(table.Labels.Codes) || k != outcome.Result.Params.Int("k") || mat.Norm(outcome.Result.Coordinates, math.Inf(1)) == 0 {
				t.Errorf("%s: the coordinates are %d × %d, or all zero", name, rows, k)
			}
			if _, err := json.Marshal(outcome); err != nil { // JSON has no NaN or infinity
				t.Errorf("%s: %v", name, err)
			}
		}
	})
}

func TestMethodsGiveTheSameBytesAtAnyThreadCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	in := computetest.Clusters(4200, 20, 4, 1)
	eachSpec(t, func(t *testing.T, spec compute.Spec) {
		t.Helper()
		runtime.GOMAXPROCS(1)
		one := mustRun(t, spec, in)
		runtime.GOMAXPROCS(5)
		five := mustRun(t, spec, in)
		if !mat.Equal(one.Result.Coordinates, five.Result.Coordinates) || !reflect.DeepEqual(one.Scores, five.Scores) {
			t.Error("one thread and five disagree")
		}
	})
}

func TestMethodsStopWhenCancelledAtAnyReport(t *testing.T) {
	in := computetest.Clusters(300, 8, 3, 3)
	eachSpec(t, func(t *testing.T, spec compute.Spec) {
		t.Helper()
		for stopAt := int64(1); ; stopAt *= 2 {
			ctx, cancel := context.WithCancel(t.Context())
			var reports atomic.Int64
			_, err := run(ctx, spec, in, func(stage string, done float64) {
				if stage == "" || done < 0 || done > 1 {
					t.Errorf("progress is %v in %q", done, stage)
				}
				if reports.Add(1) == stopAt {
					cancel()
				}
			})
			cancel()
			if reports.Load() < stopAt && stopAt > 1 {
				return
			}
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("cancelled at report %d, the error is %v", stopAt, err)
			}
		}
	})
}

func TestNoMethodScoresAboveChanceOnNoise(t *testing.T) {
	in := compute.Input{X: computetest.Noise(120, 1000, 7), Labels: computetest.Classes(120, 3)}
	eachSpec(t, func(t *testing.T, spec compute.Spec) {
		t.Helper()
		if accuracy := *mustRun(t, spec, in).Scores.LabelAccuracy; accuracy > 0.48 {
			t.Errorf("label accuracy is %v, where chance is 1/3", accuracy)
		}
	})
}

func TestMemoryEstimatesGrowWithTheTable(t *testing.T) {
	eachSpec(t, func(t *testing.T, spec compute.Spec) {
		t.Helper()
		request := pipeline.Request{Spec: spec, Budget: 1 << 30}
		for _, shape := range []compute.Shape{{Rows: 2000, Features: 64, Classes: 10}, {Rows: 24, Features: 35000, Classes: 3}} {
			if err := request.Admit(shape); err != nil {
				t.Errorf("%+v: %v", shape, err)
			}
		}
		if kind, _ := fault.Describe(request.Admit(compute.Shape{Rows: 5e6, Features: 60, Classes: 2})); kind != fault.TooLarge {
			t.Error("five million rows were admitted to a gigabyte")
		}
	})
}

func BenchmarkMethods(b *testing.B) {
	for _, shape := range [][2]int{{1800, 64}, {10000, 784}, {70000, 50}, {256, 50000}} {
		in := computetest.Clusters(shape[0], shape[1], 10, 0.5)
		for _, method := range catalog.Methods {
			b.Run(fmt.Sprintf("%s/%dx%d", method.Name, shape[0], shape[1]), func(b *testing.B) {
				for b.Loop() {
					computetest.Fit(b, method, in)
				}
			})
		}
	}
}

func TestMain(m *testing.M) {
	linalg.Accelerate()
	m.Run()
}
