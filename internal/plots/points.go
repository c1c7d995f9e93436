package plots

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"lowdim/internal/compute"
)

// dot is a marker at its place on the figure.
type dot struct {
	at    vg.Point
	class int
}

// layer is a set of dots of one size and opacity, in drawing order.
type layer struct {
	dots            []dot
	radius, opacity float64
}

// newRandom returns the same numbers for every chart, so that a picture never changes.
func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// classOf treats a table without labels as one class.
func classOf(labels *compute.Labels, row int) int {
	if labels == nil {
		return 0
	}
	return int(labels.Codes[row])
}

// points returns a plotter with a dot for each row whose x and y are finite.
// Unlabelled rows lie beneath the others, and rare classes on top.
func (f *figure) points(xs, ys []float64, labels *compute.Labels) plotterFunc {
	return func(c draw.Canvas, p *plot.Plot) {
		toX, toY := p.Transforms(&c)
		isRare := rareClasses(labels)
		common := make([]dot, 0, len(xs))
		var unlabelled, rare []dot
		for row := range xs {
			if !finite(xs[row]) || !finite(ys[row]) {
				continue
			}
			switch d := (dot{vg.Point{X: toX(xs[row]), Y: toY(ys[row])}, classOf(labels, row)}); {
			case d.class == compute.Unlabelled:
				unlabelled = append(unlabelled, d)
			case isRare[d.class]:
				rare = append(rare, d)
			default:
				common = append(common, d)
			}
		}
		halos, top := f.standOut(rare, len(xs))
		f.surface.scatter(f.newLayer(unlabelled, len(xs)), f.newLayer(common, len(xs)), halos, top)
	}
}

// standOut draws rare dots solid, and as large as they would be in a smaller table.
// While they are too few to hide the crowd, it also rings them with paper.
func (f *figure) standOut(rare []dot, crowd int) (halos, top layer) {
	const mostHalos = 200
	top = f.newLayer(rare, min(crowd, max(1000, 10*len(rare))))
	top.opacity = 1
	halos = layer{radius: 1.6 * top.radius, opacity: 0.85}
	if len(rare) <= mostHalos {
		for _, d := range rare {
			halos.dots = append(halos.dots, dot{at: d.at, class: halo})
		}
	}
	return halos, top
}

// rareClasses marks the classes with under a twentieth of an even share of the rows.
func rareClasses(labels *compute.Labels) []bool {
	if labels == nil {
		return []bool{false}
	}
	isRare := make([]bool, len(labels.Classes))
	for class, rows := range labels.Counts() {
		isRare[class] = 20*rows*len(isRare) < len(labels.Codes)
	}
	return isRare
}

// newLayer shuffles the dots, so that a table sorted by class does not bury its first classes,
// and gives them the size and opacity that suit a crowd of the given number.
func (f *figure) newLayer(dots []dot, crowd int) layer {
	newRandom().Shuffle(len(dots), func(i, j int) { dots[i], dots[j] = dots[j], dots[i] })
	n := float64(max(crowd, 1))
	radius := min(5.5, max(0.5, 21*math.Pow(n, -0.28))) * math.Sqrt(float64(f.area.Size().X/cardSide))
	if f.bare {
		radius *= 1.4
	}
	return layer{dots: dots, radius: radius, opacity: min(0.9, max(0.35, 1.15-0.12*math.Log10(n)))}
}
