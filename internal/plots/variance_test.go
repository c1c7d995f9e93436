package plots

import (
	"slices"
	"strings"
	"testing"
)

func TestMarksNameTheFewestComponents(t *testing.T) {
	for _, c := range []struct {
		spectrum []float64
		want     []string
	}{
		{[]float64{1}, []string{"80% k = 1", "90% k = 1", "95% k = 1", "99% k = 1"}},
		{[]float64{0.73, 0.229, 0.036, 0.005}, []string{"80% k = 2", "90% k = 2", "95% k = 2", "99% k = 3"}},
		{slices.Repeat([]float64{0.0005}, 2000), []string{"80% k = 1,600", "90% k = 1,800", "95% k = 1,900", "99% k = 1,980"}},
		{[]float64{0.6, 0.25, 0.04}, []string{"80% k = 2"}},
		{[]float64{0.02, 0.01}, nil},
	} {
		s := clusters(9, 2, 3)
		s.Result.Spectrum = c.spectrum
		d := renderSVG(t, s, "variance", Options{})
		d.checkLayout(t)
		var got []string
		for i, word := range d.words() {
			if strings.HasPrefix(word, "k = ") {
				got = append(got, d.Texts[i+1].Text+" "+word)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("marks are %q, want %q", got, c.want)
		}
	}
}

func TestKeptBarsEndAtTheLastAxis(t *testing.T) {
	for _, c := range [][2]int{{2, 64}, {4, 4}, {333, 2000}} {
		s := newSpectrum(withFeatures(clusters(3, c[0], 1), c[1]).Result)
		kept, _, line := s.shapes()
		k := float64(c[0])
		if edge := kept[len(kept)-1][1].X; edge <= s.x(k) || edge > s.x(k+0.5) {
			t.Errorf("%v: the kept bars end at %v", c, edge)
		}
		if end := line[len(line)-1]; end.X != s.x(float64(c[1])) || end.Y < 99.999 {
			t.Errorf("%v: the line ends at %v", c, end)
		}
	}
}
