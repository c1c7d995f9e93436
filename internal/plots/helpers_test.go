package plots

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"

	"lowdim/internal/compute"
)

// planted returns a subject with the given rows of coordinates, each in a class of its own.
func planted(rows ...[]float64) Subject {
	z := mat.NewDense(len(rows), len(rows[0]), nil)
	labels := &compute.Labels{Column: "kind"}
	for i, row := range rows {
		z.SetRow(i, row)
		labels.Classes = append(labels.Classes, fmt.Sprint("class ", i))
		labels.Codes = append(labels.Codes, int32(i))
	}
	return Subject{Title: "PCA", Result: &compute.Result{Coordinates: z, Axes: compute.Axes{Prefix: "PC"}}, Labels: labels}
}

// clusters returns overlapping Gaussian classes around a circle, sorted by class.
func clusters(rows, axes, classes int) Subject {
	random := newRandom()
	z := mat.NewDense(rows, axes, nil)
	labels := &compute.Labels{Column: "kind", Codes: make([]int32, rows)}
	for class := range classes {
		labels.Classes = append(labels.Classes, fmt.Sprint("class ", class))
	}
	for row := range rows {
		class := row * classes / rows
		labels.Codes[row] = int32(class)
		for axis := range axes {
			turn := float64(class)/float64(classes) + float64(axis)/4
			z.Set(row, axis, 4*math.Cos(2*math.Pi*turn)+random.NormFloat64())
		}
	}
	return Subject{Title: "PCA", Result: &compute.Result{Coordinates: z, Axes: compute.Axes{Prefix: "PC"}}, Labels: labels}
}

// withFeatures adds a falling spectrum and random loadings.
func withFeatures(s Subject, features int) Subject {
	random := newRandom()
	_, axes := s.Result.Coordinates.Dims()
	s.Result.Loadings = mat.NewDense(axes, features, nil)
	for j := range features {
		s.Features = append(s.Features, fmt.Sprint("column ", j))
		s.Result.Spectrum = append(s.Result.Spectrum, (1+1/float64(features))/float64((j+1)*(j+2)))
		for axis := range axes {
			s.Result.Loadings.Set(axis, j, random.NormFloat64())
		}
	}
	return s
}

func render(t *testing.T, s Subject, view string, o Options) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := Render(&out, s, view, o); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func decodePNG(t *testing.T, file []byte) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// drawing is what the tests read back from an SVG.
type drawing struct {
	ViewBox string    `xml:"viewBox,attr"`
	Texts   []svgText `xml:"g>text"`
	Symbols []struct {
		ID   string `xml:"id,attr"`
		Fill string `xml:"fill,attr"`
	} `xml:"g>defs>path"`
	Dots []struct {
		Href string  `xml:"href,attr"`
		X    float64 `xml:"x,attr"`
		Y    float64 `xml:"y,attr"`
	} `xml:"g>use"`
	Image struct {
		Href string `xml:"href,attr"`
	} `xml:"g>image"`
}

type svgText struct {
	Text      string  `xml:",chardata"`
	Transform string  `xml:"transform,attr"`
	Y         float64 `xml:"y,attr"`
	Anchor    string  `xml:"text-anchor,attr"`
	Size      float64 `xml:"font-size,attr"`
}

func renderSVG(t *testing.T, s Subject, view string, o Options) drawing {
	t.Helper()
	o.Format = SVG
	file := render(t, s, view, o)
	var d drawing
	if err := xml.Unmarshal(file, &d); err != nil {
		t.Fatal(err)
	}
	// Base64 spells these words by chance.
	if markup := strings.Replace(string(file), d.Image.Href, "", 1); strings.Contains(markup, "NaN") || strings.Contains(markup, "Inf") {
		t.Error("the SVG holds a number that is not finite")
	}
	return d
}

func (d drawing) words() (words []string) {
	for _, text := range d.Texts {
		words = append(words, text.Text)
	}
	return words
}

// dotsOf returns the places of the dots that have the colour of a class in the light theme.
func (d drawing) dotsOf(class int) (places [][2]float64) {
	want, _ := Swatch(class, false)
	fills := map[string]string{}
	for _, symbol := range d.Symbols {
		fills["#"+symbol.ID] = symbol.Fill
	}
	for _, dot := range d.Dots {
		if fills[dot.Href] == want {
			places = append(places, [2]float64{dot.X, dot.Y})
		}
	}
	return places
}

func (d drawing) raster(t *testing.T) image.Image {
	t.Helper()
	file, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(d.Image.Href, "data:image/png;base64,"))
	if err != nil {
		t.Fatal(err)
	}
	return decodePNG(t, file)
}

// box returns the bounds of the text's ink, in tenths of a point.
func (s svgText) box(t *testing.T) image.Rectangle {
	t.Helper()
	var x, y, angle float64
	if _, err := fmt.Sscanf(s.Transform, "translate(%f %f) rotate(%f)", &x, &y, &angle); err != nil {
		t.Fatal(err)
	}
	width := float64(textWidth(s.Text, vg.Length(s.Size)))
	left := -width * map[string]float64{"middle": 0.5, "end": 1}[s.Anchor]
	x0, y0, x1, y1 := left, s.Y-0.75*s.Size, left+width, s.Y+0.2*s.Size
	if angle != 0 {
		x0, y0, x1, y1 = y0, -x0, y1, -x1
	}
	return image.Rect(int(10*(x+x0)), int(10*(y+y0)), int(10*(x+x1)), int(10*(y+y1)))
}

// checkLayout fails if text is clipped or overlaps other text, or if a dot lies outside the figure.
func (d drawing) checkLayout(t *testing.T) {
	t.Helper()
	var width, height int
	if _, err := fmt.Sscanf(d.ViewBox, "0 0 %d %d", &width, &height); err != nil {
		t.Fatal(err)
	}
	page := image.Rect(0, 0, 10*width, 10*height)
	var boxes []image.Rectangle
	for _, text := range d.Texts {
		box := text.box(t)
		if !box.In(page) {
			t.Errorf("%q is clipped", text.Text)
		}
		for i, other := range boxes {
			if box.Overlaps(other) {
				t.Errorf("%q overlaps %q", text.Text, d.Texts[i].Text)
			}
		}
		boxes = append(boxes, box)
	}
	for _, dot := range d.Dots {
		if !image.Pt(int(10*dot.X), int(10*dot.Y)).In(page.Inset(50)) {
			t.Errorf("a dot lies at %v, %v", dot.X, dot.Y)
		}
	}
}
