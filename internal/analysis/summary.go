package analysis

import (
	"lowdim/internal/compute"
	"lowdim/internal/compute/quality"
	"lowdim/internal/plots"
)

// State is where a run stands.
type State string

// The states.
const (
	Queued    State = "queued"
	Running   State = "running"
	Done      State = "done"
	Failed    State = "failed"
	Cancelled State = "cancelled"
)

// Pending reports whether the state will change by itself.
func (s State) Pending() bool { return s == Queued || s == Running }

// Summary is summary.json, and the API's view of a comparison.
type Summary struct {
	Description
	ReadSeconds float64 `json:"read_seconds" doc:"From the file to typed columns."`
	Runs        []Run   `json:"runs"`
}

// Run is one method's entry in a Summary.
type Run struct {
	ID       string  `json:"id,omitempty"`
	Method   string  `json:"method"`
	Spec     string  `json:"spec" doc:"What was asked for, in its shortest form."`
	State    State   `json:"state" enum:"queued,running,done,failed,cancelled"`
	Stage    string  `json:"stage,omitempty" doc:"What a running fit is doing."`
	Progress float64 `json:"progress,omitempty" doc:"How much of that stage is done, from 0 to 1."`
	Error    string  `json:"error,omitempty" doc:"Why the run failed, and what to change."`
	Digest
	Embedding string            `json:"embedding,omitempty" doc:"Where the coordinates are, as CSV."`
	Chart     string            `json:"chart,omitempty" doc:"Where the projection is, as PNG."`
	Charts    map[string]string `json:"charts,omitempty" doc:"Where each view is, as PNG."`
}

// Digest is the part of a Picture that is small enough to list. It is a stored format.
type Digest struct {
	Params        compute.Params  `json:"params" doc:"The values used, or until the run is done those asked for."`
	Seconds       float64         `json:"seconds,omitempty" doc:"From the prepared matrix to the final coordinates."`
	ScoreSeconds  float64         `json:"score_seconds,omitempty"`
	Shares        []float64       `json:"explained_variance_ratio,omitempty"`
	Scores        *quality.Scores `json:"scores,omitempty"`
	Approximation string          `json:"approximation,omitempty" doc:"Set when the result is not exact."`
	Notes         []string        `json:"notes,omitempty"`
	Views         []plots.View    `json:"views,omitempty"`
}

// Digest returns the picture's digest.
func (p *Picture) Digest() Digest {
	return Digest{
		Params: p.Result.Params, Seconds: p.Seconds, ScoreSeconds: p.ScoreSeconds, Shares: p.Result.Axes.Shares,
		Scores: p.Scores, Approximation: p.Result.Approximation, Notes: p.Result.Notes, Views: plots.Views(p.subject()),
	}
}

// NewRun returns the entry of a run that has no result.
func NewRun(spec compute.Spec, state State) Run {
	return Run{Method: spec.Method.Name, Spec: spec.String(), State: state, Digest: Digest{Params: spec.Params}}
}

// Finish gives the run its result, the place of its coordinates, and the place of each chart by view.
func (r *Run) Finish(digest Digest, embedding string, chart func(view string) string) {
	r.State, r.Digest, r.Embedding, r.Charts = Done, digest, embedding, map[string]string{}
	for _, view := range digest.Views {
		r.Charts[view.Name] = chart(view.Name)
	}
	r.Chart = r.Charts[digest.Views[0].Name]
}
