package samples

import (
	"fmt"
	"math"
	"math/rand/v2"
)

const (
	planePoints = 400
	rollPoints  = 1500
	rollBands   = 6
	noise       = 0.05
)

// circles is a small ring inside a large one.
func circles() []byte {
	return generate("x,y,circle", planePoints, func(i int, along float64, _ *rand.Rand) ([]float64, string) {
		y, x := math.Sincos(2 * math.Pi * along)
		if i%2 == 0 {
			return []float64{x, y}, "outer"
		}
		return []float64{0.3 * x, 0.3 * y}, "inner"
	})
}

// moons is two half circles, each with one end inside the other.
func moons() []byte {
	return generate("x,y,moon", planePoints, func(i int, along float64, _ *rand.Rand) ([]float64, string) {
		y, x := math.Sincos(math.Pi * along)
		if i%2 == 0 {
			return []float64{x, y}, "upper"
		}
		return []float64{1 - x, 0.5 - y}, "lower"
	})
}

// swissRoll is a sheet wound one and a half times, in bands of equal length.
func swissRoll() []byte {
	const first, last, height = 1.5 * math.Pi, 4.5 * math.Pi, 21
	return generate("x,y,z,band", rollPoints, func(_ int, along float64, random *rand.Rand) ([]float64, string) {
		// The length of a spiral grows as the square of its angle, so this spreads the points evenly.
		angle := math.Sqrt(first*first + along*(last*last-first*first))
		z, x := math.Sincos(angle)
		return []float64{angle * x, height * random.Float64(), angle * z}, fmt.Sprint("band ", 1+int(along*rollBands))
	})
}

// generate writes n noisy points of a shape as CSV. The shape is given how far along it each point is, in [0, 1).
// Four decimals hide the last bits, in which processors' sines may differ.
func generate(header string, n int, shape func(i int, along float64, random *rand.Rand) (point []float64, class string)) []byte {
	random := rand.New(rand.NewPCG(1, 1))
	csv := []byte(header + "\n")
	for i := range n {
		point, class := shape(i, (float64(i)+0.5)/float64(n), random)
		for _, v := range point {
			csv = fmt.Appendf(csv, "%.4f,", v+noise*random.NormFloat64())
		}
		csv = fmt.Appendln(csv, class)
	}
	return csv
}
