package tsne

import (
	"math"

	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/neighbors"
	"lowdim/internal/compute/parallel"
	"lowdim/internal/compute/simd"
)

// affinities is the symmetric matrix P, which sums to 1, in the sparse form that simd.Attract reads.
// Each row is padded to whole vectors with edges of no weight.
type affinities struct {
	starts  []int
	others  []int32
	weights []float32
}

// rowsPerTask is enough rows to be worth handing to a thread.
const rowsPerTask = 256

// newAffinities returns pᵢⱼ = (p(j|i) + p(i|j)) / 2n. It overwrites the graph's distances.
func newAffinities(graph neighbors.Graph, perplexity float64) affinities {
	n := graph.Len()
	parallel.Ranges(n, rowsPerTask, func(from, to int) {
		gaps := make([]float32, graph.K)
		for i := from; i < to; i++ {
			_, squares := graph.Of(i)
			calibrate(squares, gaps, perplexity)
		}
	})

	incoming := reverse(graph)
	// Merging twice, first only to count, saves holding the rows in two forms at once.
	p := affinities{starts: make([]int, n+1)}
	eachMerged(graph, incoming, func(i int, edges []edge) {
		p.starts[i+1] = parallel.Count(len(edges), simd.Lanes) * simd.Lanes
	})
	for i := range n {
		p.starts[i+1] += p.starts[i]
	}
	p.others, p.weights = linalg.Alloc[int32](p.starts[n]), linalg.Alloc[float32](p.starts[n])
	eachMerged(graph, incoming, func(i int, edges []edge) {
		for e, edge := range edges {
			p.others[p.starts[i]+e], p.weights[p.starts[i]+e] = edge.other, edge.weight/float32(2*n)
		}
	})
	return p
}

// calibrate replaces ascending squared distances with p(j|i) ∝ exp(−β·dⱼ²), where β gives the wanted perplexity.
// The entropy falls as β rises, so Newton's method on log β, kept within a bracket, finds it.
func calibrate(row, gaps []float32, perplexity float64) {
	// Measured from the nearest and against the furthest, every row needs a β of about the same size.
	width := max(row[len(row)-1]-row[0], math.SmallestNonzeroFloat32)
	for j, square := range row {
		gaps[j] = (square - row[0]) / width
	}
	var sum float64
	low, high, logBeta := -10.0, 60.0, 2.0
	for range 60 {
		beta := math.Exp(logBeta)
		copy(row, gaps)
		simd.Exp(row, float32(-beta))
		var first, second float64 // moments of the gaps
		sum = 0
		for j, p := range row {
			if p > negligible {
				weighted := float64(p) * float64(gaps[j])
				sum, first, second = sum+float64(p), first+weighted, second+weighted*float64(gaps[j])
			}
		}
		mean := first / sum
		excess := math.Log(sum/perplexity) + beta*mean
		if math.Abs(excess) < 1e-5 || high-low < 1e-6 {
			break
		}
		if excess > 0 {
			low = logBeta
		} else {
			high = logBeta
		}
		logBeta += min(excess/(beta*beta*(second/sum-mean*mean)), 4)
		if !(low < logBeta && logBeta < high) {
			logBeta = (low + high) / 2
		}
	}
	for j, p := range row {
		row[j] = 0
		if p > negligible {
			row[j] = p / float32(sum)
		}
	}
}

// negligible affinities become zero before they can shrink into denormal numbers, which are slow.
const negligible = 1e-12

type edge struct {
	other  int32
	weight float32
}

// reverse lists, for each row, the rows that have it as a neighbour.
func reverse(graph neighbors.Graph) [][]edge {
	n := graph.Len()
	counts := make([]int, n)
	for i := range n {
		others, _ := graph.Of(i)
		for _, j := range others {
			counts[j]++
		}
	}
	incoming, store := make([][]edge, n), make([]edge, n*graph.K)
	for j, count := range counts {
		incoming[j], store = store[:0:count], store[count:]
	}
	for i := range n {
		others, weights := graph.Of(i)
		for e, j := range others {
			incoming[j] = append(incoming[j], edge{int32(i), weights[e]})
		}
	}
	return incoming
}

// eachMerged visits, in parallel, each row's outgoing and incoming edges, with those that go both ways added together.
func eachMerged(graph neighbors.Graph, incoming [][]edge, visit func(i int, edges []edge)) {
	type scratch struct {
		edges  []edge
		places []int32 // where each row last stood in edges
	}
	parallel.RangesWith(graph.Len(), rowsPerTask, func(s *scratch, from, to int) {
		if s.places == nil {
			s.places = make([]int32, graph.Len())
		}
		for i := from; i < to; i++ {
			s.edges = s.edges[:0]
			others, weights := graph.Of(i)
			for e, j := range others {
				s.edges, s.places[j] = append(s.edges, edge{j, weights[e]}), int32(e)
			}
			for _, in := range incoming[i] {
				if same := &s.edges[s.places[in.other]]; same.other == in.other {
					same.weight += in.weight
				} else {
					s.edges = append(s.edges, in)
				}
			}
			visit(i, s.edges)
		}
	})
}
