package samples_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/ingest"
	"lowdim/internal/samples"
)

func load(t *testing.T, s samples.Sample) compute.Data {
	t.Helper()
	file := s.CSV()
	table, _, err := ingest.Read(ingest.File{Content: bytes.NewReader(file), Size: int64(len(file))}, nil, ingest.Options{}, ingest.DefaultLimits)
	if err != nil {
		t.Fatal(err)
	}
	data, err := table.Select(s.Label)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestSamplesRead(t *testing.T) {
	want := map[string]struct {
		features int
		classes  []int
	}{
		"iris":          {4, []int{50, 50, 50}},
		"wine":          {13, []int{59, 71, 48}},
		"breast-cancer": {30, []int{357, 212}},
		"digits":        {61, []int{178, 182, 177, 183, 181, 182, 181, 179, 174, 180}}, // three pixels are always dark
		"circles":       {2, []int{200, 200}},
		"moons":         {2, []int{200, 200}},
		"swiss-roll":    {3, []int{250, 250, 250, 250, 250, 250}},
	}
	if len(samples.All()) != len(want) {
		t.Errorf("there are %d samples, want %d", len(samples.All()), len(want))
	}
	for name, want := range want {
		t.Run(name, func(t *testing.T) {
			s, ok := samples.Find(name)
			if !ok {
				t.Fatal("not found")
			}
			data := load(t, s)
			if len(data.Features) != want.features || !slices.Equal(data.Labels.Counts(), want.classes) {
				t.Errorf("got %d features and classes of %v, want %v", len(data.Features), data.Labels.Counts(), want)
			}
			if math.IsNaN(mat.Sum(data.X)) {
				t.Error("a cell is missing")
			}
			if !bytes.Equal(s.CSV(), s.CSV()) {
				t.Error("the bytes differ between calls")
			}
		})
	}
}

func TestCirclesDoNotTouch(t *testing.T) {
	circles, _ := samples.Find("circles")
	data := load(t, circles)
	for i, code := range data.Labels.Codes {
		if radius := mat.Norm(data.X.RowView(i), 2); radius < 0.65 != (data.Labels.Classes[code] == "inner") {
			t.Errorf("row %d of the %s circle has radius %v", i, data.Labels.Classes[code], radius)
		}
	}
}

func TestFindUnknown(t *testing.T) {
	if s, ok := samples.Find("nothing"); ok {
		t.Errorf("found %q", s.Name)
	}
}
