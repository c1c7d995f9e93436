package quality

import (
	"context"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/computetest"
	"lowdim/internal/fault"
)

func measure(t *testing.T, s Subject) (*Scores, []string) {
	t.Helper()
	scores, notes, err := Measure(t.Context(), s, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	return scores, notes
}

func TestAScaledCopyIsPerfect(t *testing.T) {
	x := computetest.Noise(400, 2, 1)
	repeated := computetest.Mapped(x, func(i, j int, _ float64) float64 { return x.At(i%20, j) })
	for _, x := range []*mat.Dense{x, repeated} {
		s, _ := measure(t, Subject{X: x, Coordinates: computetest.Mapped(x, func(_, _ int, v float64) float64 { return -1e100 * v })})
		if *s.Trustworthiness < 0.99999 || *s.Continuity < 0.99999 || s.Stress > 1e-4 || s.LabelAccuracy != nil {
			t.Errorf("the scores are %v, %v and %v", *s.Trustworthiness, *s.Continuity, s.Stress)
		}
	}
}

func TestARandomPictureScoresChance(t *testing.T) {
	for _, rows := range []int{1000, 6000} {
		s, notes := measure(t, Subject{X: computetest.Noise(rows, 5, 1), Coordinates: computetest.Noise(rows, 2, 2), Labels: computetest.Classes(rows, 4)})
		if math.Abs(*s.Trustworthiness-0.5) > 0.02 || math.Abs(*s.Continuity-0.5) > 0.02 || math.Abs(*s.LabelAccuracy-0.25) > 0.04 {
			t.Errorf("%d rows score %v, %v and %v", rows, *s.Trustworthiness, *s.Continuity, *s.LabelAccuracy)
		}
		if sampled := rows > 5000; sampled != (len(notes) == 1) {
			t.Errorf("%d rows have the notes %q", rows, notes)
		}
	}
}

// A table sorted by class and drawn as one dot must not be credited for the order of its rows.
func TestACollapsedPictureEarnsNothing(t *testing.T) {
	labels := computetest.Classes(300, 3)
	slices.Sort(labels.Codes)
	s, _ := measure(t, Subject{X: computetest.Noise(300, 5, 1), Coordinates: mat.NewDense(300, 2, nil), Labels: labels})
	if *s.Trustworthiness > 0.6 || *s.Continuity > 0.6 || s.Stress != 1 || *s.LabelAccuracy > 0.4 {
		t.Errorf("the scores are %v, %v, %v and %v", *s.Trustworthiness, *s.Continuity, s.Stress, *s.LabelAccuracy)
	}
}

func TestASupervisedPictureIsJudgedOnHiddenRowsOnly(t *testing.T) {
	const rows = 100
	labels, timesHidden := computetest.Classes(rows, 2), make([]int, rows)
	// This method draws a row at its label, and so gets wrong exactly the odd rows that it cannot see.
	draw := func(hidden []int) *mat.Dense {
		return computetest.Mapped(mat.NewDense(rows, 1, nil), func(i, _ int, _ float64) float64 {
			if slices.Contains(hidden, i) {
				timesHidden[i]++
				return 0
			}
			return float64(labels.Codes[i])
		})
	}
	subject := Subject{X: computetest.Noise(rows, 3, 1), Coordinates: draw(nil), Labels: labels}
	subject.Refit = func(_ context.Context, hidden []int) (*mat.Dense, error) { return draw(hidden), nil }
	if s, _ := measure(t, subject); *s.LabelAccuracy != 0.5 || slices.Min(timesHidden) != 1 || slices.Max(timesHidden) != 1 {
		t.Errorf("accuracy is %v, and the rows were hidden %v times", *s.LabelAccuracy, timesHidden)
	}

	subject.Refit = func(context.Context, []int) (*mat.Dense, error) {
		return nil, fault.New(fault.Invalid, "Too few rows.")
	}
	if s, notes := measure(t, subject); s.LabelAccuracy != nil || len(notes) != 1 {
		t.Errorf("without a refit the accuracy is %v, with notes %q", s.LabelAccuracy, notes)
	}
}

func TestUnlabelledRowsNeitherVoteNorAreTested(t *testing.T) {
	in := computetest.Clusters(200, 2, 2, 20)
	for i := 20; i < 200; i++ {
		in.Labels.Codes[i] = compute.Unlabelled
	}
	if s, _ := measure(t, Subject{X: in.X, Coordinates: in.X, Labels: in.Labels}); *s.LabelAccuracy != 1 {
		t.Errorf("accuracy is %v", *s.LabelAccuracy)
	}
}

func BenchmarkMeasure(b *testing.B) {
	in := computetest.Clusters(10000, 784, 10, 1)
	subject := Subject{X: in.X, Coordinates: computetest.Noise(10000, 2, 3), Labels: in.Labels}
	for b.Loop() {
		_, _, _ = Measure(b.Context(), subject, func(float64) {})
	}
}
