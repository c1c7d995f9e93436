package plots

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestLoadingsListTheHeaviestFirst(t *testing.T) {
	s := withFeatures(clusters(9, 3, 3), 5000)
	s.Result.Loadings.Set(0, 4999, -30)
	s.Result.Loadings.Set(1, 17, 20)
	s.Result.Loadings.Set(2, 99, 100) // on an axis that is not shown
	words := renderSVG(t, s, "loadings", Options{}).words()
	first := slices.Index(words, "column 4999")
	if first < 0 || words[first+1] != "column 17" || slices.Contains(words, "column 99") || !slices.Contains(words, "Weight (top 13 of 5,000)") {
		t.Errorf("the chart says %q", words)
	}
}

func TestLoadingBarsAreAsLongAsTheirWeights(t *testing.T) {
	s := clusters(9, 2, 3)
	s.Result.Loadings = mat.NewDense(2, 1, []float64{0.8, -0.4})
	img := decodePNG(t, render(t, s, "loadings", Options{Format: PNG, Thumbnail: true}))
	columns := map[string][]int{}
	for x := range img.Bounds().Dx() {
		for _, y := range []int{img.Bounds().Dy()/2 - 5, img.Bounds().Dy()/2 + 5} {
			columns[hex(img.At(x, y))] = append(columns[hex(img.At(x, y))], x)
		}
	}
	first, second := columns[hex(lightTheme.strong)], columns[hex(lightTheme.faint)]
	if excess := len(first) - 2*len(second); len(second) < 50 || excess < -4 || excess > 4 || first[0] < slices.Max(second) {
		t.Errorf("the bars cover columns %v and %v", first, second)
	}
}

func TestShortenKeepsBothEnds(t *testing.T) {
	for name, want := range map[string]string{
		"petal width": "petal width",
		"a\tb\xff":    "a b\ufffd",
		"the mean radius of the largest nucleus 12": "the mean ra…us 12",
	} {
		if got := shorten(name, smallType, 115); got != want {
			t.Errorf("%q became %q, want %q", name, got, want)
		}
	}
}
