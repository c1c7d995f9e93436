// Package quality scores how well a picture stands for its table.
package quality

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/neighbors"
)

// Scores is the scorecard. A score that cannot be measured is absent.
type Scores struct {
	// Trustworthiness is 1 when the neighbours in the picture are neighbours in the table (Venna and Kaski, 2001).
	Trustworthiness *float64 `json:"trustworthiness,omitempty"`
	// Continuity is 1 when the neighbours in the table are neighbours in the picture.
	Continuity *float64 `json:"continuity,omitempty"`
	// Stress is 0 when all distances are kept, up to one common scale (Kruskal, 1964).
	Stress float64 `json:"stress"`
	// LabelAccuracy is the share of unseen rows whose label a vote of their neighbours in the picture gets right.
	LabelAccuracy *float64 `json:"label_accuracy,omitempty"`
}

// Subject is a picture and what it was made from.
type Subject struct {
	X, Coordinates *mat.Dense
	// Labels may be nil.
	Labels *compute.Labels
	// Refit is set when the method learnt from the labels. It fits the method again with
	// some of them hidden, and returns the coordinates of all rows.
	Refit func(ctx context.Context, hidden []int) (*mat.Dense, error)
	Seed  uint64
}

// sampleSize is how many rows are scored. Each is still compared with every other row, so the scores
// are unbiased; their standard error is about 0.001 for neighbours and 0.01 for labels.
func sampleSize(rows int) int { return min(rows, max(2000, min(5000, 50e6/rows))) }

// Memory estimates the bytes that Measure needs, apart from any Refit.
func Memory(s compute.Shape) int64 {
	return neighbors.Memory(s.Rows, s.Features) + int64(s.Rows)*int64(16*batchSize(s.Rows)+100)
}

// Measure returns the scorecard, and notes on how it was made.
func Measure(ctx context.Context, s Subject, progress func(done float64)) (*Scores, []string, error) {
	rows, _ := s.X.Dims()
	sample := compute.Sample(s.Seed, rows, sampleSize(rows))
	var notes []string
	if len(sample) < rows {
		notes = append(notes, fmt.Sprintf("Scores are from a random sample of about %s rows, each compared with all the others.",
			humanize.Comma(int64(len(sample)))))
	}
	scores, err := measureGeometry(ctx, s.X, s.Coordinates, sample, progress)
	if err != nil || s.Labels == nil {
		return scores, notes, err
	}
	accuracy, note, err := measureLabels(ctx, s, len(sample))
	scores.LabelAccuracy = accuracy
	if note != "" {
		notes = append(notes, note)
	}
	return scores, notes, err
}
