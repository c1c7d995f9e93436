package ingest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// A shape is what the rows of a table usually look like.
type shape struct {
	typical sample
	width   int    // cells in a row
	filled  int    // the same, without the empty cells at its end
	numeric []bool // whether each column holds mostly numbers
	numbers int    // numbers in a row
}

func shapeOf(sample sample) shape {
	s := shape{typical: sample, width: sample.commonWidth()}
	s.numeric = make([]bool, s.width)
	for j := range s.width {
		column := sample.column(j)
		if len(column) > 0 {
			s.filled = j + 1
		}
		if numbers, words := tally(column); numbers > words {
			s.numeric[j] = true
			s.numbers += numbers
		}
	}
	s.numbers /= len(sample)
	return s
}

// underNumeric returns the cells of a row that are in the numeric columns.
func (s shape) underNumeric(cells []string) []string {
	var under []string
	for j, cell := range cells[:min(len(cells), len(s.numeric))] {
		if s.numeric[j] {
			under = append(under, cell)
		}
	}
	return under
}

// A layout is a grid cut down to the rows of data, with what was learnt from the others.
type layout struct {
	grid
	shape
	header row
	names  []string // nil without a header
	// annotations holds the full rows of text just above and below the data: units, or labels if the table lies on its side.
	annotations []row
	skipped     []row
	totals      []row
	decimalMark byte // of the table as a whole
	notes       []string
}

// findLayout separates the data from the titles, header, comments and footnotes around it.
func findLayout(g grid) (*layout, error) {
	if len(g.rows) == 0 {
		return nil, errNoRows
	}
	// Whatever stands above the data seldom reaches the lower half.
	body := g.rows[len(g.rows)/2:]
	if named := g.namedHeader(); named >= len(g.rows)/2 && named+1 < len(g.rows) {
		body = g.rows[named+1:]
	}
	lower := slices.DeleteFunc(slices.Clone(body), row.isComment)
	if len(lower) == 0 {
		lower = g.rows
	}
	typical := g.sample(lower)
	if err := g.checkGridShape(len(g.rows), typical.commonWidth()); err != nil {
		return nil, err
	}
	l := &layout{grid: g, shape: shapeOf(typical)}
	if err := l.takeHeader(); err != nil {
		return nil, err
	}
	l.rows = slices.DeleteFunc(l.rows, func(r row) bool {
		// Files that were joined end to end repeat their header.
		skip := l.names != nil && r.text == l.header.text && !l.isData(r) || r.isComment() || strings.HasPrefix(r.text, "#") && l.isNarrow(r)
		if skip {
			l.skipped = append(l.skipped, r)
		}
		return skip
	})
	l.takeFooter()
	if len(l.rows) == 0 {
		return nil, errNoRows
	}
	return l, nil
}

// isData reports whether a row has its fair share of numbers where the others do.
func (l *layout) isData(r row) bool {
	numbers, words := tally(l.underNumeric(l.cells(r)))
	return numbers > words && 2*numbers >= l.numbers && !r.isComment()
}

// isWords reports whether a row has words, and nothing else, where the others have numbers.
func (l *layout) isWords(r row) bool {
	numbers, words := tally(l.underNumeric(l.cells(r)))
	return numbers == 0 && words > 0
}

func (l *layout) isNarrow(r row) bool { return len(l.cells(r)) < l.filled }

// isProse reports whether a row cannot be an observation, not even one whose measurements are all missing.
func (l *layout) isProse(r row) bool {
	numbers, words := tally(l.underNumeric(l.cells(r)))
	return r.isComment() || numbers == 0 && (words > 0 || l.isNarrow(r))
}

// takeFooter removes the rows of text below the data.
func (l *layout) takeFooter() {
	for last := len(l.rows) - 1; last > 0; last-- {
		r := l.rows[last]
		cells := trimEmpty(l.cells(r))
		// A remark that a spreadsheet has padded to full width shows by its colon, or by the gap above it.
		isRemark := len(cells) == 1 && isWord(cells[0]) && (strings.Contains(cells[0], ": ") || r.line > l.rows[last-1].line+1)
		switch {
		case len(cells) == l.filled && l.isWords(r):
			l.annotations = append(l.annotations, r)
		case isRemark || l.isProse(r):
			l.skipped = append(l.skipped, r)
		default:
			return
		}
		l.rows = l.rows[:last]
	}
}

// describe returns the notes on the layout.
func (l *layout) describe() []string {
	notes := slices.Concat(l.notes, l.describeSkipped())
	if len(l.annotations) > 0 {
		note := fmt.Sprintf("The text on %s stands in place of numbers, and was skipped as units or annotations.", l.places(l.annotations))
		if l.turned == "" {
			note += " If it labels observations that are in columns, turn on the transpose option."
		}
		notes = append(notes, note)
	}
	if len(l.totals) > 0 {
		notes = append(notes, fmt.Sprintf("The totals or averages on %s are not data and were left out. The keep-totals option keeps them.", l.places(l.totals)))
	}
	return notes
}

func (l *layout) describeSkipped() []string {
	var notes []string
	if len(l.skipped) > 0 {
		note := fmt.Sprintf("The text on %s is not part of the table and was skipped.", l.places(l.skipped))
		if l.turned == "" && l.options.Header == "" && slices.ContainsFunc(l.skipped, func(r row) bool { return r.line < l.header.line }) {
			note += l.advice(fmt.Sprintf("If the column names are not on %s, set the header option.", l.place(l.header)))
		}
		notes = append(notes, note)
	}
	if bare := slices.DeleteFunc(slices.Clone(l.bare), func(r row) bool { return r.line < l.header.line }); len(bare) > 0 {
		notes = append(notes, fmt.Sprintf("There is nothing but separators or dashes on %s, so no row was made there.", l.places(bare)))
	}
	return notes
}

func inFileOrder(rows []row) []row {
	return slices.SortedFunc(slices.Values(rows), func(a, b row) int { return a.line - b.line })
}

// places names the first few rows and counts the rest.
func (l *layout) places(rows []row) string {
	const mostNamed = 3
	var places []string
	for _, r := range inFileOrder(rows)[:min(len(rows), mostNamed)] {
		places = append(places, l.place(r))
	}
	if len(rows) > mostNamed {
		places = append(places, fmt.Sprintf("%d more", len(rows)-mostNamed))
	}
	return english.WordSeries(places, "and")
}
