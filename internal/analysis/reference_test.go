package analysis

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/catalog"
	"lowdim/internal/compute/computetest"
	"lowdim/internal/compute/pipeline"
	"lowdim/internal/compute/quality"
	"lowdim/internal/ingest"
	"lowdim/internal/samples"
)

// reference is written by testdata/reference.py.
type reference struct {
	Every      int
	DigitsTSNE quality.Scores `json:"digits_tsne"`
	Wine       []struct {
		Spec, Scale         string
		Coordinates, Shares []float64
		Scores              quality.Scores
	}
}

func loadReference(t *testing.T) (r reference) {
	t.Helper()
	text, err := os.ReadFile("testdata/reference.json")
	if err == nil {
		err = json.Unmarshal(text, &r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func analyse(t *testing.T, file []byte, choices Choices, text string) *Picture {
	t.Helper()
	spec, err := catalog.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	table, _, err := ingest.Read(ingest.File{Content: bytes.NewReader(file), Size: int64(len(file))}, nil, ingest.Options{}, ingest.DefaultLimits)
	if err != nil {
		t.Fatal(err)
	}
	prepared, err := Prepare(table, choices, math.MaxInt64)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := prepared.Run(t.Context(), pipeline.Request{Spec: spec, Budget: 1 << 30}, compute.Quietly)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func analyseSample(t *testing.T, name, scale, spec string) *Picture {
	t.Helper()
	sample, _ := samples.Find(name)
	return analyse(t, sample.CSV(), Choices{&sample.Label, Setup{Scale: scale}}, spec)
}

func geometry(s *quality.Scores) []float64 {
	return []float64{*s.Trustworthiness, *s.Continuity, s.Stress}
}

func TestExactMethodsAgreeWithScikitLearn(t *testing.T) {
	r := loadReference(t)
	for _, want := range r.Wine {
		t.Run(want.Spec+" "+want.Scale, func(t *testing.T) {
			got := analyseSample(t, "wine", want.Scale, want.Spec)
			rows, k := got.Result.Coordinates.Dims()
			kept := computetest.Mapped(mat.NewDense((rows-1)/r.Every+1, k, nil), func(i, j int, _ float64) float64 {
				return got.Result.Coordinates.At(i*r.Every, j)
			})
			computetest.WantSameAxes(t, kept, mat.NewDense(len(want.Coordinates)/k, k, want.Coordinates), 1e-6)
			if len(want.Shares) > 0 && !floats.EqualApprox(got.Result.Axes.Shares, want.Shares, 1e-7) {
				t.Errorf("the shares are %v, want %v", got.Result.Axes.Shares, want.Shares)
			}
			if !floats.EqualApprox(geometry(got.Scores), geometry(&want.Scores), 2e-5) {
				t.Errorf("the scores are %v, want %v", geometry(got.Scores), geometry(&want.Scores))
			}
		})
	}
}

func TestTSNEIsAsGoodAsScikitLearn(t *testing.T) {
	got, want := analyseSample(t, "digits", "none", "tsne").Scores, loadReference(t).DigitsTSNE
	if *got.Trustworthiness < *want.Trustworthiness-0.002 || *got.Continuity < *want.Continuity-0.002 || got.Stress > want.Stress+0.02 {
		t.Errorf("the scores are %v, want about %v", geometry(got), geometry(&want))
	}
}

func TestOnlyAKernelPartsTheCircles(t *testing.T) {
	accuracy := func(spec string) float64 { return *analyseSample(t, "circles", "none", spec).Scores.LabelAccuracy }
	if straight, bent := accuracy("pca:k=1"), accuracy("kpca:gamma=4,k=1"); straight > 0.9 || bent < 1 {
		t.Errorf("one axis of PCA scores %v, and of kernel PCA %v", straight, bent)
	}
}
