package plots

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lowdim/internal/compute"
)

func TestAxesHaveEqualScales(t *testing.T) {
	for _, size := range [][2]float64{{1, 1}, {10, 3}, {3, 10}, {9.3, 9.3}, {2e-200, 1e-200}, {1e300, 3e300}} {
		for _, o := range []Options{{}, {Standalone: true}} {
			s := planted([]float64{0, 0}, []float64{size[0], size[1]})
			d := renderSVG(t, s, "projection", o)
			last := func(class int) [2]float64 { dots := d.dotsOf(class); return dots[len(dots)-1] }
			from, to := last(0), last(1)
			across, up := (to[0]-from[0])/size[0], (from[1]-to[1])/size[1]
			if math.Abs(across/up-1) > 0.002 {
				t.Errorf("%v: a unit is %g across and %g up", size, across, up)
			}
		}
	}
}

func TestTicksStandAtTheirValues(t *testing.T) {
	d := renderSVG(t, planted([]float64{1000.001, 0}, []float64{1000.002, 0}), "projection", Options{})
	if !slices.Contains(d.words(), "value = tick × 1e-4 + 1000.001") {
		t.Fatalf("the chart says %q", d.words())
	}
	left, right := d.dotsOf(0)[0][0], d.dotsOf(1)[0][0]
	ticks := 0
	for _, text := range d.Texts {
		tick, err := strconv.ParseFloat(strings.ReplaceAll(text.Text, "−", "-"), 64)
		if err != nil || text.Anchor != "middle" {
			continue
		}
		ticks++
		box := text.box(t)
		if got, want := float64(box.Min.X+box.Max.X)/20, left+(right-left)*tick/10; math.Abs(got-want) > 0.3 {
			t.Errorf("tick %v stands at %v, want %v", tick, got, want)
		}
	}
	if ticks < 3 {
		t.Errorf("there are %d ticks", ticks)
	}
}

func TestAxisTitles(t *testing.T) {
	s := clusters(30, 3, 3)
	s.Result.Axes = compute.Axes{Prefix: "PC", Shares: []float64{0.996, 0.0004}, ShareOf: "variance"}
	words := renderSVG(t, s, "projection", Options{}).words()
	if !slices.Contains(words, "PC 1 (99.6% of variance)") || !slices.Contains(words, "PC 2 (<0.1% of variance)") {
		t.Errorf("the chart says %q", words)
	}
	s.Result.Axes = compute.Axes{Prefix: "t-SNE", Arbitrary: true}
	if words := renderSVG(t, s, "projection", Options{}).words(); !slices.Equal(words, []string{"t-SNE 1", "t-SNE 2"}) {
		t.Errorf("arbitrary axes say %q", words)
	}
}

// colorAt returns the colour, without its opacity, at a place given in points.
func colorAt(img image.Image, density int, at [2]float64) string {
	c, _ := color.NRGBAModel.Convert(img.At(int(at[0]*float64(density)), int(at[1]*float64(density)))).(color.NRGBA)
	c.A = 0xff
	return hex(c)
}

// Each row is repeated, so that its dot is solid. The few dots of the first chart say where the pixels must be.
func TestPlantedPointsHaveTheirSwatchInEveryKindOfImage(t *testing.T) {
	corners := [][]float64{{0, 0}, {4, 0}, {0, 3}, {4, 3}, {1, 2}}
	classes := []int32{0, 1, 2, 4, compute.Unlabelled}
	few, many := planted(corners...), planted(slices.Repeat(corners, 1000)...)
	few.Labels.Codes = classes
	many.Labels = &compute.Labels{Column: "kind", Classes: few.Labels.Classes, Codes: slices.Repeat(classes, 1000)}

	card, standalone := renderSVG(t, few, "projection", Options{}), renderSVG(t, few, "projection", Options{Standalone: true})
	for name, c := range map[string]struct {
		places  drawing
		img     image.Image
		density int
	}{
		"SVG":            {card, renderSVG(t, many, "projection", Options{}).raster(t), cardDensity},
		"PNG":            {card, decodePNG(t, render(t, many, "projection", Options{Format: PNG})), cardDensity},
		"standalone PNG": {standalone, decodePNG(t, render(t, many, "projection", Options{Format: PNG, Standalone: true})), standaloneDensity},
	} {
		for _, class := range classes {
			want, _ := Swatch(int(class), false)
			dots := c.places.dotsOf(int(class))
			if got := colorAt(c.img, c.density, dots[len(dots)-1]); got != want {
				t.Errorf("%s: class %d is %s, want %s", name, class, got, want)
			}
		}
	}
}

