package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"golang.org/x/term"

	"lowdim/internal/analysis"
	"lowdim/internal/compute"
	"lowdim/internal/compute/quality"
)

// showProgress keeps one line of a terminal up to date. Anywhere else it is silent.
func showProgress(w io.Writer, title string) (progress compute.Progress, erase func()) {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return compute.Quietly, func() {}
	}
	const width = 60
	show := func(line string) { _, _ = fmt.Fprintf(w, "%-*s\r", width, line) }
	progress = func(stage string, done float64) {
		show(fmt.Sprintf("%s: %s, %.0f%%", title, strings.ToLower(stage), 100*done))
	}
	return progress.Throttled(100 * time.Millisecond), func() { show("") }
}

// tabulate prints the notes, and a line for each finished run.
func tabulate(w io.Writer, summary analysis.Summary) error {
	notes := summary.Notes
	lines := []string{"method\tseconds\ttrustworthiness\tcontinuity\tstress\tlabel accuracy"}
	for _, run := range summary.Runs {
		if run.State != analysis.Done {
			continue
		}
		lines = append(lines, fmt.Sprintf("%s\t%.3f\t%s", run.Spec, run.Seconds, scoreCells(run.Scores)))
		for _, note := range run.Notes {
			notes = append(notes, run.Spec+": "+note)
		}
	}
	if _, err := fmt.Fprintf(w, "%d rows, %d features\n%s\n\n", summary.Rows, summary.Features, strings.Join(notes, "\n")); err != nil {
		return err
	}
	return printColumns(w, lines)
}

func scoreCells(s *quality.Scores) string {
	cells := []string{"-", "-", "-", "-"}
	if s != nil {
		for i, score := range []*float64{s.Trustworthiness, s.Continuity, &s.Stress, s.LabelAccuracy} {
			if score != nil {
				cells[i] = fmt.Sprintf("%.3f", *score)
			}
		}
	}
	return strings.Join(cells, "\t")
}

// printColumns lines up the tab-separated cells of some lines.
func printColumns(w io.Writer, lines []string) error {
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := fmt.Fprintln(columns, strings.Join(lines, "\n")); err != nil {
		return err
	}
	return columns.Flush()
}
