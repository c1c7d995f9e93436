package neighbors

import (
	"context"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/parallel"
)

// Graph lists K neighbours for each of some rows, nearest first.
type Graph struct {
	K       int
	indexes []int32
	squares []float32
}

// Len returns the number of rows.
func (g Graph) Len() int { return len(g.indexes) / g.K }

// Of returns the neighbours of row i, and their squared distances in the unit of the Space.
func (g Graph) Of(i int) (indexes []int32, squares []float32) {
	return g.indexes[i*g.K:][:g.K], g.squares[i*g.K:][:g.K]
}

// Nearest finds the k other points that are nearest to each listed point. It needs k < Len.
func (s *Space) Nearest(ctx context.Context, rows []int, k int, progress func(done float64)) (Graph, error) {
	return search{s, s.points, rows, k, true}.run(ctx, progress)
}

// NearestTo finds the k points that are nearest to each row of queries. It needs k ≤ Len.
func (s *Space) NearestTo(ctx context.Context, queries *mat.Dense, k int) (Graph, error) {
	return search{s, queries, compute.All(queries.RawMatrix().Rows), k, false}.run(ctx, func(float64) {})
}

type search struct {
	space   *Space
	queries *mat.Dense
	rows    []int
	k       int
	// inside is set when the queries are the points themselves, each of which must not find itself.
	inside bool
}

// batch is how many queries share one pass over the points.
const batch = 96

type searcher struct {
	ruler     ruler
	distances linalg.Matrix[float32]
	lists     [batch]shortlist
	scratch   [span]int32
}

func (s search) run(ctx context.Context, progress func(done float64)) (Graph, error) {
	graph := Graph{s.k, make([]int32, len(s.rows)*s.k), linalg.Alloc[float32](len(s.rows) * s.k)}
	var settled atomic.Int64
	pending := compute.All(len(s.rows))
	for _, precise := range []bool{false, true} {
		doubtful := make([][]int, parallel.Count(len(pending), batch))
		parallel.RangesWith(len(pending), batch, func(w *searcher, from, to int) {
			if ctx.Err() != nil {
				return
			}
			doubtful[from/batch] = w.fill(graph, s, pending[from:to], precise)
			progress(float64(settled.Add(int64(to-from-len(doubtful[from/batch])))) / float64(len(s.rows)))
		})
		pending = slices.Concat(doubtful...)
	}
	return graph, ctx.Err()
}

// fill finds the neighbours for some rows of the graph, and returns those that need more precision.
func (w *searcher) fill(graph Graph, s search, places []int, precise bool) (doubtful []int) {
	rows, wanted := make([]int, len(places)), s.k
	if s.inside {
		wanted++
	}
	for i, place := range places {
		rows[i] = s.rows[place]
		w.lists[i].reset(wanted)
	}
	w.ruler.load(s.space, s.queries, rows, precise)
	for first, n := 0, s.space.Len(); first < n; first += span {
		w.ruler.measure(w.distances.Reuse(len(rows), min(span, n-first)), first)
		for i := range rows {
			w.lists[i].offer(w.distances.Row(i), first, &w.scratch)
		}
	}

	for i, place := range places {
		indexes, squares := graph.Of(place)
		found := 0
		for _, key := range w.lists[i].best() {
			if found < s.k && (!s.inside || int(key.Index()) != rows[i]) {
				indexes[found], squares[found] = key.Index(), max(key.Value(), 0)
				found++
			}
		}
		if !precise && squares[s.k-1] < w.ruler.floors[i] {
			doubtful = append(doubtful, place)
		}
	}
	return doubtful
}
