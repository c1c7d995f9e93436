package quality

import (
	"context"
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute/neighbors"
	"lowdim/internal/compute/parallel"
	"lowdim/internal/compute/simd"
)

// neighbourhood is the k of trustworthiness and continuity. Their scale holds only for k < n / 2.
func neighbourhood(rows int) int { return min(10, (rows-1)/2) }

// batchSize is how many rows of distances a thread holds at a time.
func batchSize(rows int) int { return max(8, min(96, (4<<20)/rows)/8*8) }

// tally sums what the scores are made of. H is a distance in the table and L in the picture.
type tally struct {
	intrusions, extrusions int
	hh, ll, hl             float64
}

func (t *tally) add(u tally) {
	t.intrusions, t.extrusions = t.intrusions+u.intrusions, t.extrusions+u.extrusions
	t.hh, t.ll, t.hl = t.hh+u.hh, t.ll+u.ll, t.hl+u.hl
}

// measureGeometry takes each sampled row's distances to all rows once, in the table and in the picture.
func measureGeometry(ctx context.Context, x, coordinates *mat.Dense, sample []int, progress func(float64)) (*Scores, error) {
	table, picture := neighbors.NewSpace(x), neighbors.NewSpace(coordinates)
	n := table.Len()
	k, batch := neighbourhood(n), batchSize(n)

	tallies := make([]tally, parallel.Count(len(sample), batch))
	var done atomic.Int64
	parallel.RangesWith(len(sample), batch, func(meters *[2]neighbors.Meter, from, to int) {
		if ctx.Err() != nil {
			return
		}
		rows := sample[from:to]
		high, low := meters[0].Rows(table, rows, k), meters[1].Rows(picture, rows, k)
		for i, row := range rows {
			tallies[from/batch].add(compareRow(&meters[0], high.Row(i), low.Row(i), row, k))
		}
		progress(float64(done.Add(int64(len(rows)))) / float64(len(sample)))
	})

	var total tally
	for _, t := range tallies {
		total.add(t)
	}
	scores := &Scores{Stress: 1}
	if total.ll > 0 && total.hh > 0 {
		scores.Stress = math.Sqrt(max(0, 1-total.hl*total.hl/(total.hh*total.ll)))
	}
	if k > 0 {
		worst := float64(len(sample)*k*(2*n-3*k-1)) / 2
		scores.Trustworthiness = new(1 - float64(total.intrusions)/worst)
		scores.Continuity = new(1 - float64(total.extrusions)/worst)
	}
	return scores, ctx.Err()
}

// compareRow takes the squared distances from one row to all rows, itself among them.
func compareRow(meter *neighbors.Meter, high, low []float32, self, k int) tally {
	var t tally
	high[self], low[self] = 0, 0
	t.hh, t.ll, t.hl = simd.RootProducts(high, low)
	if k > 0 {
		high[self], low[self] = math.MaxFloat32, math.MaxFloat32
		t.intrusions, t.extrusions = penalty(meter, low, high, k), penalty(meter, high, low, k)
	}
	return t
}

// penalty sums how far beyond the first k, by the distances in judge, the k nearest by the distances in claim rank.
func penalty(meter *neighbors.Meter, claim, judge []float32, k int) (sum int) {
	for _, neighbour := range meter.Smallest(claim, k) {
		j := neighbour.Index()
		// Of rows at the same distance the earlier ranks first, as it does in Smallest.
		rank := 1 + simd.CountBelow(judge[:j], math.Nextafter32(judge[j], math.MaxFloat32)) + simd.CountBelow(judge[j:], judge[j])
		sum += max(0, rank-k)
	}
	return sum
}
