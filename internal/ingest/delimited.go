package ingest

import (
	"cmp"
	"strconv"

	"lowdim/internal/fault"
	"lowdim/internal/table"
)

// mostPreamble is how many rows may stand around a table of the greatest allowed length.
const mostPreamble = 1000

var errNoRows = fault.New(fault.Invalid, "The file has no rows of data: it is empty, or has only a header. Check that the whole table was saved.")

// readDelimited reads CSV and its relatives, unless the lines prove to be prose.
func (r *reader) readDelimited(text string) (*table.Table, error) {
	body := fromLine(text, r.options.headerLine())
	d := chooseDialect(body, r.options.Separator)
	if r.options.Separator == "" && r.labelledRows == 0 && holdsProse(body, d) {
		return r.readLines(text)
	}
	r.reading.Format, r.reading.Separator = "Delimited text", d.name(body)
	g := grid{settings: r.settings, dialect: d, rowNoun: "line"}
	for row := range d.rows(text) {
		switch {
		case row.isFence(), row.line == 1 && separatorLine.MatchString(row.text):
		case !row.isBlank() || r.labelledRows > 0:
			g.rows = append(g.rows, row)
		case row.isBare(d):
			g.bare = append(g.bare, row)
		}
		if err := r.checkGridShape(max(len(g.rows), len(g.bare)), 1); err != nil {
			return nil, err
		}
	}
	return r.readGrid(g)
}

// readGrid reads cells among which the header is still to be found.
func (r *reader) readGrid(g grid) (*table.Table, error) {
	if r.labelledRows > 0 {
		return r.readLabelGrid(g)
	}
	l, err := findLayout(g)
	if err != nil {
		return nil, err
	}
	r.reading.Header = noHeader
	if l.names != nil {
		r.reading.Header = strconv.Itoa(l.header.line)
	}
	return r.readLayout(l)
}

// readLayout reads cells whose header is known.
func (r *reader) readLayout(l *layout) (t *table.Table, err error) {
	if r.labelledRows > 0 {
		return l.textTable()
	}
	r.reading.CanTranspose, r.reading.LooksTransposed = true, l.looksTransposed()
	if r.options.Transpose {
		if l, err = l.transpose(); err != nil {
			return nil, err
		}
	}
	t, err = l.table()
	r.reading.Decimal, r.reading.DroppedTotals = cmp.Or(decimalNames[l.decimalMark], Decimals[0]), len(l.totals) > 0
	return t, err
}
