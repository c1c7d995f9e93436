package neighbors

import (
	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/order"
	"lowdim/internal/compute/simd"
)

// Meter gives whole rows of the distance matrix. Its zero value is ready, and belongs to one goroutine.
type Meter struct {
	ruler     ruler
	distances linalg.Matrix[float32]
	list      shortlist
	scratch   [span]int32
}

// Rows returns the squared distances from the listed points to all points, sharp enough to tell
// each one's k nearest others apart. They are valid until the next call.
func (m *Meter) Rows(s *Space, rows []int, k int) linalg.Matrix[float32] {
	distances := m.distances.Reuse(len(rows), s.Len())
	fill := func(precise bool) {
		m.ruler.load(s, s.points, rows, precise)
		for first := 0; first < s.Len(); first += span {
			m.ruler.measure(distances.Slice(0, first, len(rows), min(span, s.Len()-first)), first)
		}
	}
	fill(false)
	for i, floor := range m.ruler.floors {
		if simd.CountBelow(distances.Row(i), floor) > k {
			fill(true)
			break
		}
	}
	return distances
}

// Smallest returns the k smallest of a row of distances, nearest first. They are valid until the next call.
func (m *Meter) Smallest(distances []float32, k int) []order.Key {
	m.list.reset(k)
	m.list.offer(distances, 0, &m.scratch)
	return m.list.best()
}
