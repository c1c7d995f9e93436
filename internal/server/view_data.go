package server

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"lowdim/internal/compute/prep"
	"lowdim/internal/fault"
	"lowdim/internal/session"
	"lowdim/internal/table"
	"lowdim/web/templates"
)

func dataView(found session.Inspection, window session.Window, problem string) templates.Data {
	d, outline := found.Description, found.Source.Outline
	url := dataPage + found.ID
	view := templates.Data{
		URL: url, Query: windowQuery(window), Name: found.Name, Problem: problem, Search: window.Search,
		Facts:   fmt.Sprintf("%s · %s · %s", outline.Reading.Format, counted(outline.Rows, "row"), counted(outline.Columns, "column")),
		Reading: readingView(outline.Options, &outline.Reading), LooksTransposed: outline.Reading.LooksTransposed && !outline.Options.Transpose,
		Labels: labelOptions(d.Label, outline), Scalings: scalingOptions(d.Scale), Fills: selecting(d.Fill, titledOptions(prep.Fills)),
		OneHot: d.OneHot, HasLabelsFile: found.LabelsKey != "",
		Classes: legendView(d), Notes: d.Notes,
	}
	if found.Obstacle != nil {
		_, view.Obstacle = fault.Describe(found.Obstacle)
	} else {
		view.Facts += " · " + counted(d.Features, "feature")
	}
	for _, profile := range found.Profiles {
		view.Columns = append(view.Columns, columnView(profile, profile.Name == d.Label))
	}

	view.Shown = counted(found.Matches, "column")
	if shown := len(found.Profiles); shown < found.Matches {
		view.Shown = fmt.Sprintf("%s to %s of %s", humanize.Comma(int64(window.Offset+1)), humanize.Comma(int64(window.Offset+shown)), view.Shown)
	}
	page := func(title string, offset int) {
		if offset != window.Offset && offset < found.Matches {
			view.Pages = append(view.Pages, templates.Page{Title: title, URL: url + windowQuery(session.Window{Search: window.Search, Offset: offset}) + "#columns"})
		}
	}
	page("First", 0)
	page("Previous", max(0, window.Offset-session.WindowSize))
	page("Next", window.Offset+session.WindowSize)
	page("Last", (found.Matches-1)/session.WindowSize*session.WindowSize)
	return view
}

func columnView(p table.Profile, isLabel bool) templates.Column {
	view := templates.Column{Name: p.Name, Type: "text", Role: string(p.Role), Range: counted(p.Distinct, "value"), Bars: barsPath(p.Bars), Cells: p.Preview}
	if p.Numeric {
		view.Type, view.Range = "number", fmt.Sprintf("%.4g to %.4g", p.Low, p.High)
	}
	if len(p.Bars) < 2 {
		view.Range = []string{"empty", "constant"}[len(p.Bars)]
	}
	if isLabel {
		view.Role = string(labelRole)
	}
	if p.Missing > 0 {
		view.Missing = humanize.Comma(int64(p.Missing)) + " missing"
	}
	view.Types = selecting(view.Type, titledOptions([]string{"number", "text"}))
	view.Roles = selecting(view.Role, titledOptions(slices.Insert(slices.Clone(table.Roles), 1, labelRole)))
	return view
}

// barsPath draws a histogram as SVG path data in a box of 100 × 100. A bar with any rows at all can be seen.
func barsPath(counts []int) string {
	var path strings.Builder
	for i, count := range counts {
		if count > 0 {
			step := 100 / float64(len(counts))
			fmt.Fprintf(&path, "M%.1f 100v-%dh%.1fV100z", step*float64(i), max(4, 100*count/slices.Max(counts)), step-1.5)
		}
	}
	return path.String()
}
