package ingest

import (
	"slices"
	"strings"

	"lowdim/internal/fault"
	"lowdim/internal/table"
)

// mostPreamble is how many rows may stand around a table of the greatest allowed length.
const mostPreamble = 1000

var errNoRows = fault.New(fault.Invalid, "The file has no rows of data: it is empty, or has only a header. Check that the whole table was saved.")

// readDelimited reads a data table from CSV and its relatives.
func readDelimited(text string, transpose bool) (*table.Table, error) {
	g, err := splitRows(text, sniff(text), func(r row) bool { return !r.isBlank() })
	if err != nil {
		return nil, err
	}
	l, err := findLayout(g)
	if err == nil && transpose {
		l, err = l.transpose()
	}
	if err != nil {
		return nil, err
	}
	return l.table()
}

// readLabels reads every column as text. Blank lines count, because the join is by position.
func readLabels(text string, transpose bool) (*table.Table, error) {
	d := sniff(text)
	g, err := splitRows(text, d, func(r row) bool { return !strings.HasPrefix(r.text, "```") })
	if err != nil {
		return nil, err
	}
	top := slices.IndexFunc(g.rows, func(r row) bool { return !r.isBlank() && !r.isComment() })
	if top < 0 {
		return nil, errNoRows
	}
	// Under a lone name, the spaces and commas belong to the values. Only R, which quotes, separates labels by spaces.
	if header := g.rows[top]; d.isAligned() && !strings.HasPrefix(header.text, `"`) || !d.isAligned() && len(g.cells(header)) == 1 {
		g.dialect = oneColumn
	}
	g.rows = g.rows[top:]
	if g.dialect != oneColumn {
		g.rows = slices.DeleteFunc(g.rows, func(r row) bool { return strings.Trim(r.text, " ") == "" })
	}
	if transpose {
		width := len(g.cells(g.rows[0]))
		if g, err = g.transpose(nil, width, width); err != nil {
			return nil, err
		}
	}
	return textTable(g)
}

// textTable makes a table of a header and rows, with no search for either and no numbers.
func textTable(g grid) (*table.Table, error) {
	if len(g.rows) < 2 {
		return nil, errNoRows
	}
	header := g.rows[0]
	g.rows = g.rows[1:]
	l := &layout{grid: g, shape: shapeOf(g.sample(g.rows))}
	if err := l.setNames(header); err != nil {
		return nil, err
	}
	readers := make([]columnReader, l.width)
	for j := range readers {
		if l.name(j) != "" || j < l.filled {
			readers[j].as = asText
		}
	}
	s, err := l.scan(readers, l.filled)
	if err != nil {
		return nil, err
	}
	return s.table(), nil
}

// splitRows returns the rows of text that are wanted.
func splitRows(text string, d dialect, wanted func(row) bool) (grid, error) {
	g := grid{dialect: d}
	for r := range d.rows(text) {
		if wanted(r) && (r.line > 1 || !separatorLine.MatchString(r.text)) {
			g.rows = append(g.rows, r)
		}
		if err := checkShape(len(g.rows)-mostPreamble, 1); err != nil {
			return grid{}, err
		}
	}
	if len(g.rows) == 0 {
		return grid{}, errNoRows
	}
	return g, nil
}
