// Package analysis is what the server and the command line both do with a table: prepare it,
// run a method on it, and report the result as a summary, a CSV file and charts.
package analysis

import (
	"context"

	"github.com/dustin/go-humanize"

	"lowdim/internal/compute"
	"lowdim/internal/compute/pipeline"
	"lowdim/internal/fault"
	"lowdim/internal/table"
)

// Analysis is a table that is ready for the methods.
type Analysis struct {
	settings Settings
	data     compute.Data
}

// Prepare selects, fills and scales the features, unless they could come to more than mostCells. It uses up the table.
func Prepare(t *table.Table, choices Choices, mostCells int64) (*Analysis, error) {
	settings, err := choices.Settle(t)
	if err != nil {
		return nil, err
	}
	if int64(t.Rows)*int64(t.MostFeatures()) > mostCells {
		return nil, fault.New(fault.TooLarge, "With its text as features the table would pass the limit of %s cells. Encode fewer columns.", humanize.Comma(mostCells))
	}
	data, err := t.Select(settings.Label)
	if err != nil {
		return nil, err
	}
	if data.Labels != nil {
		settings.Label = data.Labels.Column
		if choices.Label == nil && settings.Label != t.GivenLabel {
			data.Notes = append(data.Notes, "No label was named, so the likeliest column was taken: "+table.List([]string{settings.Label})+".")
		}
	}
	if err := pipeline.Prepare(&data, settings.Fill, settings.Scale); err != nil {
		return nil, err
	}
	return &Analysis{settings, data}, nil
}

// Description tells how a table was prepared. It holds no measured value.
type Description struct {
	Settings
	Rows     int      `json:"rows"`
	Features int      `json:"features" doc:"The columns that reach the methods."`
	Classes  []Class  `json:"classes,omitempty"`
	Notes    []string `json:"notes" doc:"Each decision made in reading and preparing the table."`
}

// Class is an entry of the legend.
type Class struct {
	Name string `json:"name"`
	Rows int    `json:"rows"`
}

// Describe returns the description.
func (a *Analysis) Describe() Description {
	shape := a.data.Shape()
	d := Description{Settings: a.settings, Rows: shape.Rows, Features: shape.Features, Notes: a.data.Notes}
	if a.data.Labels != nil {
		for class, count := range a.data.Labels.Counts() {
			d.Classes = append(d.Classes, Class{a.data.Labels.Classes[class], count})
		}
	}
	return d
}

// Shape returns the size of the prepared table.
func (d Description) Shape() compute.Shape {
	return compute.Shape{Rows: d.Rows, Features: d.Features, Classes: len(d.Classes)}
}

// Run fits and scores one method, with the seed of the settings.
func (a *Analysis) Run(ctx context.Context, request pipeline.Request, progress compute.Progress) (*Picture, error) {
	request.Seed = a.settings.Seed
	outcome, err := request.Run(ctx, &a.data, progress)
	if err != nil {
		return nil, err
	}
	picture := &Picture{Title: Title(request.Spec), Outcome: *outcome, Labels: a.data.Labels, IDs: a.data.IDs}
	if outcome.Result.Loadings != nil {
		picture.Features = a.data.Features
	}
	return picture, nil
}
