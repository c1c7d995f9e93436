package session

import (
	"context"
	"slices"
	"strings"

	"lowdim/internal/analysis"
	"lowdim/internal/store"
	"lowdim/internal/table"
)

// WindowSize is the most columns that one inspection profiles.
const WindowSize = 40

// Window picks some columns: of those whose names contain Search, WindowSize from Offset on.
type Window struct {
	Search string `query:"search" doc:"Keep the columns whose names contain this, in any letter case."`
	Offset int    `query:"offset" minimum:"0" doc:"Skip this many of them."`
}

// Inspection is a dataset under its choices.
type Inspection struct {
	store.Dataset
	// Matches counts the columns that the search found, and Profiles shows those in the window.
	Matches  int
	Profiles []table.Profile
	// Description is of the prepared table. If there is an Obstacle to that, it has only the settings and the notes on reading.
	Description analysis.Description
	Obstacle    error
}

// Inspect looks into one of the visitor's datasets.
func (s Session) Inspect(ctx context.Context, id string, window Window) (Inspection, error) {
	dataset, err := s.Dataset(ctx, id)
	if err != nil {
		return Inspection{}, err
	}
	found := Inspection{Dataset: dataset}
	err = s.withTable(ctx, dataset.Source, func(t *table.Table) error {
		found.Description.Notes = t.Notes
		found.Description.Settings, _ = dataset.Choices.Settle(t) // Prepare meets the same error
		search := strings.ToLower(strings.TrimSpace(window.Search))
		columns := slices.DeleteFunc(slices.Clone(t.Columns), func(c table.Column) bool { return !strings.Contains(strings.ToLower(c.Name), search) })
		found.Matches = len(columns)
		columns = columns[min(max(window.Offset, 0), len(columns)):]
		found.Profiles = t.Profiles(columns[:min(len(columns), WindowSize)])

		var prepared *analysis.Analysis
		if prepared, found.Obstacle = analysis.Prepare(t, dataset.Choices, s.Limits.Cells); found.Obstacle == nil {
			found.Description = prepared.Describe()
		}
		return nil
	})
	return found, err
}