func TestOneRareRowShowsAmongThousands(t *testing.T) {
	s := clusters(50_000, 2, 1)
	s.Labels.Classes = append(s.Labels.Classes, "rare")
	s.Labels.Codes[0] = 1
	s.Result.Coordinates.SetRow(0, []float64{4, 0})
	img := renderSVG(t, s, "projection", Options{}).raster(t)
	pixels := 0
	for i := range img.Bounds().Dx() * img.Bounds().Dy() {
		if img.At(i%img.Bounds().Dx(), i/img.Bounds().Dx()) == lightTheme.classColor(1) {
			pixels++
		}
	}
	if pixels < 80 {
		t.Errorf("the rare row covers %d pixels", pixels)
	}
}

func TestLabelledRowsShowOverAnUnlabelledCrowd(t *testing.T) {
	at := renderSVG(t, planted([]float64{0, 0}), "projection", Options{}).dotsOf(0)[0]
	s := clusters(400_000, 2, 1)
	s.Result.Coordinates.Zero()
	for row := range 300_000 {
		s.Labels.Codes[row] = compute.Unlabelled
	}
	img := renderSVG(t, s, "projection", Options{}).raster(t)
	if got, want := colorAt(img, cardDensity, at), hex(lightTheme.classColor(0)); got != want {
		t.Errorf("the pile is %s, want %s", got, want)
	}
}

func TestSortedRowsAreDrawnShuffled(t *testing.T) {
	dots := renderSVG(t, clusters(1000, 2, 2), "projection", Options{}).Dots
	same := 0
	for _, d := range dots[500:] {
		if d.Href == dots[0].Href {
			same++
		}
	}
	if same < 200 || same > 300 {
		t.Errorf("one class has %d of the top 500 dots", same)
	}
}

func TestOneAxisGivesEachClassALane(t *testing.T) {
	s := clusters(101, 1, 2)
	s.Labels.Classes = append(s.Labels.Classes, "loner")
	s.Labels.Codes[0] = 2
	d := renderSVG(t, s, "projection", Options{})
	if slices.Contains(d.words(), "PC 2") {
		t.Error("there is a second axis")
	}
	floor := 0.0
	for class, name := range s.Labels.Classes {
		var ys []float64
		for _, at := range d.dotsOf(class) {
			ys = append(ys, at[1])
		}
		if len(ys) != s.Labels.Counts()[class] || slices.Min(ys) <= floor || !slices.Contains(d.words(), name) {
			t.Fatalf("%s has no lane of its own", name)
		}
		floor = slices.Max(ys)
	}
}

func TestSmallClassesShareALane(t *testing.T) {
	s := clusters(300, 1, 100)
	s.Labels.Codes[0] = 99
	d := renderSVG(t, s, "projection", Options{})
	if words := d.words(); len(d.Dots) != 300 || !slices.Contains(words, "class 99") || !slices.Contains(words, "89 others") {
		t.Errorf("%d dots, and the chart says %q", len(d.Dots), words)
	}
}

func TestDensityFollowsTheNormalCurve(t *testing.T) {
	curve := density(clusters(100_000, 1, 1).Result.Coordinates.RawMatrix().Data, span{-2, 10})
	if len(curve) < 100 {
		t.Fatalf("the curve has %d points", len(curve))
	}
	for _, p := range curve {
		if want := math.Exp(-(p.X - 4) * (p.X - 4) / 2); math.Abs(p.Y-want) > 0.03 {
			t.Errorf("density at %.2f is %.3f, want %.3f", p.X, p.Y, want)
		}
	}
}
