package tsne

import (
	"math"

	"lowdim/internal/compute/simd"
)

const (
	// angle is the largest ratio of a node's diagonal to its distance at which it counts as one body (Barnes and
	// Hut, 1986). The distance is √(1 + d²), the scale on which the force changes, to the nearest edge of a whole group.
	angle = 0.6
	// exactUpTo is the number of points up to which summing every pair is as quick as walking the tree.
	exactUpTo = 512
)

// walker sums the repulsion on groups of points. It belongs to one goroutine.
type walker struct {
	bodies          []simd.Body
	x, y, fx, fy, z [groupSize]float32
}

// repel sets the force on the tree's members from ≤ m < to, and returns their part of Z.
func (w *walker) repel(t *tree, from, to int, forces []simd.Point) (z float64) {
	for first := from; first < to; first += groupSize {
		group := t.bodies[first:min(to, first+groupSize)]
		for i, body := range group {
			w.x[i], w.y[i] = body[0], body[1]
		}
		bodies := t.bodies
		if len(bodies) > exactUpTo {
			bodies = w.walk(t, t.boxes[t.groups[first/groupSize]])
		}
		simd.Repel(w.fx[:], w.fy[:], w.z[:], w.x[:], w.y[:], bodies)
		for i := range group {
			forces[t.members[first+i].Index()] = simd.Point{w.fx[i], w.fy[i]}
			z += float64(w.z[i] - ownTerm)
		}
	}
	return z
}

// ownTerm is what a point adds to its own z: 1, as the kernel rounds it.
var ownTerm = func() float32 {
	var w walker
	simd.Repel(w.fx[:], w.fy[:], w.z[:], w.x[:], w.y[:], []simd.Body{{0, 0, 1}})
	return w.z[0]
}()

// walk lists the bodies that stand for the whole layout as seen from within a box: distant nodes, and near points.
func (w *walker) walk(t *tree, from box) []simd.Body {
	bodies := w.bodies[:0]
	x, y := (from.low[0]+from.high[0])/2, (from.low[1]+from.high[1])/2
	reachX, reachY := from.high[0]-x, from.high[1]-y
	for id := int32(0); int(id) < len(t.nodes); {
		n := &t.nodes[id]
		dx, dy := beyond(n.body[0]-x, reachX), beyond(n.body[1]-y, reachY)
		switch {
		case 1+dx*dx+dy*dy > n.clearance:
			bodies, id = append(bodies, n.body), n.next
		case n.next == id+1:
			bodies, id = append(bodies, t.bodies[n.from:n.to]...), n.next
		default:
			id++
		}
	}
	w.bodies = bodies
	return bodies
}

// beyond returns max(|offset| − reach, 0), without a branch.
func beyond(offset, reach float32) float32 {
	gap := abs(offset) - reach
	return (gap + abs(gap)) / 2
}

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
