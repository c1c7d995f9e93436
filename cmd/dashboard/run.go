package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"lowdim/internal/analysis"
	"lowdim/internal/compute/pipeline"
	"lowdim/internal/ingest"
	"lowdim/internal/table"
)

type runCommand struct {
	File      string     `arg:"" help:"A CSV, TSV or .npy file."`
	Method    specList   `required:"" placeholder:"SPEC" help:"name or name:key=value,key=value; give as many as you like. See dashboard methods."`
	Out       string     `required:"" placeholder:"DIR" help:"Where to write summary.json, and each run's coordinates and charts."`
	Label     *string    `placeholder:"COLUMN" help:"The column that holds the classes (default: the likely one; empty for none)."`
	Labels    string     `placeholder:"FILE" help:"A second table with a header and a row for each data row. A lone column is the label."`
	Scale     string     `default:"auto" enum:"${scalings}" help:"How to scale the columns: ${enum}."`
	Encoding  string     `placeholder:"NAME" help:"The encoding of text without a byte-order mark (default: UTF-8)."`
	Transpose bool       `help:"The samples are in columns."`
	Seed      uint64     `placeholder:"N" help:"Fixes every random choice (default: 0)."`
	NoScore   bool       `help:"Skip the scorecard."`
	Memory    memorySize `placeholder:"SIZE" help:"The most that one fit may need, such as 4GB (default: 3/4 of the machine's)."`
}

// Run carries on after a run that fails, so that the others' results are still written.
func (r *runCommand) Run(ctx context.Context, c console) error {
	budget, err := r.Memory.orShareOfMachine(1)
	if err != nil {
		return err
	}
	prepared, summary, err := r.prepare()
	if err != nil {
		return err
	}
	folder, err := analysis.CreateFolder(r.Out)
	if err != nil {
		return err
	}

	var failures []error
	for i, spec := range r.Method {
		progress, clearProgress := showProgress(c.errOut, spec.Method.Title)
		picture, err := prepared.Run(ctx, pipeline.Request{Spec: spec, Budget: budget, NoScore: r.NoScore}, progress)
		clearProgress()
		run := analysis.NewRun(spec, analysis.Failed)
		if err != nil {
			run.Error, failures = err.Error(), append(failures, fmt.Errorf("%s: %w", spec, err))
			if ctx.Err() != nil {
				run.State = analysis.Cancelled
			}
		} else if err := folder.WriteRun(&run, i+1, picture); err != nil {
			return err
		}
		summary.Runs = append(summary.Runs, run)
	}
	return errors.Join(folder.WriteSummary(summary), tabulate(c.out, summary), errors.Join(failures...))
}

func (r *runCommand) prepare() (*analysis.Analysis, analysis.Summary, error) {
	start := time.Now()
	t, err := r.read()
	if err != nil {
		return nil, analysis.Summary{}, err
	}
	seconds := time.Since(start).Seconds()
	label := r.Label
	if label == nil {
		label = new(t.LikelyLabel())
	}
	guessed := r.Label == nil && t.GivenLabel == ""
	prepared, err := analysis.Prepare(t, analysis.Settings{Label: *label, Scale: r.Scale, Seed: r.Seed})
	if err != nil {
		return nil, analysis.Summary{}, err
	}
	return prepared, analysis.Summary{Description: prepared.Describe(guessed), ReadSeconds: seconds}, nil
}

func (r *runCommand) read() (*table.Table, error) {
	t, err := r.readFile(r.File, ingest.Read)
	if err != nil || r.Labels == "" {
		return t, err
	}
	labels, err := r.readFile(r.Labels, ingest.ReadLabels)
	if err != nil {
		return nil, err
	}
	return t, t.Annotate(labels)
}

func (r *runCommand) readFile(path string, read func(io.Reader, int64, ingest.Options) (*table.Table, error)) (*table.Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is a folder or a pipe; name a file", path)
	}
	t, err := read(file, info.Size(), ingest.Options{Encoding: r.Encoding, Transpose: r.Transpose})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}
