package tsne

import (
	"lowdim/internal/compute/order"
	"lowdim/internal/compute/parallel"
	"lowdim/internal/compute/simd"
)

const (
	leafSize = 8
	// groupSize points share one walk of the tree, and fill the lanes of the kernel. It divides rowsPerTask.
	groupSize = 64
)

// tree is a balanced k-d tree over the layout. Its shape depends only on the number of points, so
// a step need only refit the nodes; which points share a node is chosen again now and then.
type tree struct {
	points []simd.Point
	// members lists the points so that those of any node are adjacent, and bodies holds their places.
	members []order.Key
	bodies  []simd.Body
	// nodes is in depth-first order: a node's first child follows it, and the second follows the first's subtree.
	nodes  []node
	boxes  []box   // of each node
	leaves []int32 // the nodes without children
	groups []int32 // the node of each run of groupSize members
}

type node struct {
	body simd.Body
	// clearance is the 1 + d² beyond which the node counts as one body.
	clearance float32
	next      int32 // the node after this one's subtree
	from, to  int32 // its members
}

type box struct{ low, high simd.Point }

func (b *box) cover(low, high simd.Point) {
	b.low = simd.Point{min(b.low[0], low[0]), min(b.low[1], low[1])}
	b.high = simd.Point{max(b.high[0], high[0]), max(b.high[1], high[1])}
}

func newTree(points []simd.Point) *tree {
	t := &tree{points: points, members: make([]order.Key, len(points)), bodies: make([]simd.Body, len(points))}
	for i := range points {
		t.members[i] = order.KeyOf(0, int32(i))
	}
	t.grow(0, len(points))
	t.boxes = make([]box, len(t.nodes))
	return t
}

// grow adds the subtree for some members. It splits near the middle, between whole groups or whole leaves.
func (t *tree) grow(from, to int) {
	id, count := len(t.nodes), to-from
	t.nodes = append(t.nodes, node{from: int32(from), to: int32(to)})
	if count <= groupSize && len(t.groups) == from/groupSize {
		t.groups = append(t.groups, int32(id))
	}
	if count <= leafSize {
		t.leaves = append(t.leaves, int32(id))
	} else {
		unit := leafSize
		if count > groupSize {
			unit = groupSize
		}
		middle := from + parallel.Count(count, unit)/2*unit
		t.grow(from, middle)
		t.grow(middle, to)
	}
	t.nodes[id].next = int32(len(t.nodes))
}

// regroup splits each node's members anew, across the longer side of their box.
func (t *tree) regroup() { t.split(0) }

func (t *tree) split(id int32) {
	n := t.nodes[id]
	members := t.members[n.from:n.to]
	if len(members) <= leafSize {
		return
	}
	first := t.points[members[0].Index()]
	bounds := box{first, first}
	for _, m := range members {
		bounds.cover(t.points[m.Index()], t.points[m.Index()])
	}
	axis := 0
	if bounds.high[1]-bounds.low[1] > bounds.high[0]-bounds.low[0] {
		axis = 1
	}
	for i, m := range members {
		members[i] = order.KeyOf(t.points[m.Index()][axis], m.Index())
	}
	left, right := id+1, t.nodes[id+1].next
	order.Select(members, int(t.nodes[right].from-n.from))

	if len(members) < 16*rowsPerTask {
		t.split(left)
		t.split(right)
		return
	}
	parallel.For(2, func(side int) { t.split([]int32{left, right}[side]) })
}

// refit brings each node's centre of mass and box up to date, from the leaves up.
func (t *tree) refit() {
	parallel.Ranges(len(t.leaves), 2*rowsPerTask, func(from, to int) {
		for _, id := range t.leaves[from:to] {
			t.refitLeaf(id)
		}
	})
	for id := int32(len(t.nodes)) - 1; id >= 0; id-- {
		if t.nodes[id].next == id+1 {
			continue
		}
		left, right := id+1, t.nodes[id+1].next
		a, b, bounds := t.nodes[left].body, t.nodes[right].body, t.boxes[left]
		bounds.cover(t.boxes[right].low, t.boxes[right].high)
		t.set(id, a[0]*a[2]+b[0]*b[2], a[1]*a[2]+b[1]*b[2], bounds)
	}
}

func (t *tree) refitLeaf(id int32) {
	from, to := t.nodes[id].from, t.nodes[id].to
	first := t.points[t.members[from].Index()]
	bounds := box{first, first}
	var sumX, sumY float32
	for m := from; m < to; m++ {
		p := t.points[t.members[m].Index()]
		t.bodies[m] = simd.Body{p[0], p[1], 1}
		sumX, sumY = sumX+p[0], sumY+p[1]
		bounds.cover(p, p)
	}
	t.set(id, sumX, sumY, bounds)
}

func (t *tree) set(id int32, sumX, sumY float32, bounds box) {
	n := &t.nodes[id]
	mass := float32(n.to - n.from)
	width, height := bounds.high[0]-bounds.low[0], bounds.high[1]-bounds.low[1]
	n.body, n.clearance, t.boxes[id] = simd.Body{sumX / mass, sumY / mass, mass}, (width*width+height*height)/(angle*angle), bounds
}

// centre returns the mean of all the points.
func (t *tree) centre() simd.Point { return simd.Point(t.nodes[0].body[:2]) }
