package plots

import (
	"fmt"
	"math"
	"strings"

	"lowdim/internal/compute"
)

// marker is the shape of a point.
type marker int

const (
	circle marker = iota
	triangle
	square
	diamond
	plus
	wedge
	cross
	// markers shares no factor with hues, so 140 classes pass before a colour meets the same marker again.
	markers
)

func markerOf(class int) marker {
	if class == compute.Unlabelled || class == halo {
		return circle
	}
	return marker(class) % markers
}

// corner is a vertex in polar form, with the angle in degrees clockwise from the top.
type corner struct{ angle, distance float64 }

// rosettes builds each marker by repeating a few corners around its centre. The markers fit the unit
// circle and have much the same area, so that no class looks more numerous than it is.
var rosettes = [markers]struct {
	repeats int
	corners []corner
}{
	circle:   {24, []corner{{0, 0.74}}},
	triangle: {3, []corner{{0, 1}}},
	square:   {4, []corner{{45, 0.9}}},
	diamond:  {4, []corner{{0, 0.92}}},
	plus:     {4, []corner{{-18, 0.92}, {18, 0.92}, {45, 0.4}}},
	wedge:    {3, []corner{{180, 1}}},
	cross:    {4, []corner{{27, 0.92}, {63, 0.92}, {90, 0.4}}},
}

// outline returns the vertices of the marker around the origin, with y pointing down.
func (m marker) outline(radius float64) (vertices [][2]float64) {
	r := rosettes[m]
	for i := range r.repeats {
		for _, c := range r.corners {
			sin, cos := math.Sincos(2 * math.Pi * (c.angle/360 + float64(i)/float64(r.repeats)))
			vertices = append(vertices, [2]float64{radius * c.distance * sin, -radius * c.distance * cos})
		}
	}
	return vertices
}

// pathData returns the outline in the syntax of an SVG path.
func (m marker) pathData(radius float64) string {
	var vertices []string
	for _, v := range m.outline(radius) {
		vertices = append(vertices, fmt.Sprintf("%.3f %.3f", v[0], v[1]))
	}
	return "M" + strings.Join(vertices, "L") + "Z"
}
