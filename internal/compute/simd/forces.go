package simd

type (
	// Point is a place in a layout, or a force on one: x and y.
	Point = [2]float32
	// Body stands for some points: the x and y of their centre, and their number.
	Body = [3]float32
)

// Repel sums over the bodies, for each target (x, y), with d = target − body and q = 1 / (1 + |d|²):
//
//	z = Σ mass·q      (fx, fy) = Σ mass·q²·d
//
// The number of targets is a multiple of Lanes. Each q is good to 12 bits.
func Repel(fx, fy, z, x, y []float32, bodies []Body) {
	n := whole32(len(x))
	active.repel(fx[:n], fy[:n], z[:n], x[:n], y[:n], bodies)
}

func repel(fx, fy, z, x, y []float32, bodies []Body) {
	for i := range x {
		var sumX, sumY, sumZ float32
		for b := range bodies {
			body := &bodies[b]
			dx, dy := x[i]-body[0], y[i]-body[1]
			q := 1 / (1 + dx*dx + dy*dy)
			weighted := body[2] * q
			sumZ += weighted
			sumX += weighted * q * dx
			sumY += weighted * q * dy
		}
		fx[i], fy[i], z[i] = sumX, sumY, sumZ
	}
}

// Attract sums over the edges starts[i] ≤ e < starts[i+1] of each point own[i], with d = own[i] − points[others[e]]:
//
//	forces[i] = Σ weights[e]·d / (1 + |d|²)
//
// Each start is a multiple of Lanes, and others holds valid indexes, which is not checked.
// Each quotient is good to 12 bits.
func Attract(forces, own, points []Point, starts []int, others []int32, weights []float32) {
	n := len(forces)
	active.attract(forces, own[:n], points, starts, others[:starts[n]], weights[:starts[n]])
}

func attract(forces, own, points []Point, starts []int, others []int32, weights []float32) {
	for i := range forces {
		var fx, fy float32
		for e := starts[i]; e < starts[i+1]; e++ {
			other := &points[others[e]]
			dx, dy := own[i][0]-other[0], own[i][1]-other[1]
			pull := weights[e] / (1 + dx*dx + dy*dy)
			fx += pull * dx
			fy += pull * dy
		}
		forces[i] = Point{fx, fy}
	}
}
