// Package pipeline takes data through preparation, a fit and the scorecard, for the server and the command line alike.
package pipeline

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/prep"
	"lowdim/internal/compute/quality"
	"lowdim/internal/fault"
)

// Revision goes up whenever preparation or scoring would give another result, so that stored results are not reused.
const Revision = 1

// Prepare fills the missing cells and scales the columns, in place, adding to the data's notes.
func Prepare(data *compute.Data, fill, scale string) error {
	scaling, err := prep.FindScaling(scale)
	if err != nil {
		return err
	}
	if err := prep.FillMissing(data, fill); err != nil {
		return err
	}
	scaling.Apply(data)
	if means, _ := linalg.Survey(data.X); !finite(means) {
		return errOverflow
	}
	return nil
}

var errOverflow = fault.New(fault.Invalid,
	"Some values are too large or too small to compute with. Change their unit, or empty the cells where an extreme number stands for a missing one.")

// Request asks for one picture of prepared data.
type Request struct {
	Spec compute.Spec
	Seed uint64
	// Budget is the most memory that the run may need, in bytes.
	Budget int64
	// NoScore skips the scorecard.
	NoScore bool
}

// Outcome is a finished run.
type Outcome struct {
	Result *compute.Result `json:"result"`
	Scores *quality.Scores `json:"scores,omitempty"`
	// Seconds runs from the prepared matrix to the final coordinates, and ScoreSeconds covers the scorecard.
	Seconds      float64 `json:"seconds"`
	ScoreSeconds float64 `json:"score_seconds"`
}

// Admit refuses a request that cannot succeed on data of this shape, before any work is done.
func (r Request) Admit(shape compute.Shape) error {
	method := r.Spec.Method
	if err := method.Accepts(shape); err != nil {
		return err
	}
	need := 8*int64(shape.Rows)*int64(shape.Features) + method.Memory(shape, r.Spec.Params) + quality.Memory(shape)
	if need > r.Budget {
		return fault.New(fault.TooLarge,
			"%s would need about %s of memory, and a run may use %s. Use fewer rows or columns or smaller settings, or raise --memory.",
			method.Title, humanize.IBytes(uint64(need)), humanize.IBytes(uint64(r.Budget)))
	}
	return nil
}

// Run fits the method to prepared data, which it leaves as it is, and scores the picture.
func (r Request) Run(ctx context.Context, data *compute.Data, progress compute.Progress) (*Outcome, error) {
	if err := r.Admit(data.Shape()); err != nil {
		return nil, err
	}
	start := time.Now()
	result, err := r.fit(ctx, data.X, data.Labels, progress)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{Result: result, Seconds: time.Since(start).Seconds()}
	if r.NoScore {
		return outcome, nil
	}

	start = time.Now()
	subject := quality.Subject{X: data.X, Coordinates: result.Coordinates, Labels: data.Labels, Seed: r.Seed}
	if r.Spec.Method.Traits.Supervised {
		subject.Refit = func(ctx context.Context, hidden []int) (*mat.Dense, error) { return r.refit(ctx, data, hidden) }
	}
	scores, notes, err := quality.Measure(ctx, subject, progress.Stage("Scoring the picture"))
	if err != nil {
		return nil, err
	}
	result.Notes = append(result.Notes, notes...)
	if _, k := result.Coordinates.Dims(); k > 2 {
		result.Notef("The picture shows the first 2 dimensions, and the scores are for all %d.", k)
	}
	outcome.Scores, outcome.ScoreSeconds = scores, time.Since(start).Seconds()
	return outcome, nil
}

func (r Request) fit(ctx context.Context, x *mat.Dense, labels *compute.Labels, progress compute.Progress) (*compute.Result, error) {
	in := compute.Input{X: x, Seed: r.Seed}
	if r.Spec.Method.Traits.Supervised {
		in.Labels = labels
	}
	result, err := r.Spec.Method.Fit(ctx, in, maps.Clone(r.Spec.Params), progress)
	if errors.Is(err, linalg.ErrNotFinite) || err == nil && !finite(result.Coordinates.RawMatrix().Data) {
		return nil, errOverflow
	}
	return result, err
}

// refit fits with some labels hidden. A supervised method places unlabelled rows without learning from them.
func (r Request) refit(ctx context.Context, data *compute.Data, hidden []int) (*mat.Dense, error) {
	labels := *data.Labels
	labels.Codes = slices.Clone(labels.Codes)
	for _, row := range hidden {
		labels.Codes[row] = compute.Unlabelled
	}
	result, err := r.fit(ctx, data.X, &labels, compute.Quietly)
	if err != nil {
		return nil, err
	}
	return result.Coordinates, nil
}

func finite(values []float64) bool {
	return floats.Count(func(v float64) bool { return !(math.Abs(v) <= math.MaxFloat64) }, values) == 0
}
