package ingest

import (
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
