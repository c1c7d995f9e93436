package neighbors

import (
	"math"
	"slices"

	"lowdim/internal/compute/order"
	"lowdim/internal/compute/simd"
)

// shortlist keeps the k smallest of the distances that it is shown. It lets candidates pile up and
// then drops the worse half at once, which is several times cheaper than a heap.
type shortlist struct {
	k     int
	limit float32 // nothing at or above this can be among the k
	keys  []order.Key
}

// reset empties the list.
func (s *shortlist) reset(k int) {
	s.k, s.limit, s.keys = k, float32(math.Inf(1)), s.keys[:0]
}

// offer shows it the distances to the points first, first + 1, and so on.
func (s *shortlist) offer(distances []float32, first int, scratch *[span]int32) {
	for len(distances) > 0 {
		// While the limit is loose, short steps let it tighten before much is collected under it.
		step := min(len(distances), span, 64*(1+(first+2*s.k)/64))
		for _, j := range simd.CollectBelow(scratch[:], distances[:step], s.limit) {
			s.keys = append(s.keys, order.KeyOf(distances[j], int32(first)+j))
		}
		if len(s.keys) >= 2*s.k {
			s.trim()
		}
		distances, first = distances[step:], first+step
	}
}

func (s *shortlist) trim() {
	order.Select(s.keys, s.k-1)
	s.keys, s.limit = s.keys[:s.k], s.keys[s.k-1].Value()
}

// best returns the k smallest, nearest first. It must have been shown at least k.
func (s *shortlist) best() []order.Key {
	s.trim()
	slices.Sort(s.keys)
	return s.keys
}
