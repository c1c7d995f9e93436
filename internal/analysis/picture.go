package analysis

import (
	"fmt"
	"io"
	"strings"

	"lowdim/internal/compute"
	"lowdim/internal/compute/pipeline"
	"lowdim/internal/pack"
	"lowdim/internal/plots"
)

// Picture is a finished run, with all that it takes to draw and export it without the table. It is a stored format.
type Picture struct {
	Title string `json:"title"`
	pipeline.Outcome
	Labels   *compute.Labels `json:"labels,omitempty"`
	IDs      []string        `json:"ids,omitempty"`
	Features []string        `json:"features,omitempty"`
}

// Title names a run by its method and by what was changed from the defaults.
func Title(spec compute.Spec) string {
	if changes := spec.Changes(); len(changes) > 0 {
		return fmt.Sprintf("%s (%s)", spec.Method.Title, strings.Join(changes, ", "))
	}
	return spec.Method.Title
}

// Encode writes the picture in its stored form.
func (p *Picture) Encode(w io.Writer) error {
	return pack.Write(w, p, p.Result.Coordinates, p.Result.Loadings)
}

// DecodePicture reads what Encode wrote.
func DecodePicture(r io.Reader) (*Picture, error) {
	p := &Picture{Outcome: pipeline.Outcome{Result: &compute.Result{}}}
	if err := pack.Read(r, p, &p.Result.Coordinates, &p.Result.Loadings); err != nil {
		return nil, fmt.Errorf("decode picture: %w", err)
	}
	return p, nil
}

// Draw writes one of the picture's charts.
func (p *Picture) Draw(w io.Writer, view string, options plots.Options) error {
	return plots.Render(w, p.subject(), view, options)
}

func (p *Picture) subject() plots.Subject {
	return plots.Subject{Title: p.Title, Result: p.Result, Labels: p.Labels, Features: p.Features}
}
