package ingest

import (
	"slices"
	"strings"

	"lowdim/internal/table"
)

// readLabels reads a header and its rows as text. Nothing is searched for or left out, because the join is by position.
func readLabels(text string) (*table.Table, error) {
	g, err := splitRows(text, sniff(text), func(r row) bool { return !r.isFence() })
	if err != nil {
		return nil, err
	}
	top := slices.IndexFunc(g.rows, func(r row) bool { return !r.isBlank() })
	if top < 0 || top == len(g.rows)-1 {
		return nil, errNoRows
	}
	header := g.rows[top]
	if g.rows = g.rows[top+1:]; isLoneColumn(g, header) {
		g.dialect = oneColumn
	} else if g.rows = slices.DeleteFunc(g.rows, func(r row) bool { return r.text == "" }); len(g.rows) == 0 {
		return nil, errNoRows
	}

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

// isLoneColumn reports whether the spaces and commas in the rows belong to the labels, as in "class 0".
// Only R separates a table of labels by spaces, and it quotes them.
func isLoneColumn(g grid, header row) bool {
	if g.dialect.isAligned() {
		return !strings.HasPrefix(header.text, `"`) || !strings.HasPrefix(g.rows[0].text, `"`)
	}
	return len(g.cells(header)) == 1
}
