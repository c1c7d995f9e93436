package tsne

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"lowdim/internal/compute/parallel"
	"lowdim/internal/compute/simd"
)

const (
	earlyExaggeration = 12
	// earlyIterations gathers the clusters at the learning rate used here. The customary 250
	// keep no more neighbours, and wear away the broad arrangement of the start.
	earlyIterations = 80
	momentum        = 0.8
	// longestStep keeps a point that is flung out early from leaving the picture.
	longestStep = 5
	// regroupEvery is how many steps the tree's grouping serves before the points have moved too far for it.
	regroupEvery = 10
)

// descent minimises the divergence of the layout's affinities Q from P. Each point gathers its own
// force from the previous step's layout, so the result does not depend on the threads.
type descent struct {
	p    affinities
	tree *tree

	points, velocity, gains []simd.Point
	attraction, repulsion   []simd.Point
}

func newDescent(points []simd.Point, p affinities) *descent {
	field := func() []simd.Point { return make([]simd.Point, len(points)) }
	return &descent{
		p: p, tree: newTree(points), points: points,
		velocity: field(), gains: field(), attraction: field(), repulsion: field(),
	}
}

// run first exaggerates the attraction, which gathers the clusters, and then lets them spread.
func (d *descent) run(ctx context.Context, iterations int, progress func(done float64)) error {
	early := min(earlyIterations, iterations/3)
	for step := range iterations {
		if err := ctx.Err(); err != nil {
			return err
		}
		progress(float64(step) / float64(iterations))
		if step == 0 || step == early {
			d.rest()
		}
		if step%regroupEvery == 0 {
			d.tree.regroup()
		}
		exaggeration := 1.0
		if step < early {
			exaggeration = earlyExaggeration
		}
		d.move(exaggeration, d.measureForces())
	}
	return nil
}

// rest forgets the speeds and gains, which were learnt under other forces.
func (d *descent) rest() {
	for i := range d.points {
		d.velocity[i], d.gains[i] = simd.Point{}, simd.Point{1, 1}
	}
}

// measureForces fills in the attraction and repulsion, and returns Z, the sum of 1 / (1 + d²) over all pairs.
func (d *descent) measureForces() float64 {
	d.tree.refit()
	n := len(d.points)
	z := make([]float64, parallel.Count(n, rowsPerTask))
	parallel.RangesWith(n, rowsPerTask, func(w *walker, from, to int) {
		z[from/rowsPerTask] = w.repel(d.tree, from, to, d.repulsion)
		simd.Attract(d.attraction[from:to], d.points[from:to], d.points, d.p.starts[from:], d.p.others, d.p.weights)
	})
	return max(floats.Sum(z), 1e-12)
}

// move takes a step against the gradient, exaggeration·attraction − repulsion / Z, at the rate
// n / exaggeration (Belkina and others, 2019). A coordinate that keeps its direction gains speed (Jacobs, 1988).
func (d *descent) move(exaggeration, z float64) {
	rate := float64(len(d.points)) / exaggeration
	pull, push := float32(rate*exaggeration), float32(rate/z)
	centre := d.tree.centre() // kept at the origin, where float32 is finest
	parallel.Ranges(len(d.points), 16*rowsPerTask, func(from, to int) {
		for i := from; i < to; i++ {
			v, gain := &d.velocity[i], &d.gains[i]
			for axis := range v {
				downhill := push*d.repulsion[i][axis] - pull*d.attraction[i][axis]
				// The sign bits choose between the two, since a branch here could not be predicted.
				turned := (math.Float32bits(downhill) ^ math.Float32bits(v[axis])) >> 31
				gain[axis] = gain[axis]*[2]float32{1, 0.8}[turned] + [2]float32{0.2, 0.01}[turned]
				v[axis] = momentum*v[axis] + gain[axis]*downhill
			}
			if square := v[0]*v[0] + v[1]*v[1]; square > longestStep*longestStep {
				brake := longestStep / float32(math.Sqrt(float64(square)))
				v[0], v[1] = brake*v[0], brake*v[1]
			}
			d.points[i][0] += v[0] - centre[0]
			d.points[i][1] += v[1] - centre[1]
		}
	})
}
