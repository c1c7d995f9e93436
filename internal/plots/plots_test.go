package plots

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/fault"
)

func TestViewsFollowTheParts(t *testing.T) {
	s := withFeatures(clusters(30, 2, 3), 4)
	check := func(want ...string) {
		t.Helper()
		var got []string
		for _, v := range Views(s) {
			got = append(got, v.Name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("views are %v, want %v", got, want)
		}
	}
	check("projection", "variance", "loadings")
	s.Result.Spectrum = nil
	check("projection", "loadings")
	s.Result.Loadings = nil
	check("projection")
}

func TestAltComesFromTheData(t *testing.T) {
	s := planted([]float64{5, 0}, []float64{-5, 1}, []float64{0, -1})
	s.Result.Axes.Shares, s.Result.Axes.ShareOf = []float64{0.85, 0.12}, "variance"
	s.Result.Spectrum = []float64{0.85, 0.12, 0.03}
	s.Result.Loadings = mat.NewDense(2, 2, []float64{0.1, -0.9, 0.2, 0.4})
	s.Features = []string{"light", "heavy"}
	for i, want := range []string{
		"“class 1” lies furthest left and “class 0” furthest right",
		"1 for 80%, 2 for 90%, 2 for 95%, 3 for 99%",
		"“heavy” (-0.9 and 0.4), “light” (0.1 and 0.2)",
	} {
		if alt := Views(s)[i].Alt; !strings.Contains(alt, want) {
			t.Errorf("%q lacks %q", alt, want)
		}
	}
}

func TestRenderRefusesWhatItLacks(t *testing.T) {
	for _, c := range []struct {
		view   string
		format Format
		want   fault.Kind
	}{
		{"pie", SVG, fault.NotFound},
		{"variance", SVG, fault.NotFound},
		{"projection", "gif", fault.Invalid},
	} {
		err := Render(io.Discard, clusters(9, 2, 3), c.view, Options{Format: c.format})
		if kind, _ := fault.Describe(err); kind != c.want {
			t.Errorf("%s as %s: %v is of kind %d, want %d", c.view, c.format, err, kind, c.want)
		}
	}
}

func TestSameBytesFromEveryGoroutine(t *testing.T) {
	for _, s := range []Subject{withFeatures(clusters(4000, 2, 5), 20), clusters(200, 1, 20)} {
		for _, view := range Views(s) {
			for _, format := range []Format{SVG, PNG} {
				var outs [2]bytes.Buffer
				var wg sync.WaitGroup
				for i := range outs {
					wg.Go(func() {
						if err := Render(&outs[i], s, view.Name, Options{Format: format, Standalone: true}); err != nil {
							t.Error(err)
						}
					})
				}
				wg.Wait()
				if !bytes.Equal(outs[0].Bytes(), outs[1].Bytes()) {
					t.Errorf("%s as %s differs between calls", view.Name, format)
				}
			}
		}
	}
}

// awkwardSubjects holds every shape, range and name that a chart has to survive.
func awkwardSubjects() map[string]Subject {
	subjects := map[string]Subject{}
	for name, v := range map[string][2]float64{
		"zero": {0, 0}, "constant": {1e17, 1e17}, "one ulp": {1e17, 1e17 + 16}, "narrow": {1000.001, 1000.002},
		"offset": {-1e9 - 1, -1e9 + 1}, "tiny": {-1e-200, 1e-200}, "denormal": {0, 5e-324}, "long ticks": {9e5, 9.19e5},
		"huge": {-math.MaxFloat64, math.MaxFloat64}, "largest": {math.MaxFloat64 * 0.9999, math.MaxFloat64},
		"not a number": {math.NaN(), math.NaN()}, "infinite": {math.Inf(-1), 3},
	} {
		s := planted([]float64{v[0], v[1]}, []float64{v[1], v[0]})
		s.Result.Loadings, s.Result.Spectrum = s.Result.Coordinates, v[:]
		s.Result.Axes.Shares = []float64{math.NaN()}
		subjects[name] = s
		s = planted(slices.Repeat([][]float64{{v[0]}, {v[1]}}, 5)...)
		s.Labels = nil
		subjects[name+" on one axis"] = s
	}
	for _, features := range []int{1, 4, 12, 64, 100, 2000, 196608} {
		subjects[fmt.Sprint(features, " features")] = withFeatures(clusters(20, min(2, features), 3), features)
	}
	for axes := 1; axes <= 2; axes++ {
		s := withFeatures(clusters(600, axes, 300), 300)
		for i := range s.Features {
			s.Features[i] = fmt.Sprint("</text><b>&\x00\x1b\xff\uffff\n東京", strings.Repeat("W", i), i)
		}
		s.Title, s.Result.Approximation, s.Labels.Column = s.Features[299], s.Features[298], s.Features[297]
		s.Labels.Classes = s.Features
		s.Labels.Codes[0] = compute.Unlabelled
		subjects[fmt.Sprint("names on ", axes)] = s

		s = clusters(5, axes, 1)
		s.Labels = &compute.Labels{Codes: slices.Repeat([]int32{compute.Unlabelled}, 5)}
		subjects[fmt.Sprint("no classes on ", axes)] = s
	}
	return subjects
}

func TestAwkwardSubjectsAreLaidOutCleanly(t *testing.T) {
	for name, s := range awkwardSubjects() {
		for _, view := range Views(s) {
			t.Run(name+"/"+view.Name, func(t *testing.T) {
				if !utf8.ValidString(view.Alt) || strings.ContainsAny(view.Alt, "\x00\n") {
					t.Errorf("alt is %q", view.Alt)
				}
				renderSVG(t, s, view.Name, Options{}).checkLayout(t)
				renderSVG(t, s, view.Name, Options{Standalone: true}).checkLayout(t)
				thumbnail := decodePNG(t, render(t, s, view.Name, Options{Format: PNG, Thumbnail: true}))
				if size := thumbnail.Bounds().Size(); size.X != size.Y {
					t.Errorf("the thumbnail is %v", size)
				}
			})
		}
	}
}

func TestAnyRangeIsLaidOutCleanly(t *testing.T) {
	random := newRandom()
	number := func() float64 { return random.NormFloat64() * math.Pow10(random.IntN(14)-6) }
	for range 500 {
		x, y := number(), number()
		flat := planted([]float64{x}, []float64{x + number()})
		flat.Labels = nil
		renderSVG(t, flat, "projection", Options{}).checkLayout(t)
		s := withFeatures(planted([]float64{x, y}, []float64{x + number(), y + number()}), 1+random.IntN(200))
		s.Result.Loadings.Scale(number(), s.Result.Loadings)
		for _, view := range Views(s) {
			renderSVG(t, s, view.Name, Options{}).checkLayout(t)
		}
	}
}

func TestOptions(t *testing.T) {
	s := clusters(60, 2, 3)
	s.Title, s.Result.Approximation = `<b>"A" & B</b>`, "5,000 landmarks"
	s.Labels.Codes[0] = compute.Unlabelled
	card := renderSVG(t, s, "projection", Options{}).words()
	standalone := renderSVG(t, s, "projection", Options{Standalone: true}).words()
	for _, word := range []string{s.Title, "5,000 landmarks", "kind", "class 2", "no label"} {
		if slices.Contains(card, word) || !slices.Contains(standalone, word) {
			t.Errorf("%q should be on the standalone chart alone", word)
		}
	}
	if words := renderSVG(t, s, "projection", Options{Thumbnail: true}).words(); len(words) > 0 {
		t.Errorf("the thumbnail says %q", words)
	}

	if _, _, _, alpha := decodePNG(t, render(t, s, "projection", Options{Format: PNG})).At(0, 0).RGBA(); alpha != 0 {
		t.Error("a card is not transparent")
	}
	dark := decodePNG(t, render(t, s, "projection", Options{Format: PNG, Standalone: true, Dark: true}))
	if paper, height := hex(dark.At(0, 0)), dark.Bounds().Dy(); paper != "#1a1d23" || height != 1200 {
		t.Errorf("a dark standalone chart is %s and %d high", paper, height)
	}
}

func TestLegendCountsTheClassesLeftOut(t *testing.T) {
	words := renderSVG(t, clusters(600, 2, 300), "projection", Options{Standalone: true}).words()
	if !slices.Contains(words, "class 70") || slices.Contains(words, "class 71") || !slices.Contains(words, "and 229 more classes") {
		t.Errorf("the chart says %q", words)
	}
}

func TestMissingGlyphsShowInPNG(t *testing.T) {
	titled := func(title string) []byte {
		s := clusters(9, 2, 3)
		s.Title = title
		return render(t, s, "projection", Options{Format: PNG, Standalone: true})
	}
	if got := titled("東京"); !bytes.Equal(got, titled("□□")) || bytes.Equal(got, titled("  ")) {
		t.Error("characters that the font lacks are not drawn as boxes")
	}
}

func BenchmarkRender(b *testing.B) {
	for _, rows := range []int{1797, 70_000, 1_000_000} {
		s := clusters(rows, 2, 10)
		for _, o := range []Options{{Format: SVG}, {Format: PNG, Standalone: true}} {
			b.Run(fmt.Sprint(rows, "/", o.Format), func(b *testing.B) {
				var out bytes.Buffer
				for b.Loop() {
					out.Reset()
					if err := Render(&out, s, "projection", o); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(out.Len())/1000, "kB")
			})
		}
	}
}

func BenchmarkViews(b *testing.B) {
	s := withFeatures(clusters(70_000, 2, 10), 784)
	for b.Loop() {
		Views(s)
	}
}
