package plots

import (
	"image/color"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"lowdim/internal/compute"
)

type matrix [3][3]float64

func (m matrix) times(v [3]float64) (product [3]float64) {
	for i := range m {
		product[i] = floats.Dot(m[i][:], v[:])
	}
	return product
}

// visions simulates each dichromacy on linear RGB, after Machado, Oliveira and Fernandes.
var visions = map[string]matrix{
	"full colour":  {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":   {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
	"deuteranopia": {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
	"tritanopia":   {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
}

// oklab returns a colour as it is seen, in a space where a distance of 0.02 can just be noticed.
func oklab(c color.NRGBA, vision matrix) []float64 {
	v := [3]float64{float64(c.R), float64(c.G), float64(c.B)}
	for i := range v {
		v[i] = math.Pow((v[i]/255+0.055)/1.055, 2.4)
	}
	v = vision.times(v)
	for i := range v {
		v[i] = min(1, max(0, v[i]))
	}
	v = matrix{{0.4122, 0.5363, 0.0514}, {0.2119, 0.6807, 0.1074}, {0.0883, 0.2817, 0.6300}}.times(v)
	for i := range v {
		v[i] = math.Cbrt(v[i])
	}
	v = matrix{{0.2105, 0.7936, -0.0041}, {1.9780, -2.4286, 0.4506}, {0.0259, 0.7828, -0.8087}}.times(v)
	return v[:]
}

func TestPaletteSurvivesColourBlindness(t *testing.T) {
	for _, theme := range []*theme{&lightTheme, &darkTheme} {
		for name, vision := range visions {
			apart := func(a, b int) float64 {
				return floats.Distance(oklab(theme.classColor(a), vision), oklab(theme.classColor(b), vision), 2)
			}
			for a := compute.Unlabelled; a < hues; a++ {
				if d := apart(a, halo); d < 0.15 {
					t.Errorf("%s: class %d is %.3f from the paper", name, a, d)
				}
				for b := a + 1; b < hues; b++ {
					byColourAlone := markerOf(a) == markerOf(b) || (a >= 0 && b < 10)
					if d := apart(a, b); byColourAlone && d < 0.08 {
						t.Errorf("%s: classes %d and %d are %.3f apart", name, a, b, d)
					}
				}
			}
		}
	}
}

func TestSwatchesDifferFor140Classes(t *testing.T) {
	seen := map[[2]string]int{}
	for class := compute.Unlabelled; class < 140; class++ {
		fill, path := Swatch(class, true)
		if other, taken := seen[[2]string{fill, path}]; taken {
			t.Errorf("classes %d and %d look the same", other, class)
		}
		seen[[2]string{fill, path}] = class
	}
}
