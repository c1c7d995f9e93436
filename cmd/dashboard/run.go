package main

import (
	"context"
	"errors"
	"fmt"

	"lowdim/internal/analysis"
	"lowdim/internal/compute/pipeline"
)

type runCommand struct {
	Method  specList   `required:"" placeholder:"SPEC" help:"name or name:key=value,key=value; give as many as you like. See dashboard methods."`
	Out     string     `required:"" placeholder:"DIR" help:"Where to write summary.json, and each run's coordinates and charts."`
	Seed    uint64     `placeholder:"N" help:"Fixes every random choice (default: 0)."`
	NoScore bool       `help:"Skip the scorecard."`
	Memory  memorySize `placeholder:"SIZE" help:"The most that one fit may need, such as 4GB (default: 3/4 of the machine's)."`
	Data    dataFlags  `embed:""`
}

// Run carries on after a run that fails, so that the others' results are still written.
func (r *runCommand) Run(ctx context.Context, c console) error {
	budget, err := r.Memory.orShareOfMachine(1)
	if err != nil {
		return err
	}
	prepared, summary, err := r.Data.prepare(r.Seed)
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
