package ingest

import (
	"regexp"
	"slices"
	"strings"
)

var (
	unitsCaption = regexp.MustCompile(`(?i)^\W*(units?|einheit|unité|unidad|types?)\W*$`)
	unitSymbol   = regexp.MustCompile(`^([(\[].*[)\]]|.*[/%°²³$€].*|[kcdmµμun]?(m|g|l|L|s|V|W|J|Pa|Hz|mol)|h|min|ppm|ppb|in|ft|lbs?|years?|days?|counts?)$`)
)

// looksTransposed reports whether a row above the numbers sorts the columns into classes, as in a gene table.
func (l *layout) looksTransposed() bool {
	return len(l.annotations) > 0 && !l.numeric[0] && slices.ContainsFunc(l.annotations, func(r row) bool {
		cells := l.cells(r)
		if r.line > l.rows[0].line || !isWord(cells[0]) || unitsCaption.MatchString(cells[0]) {
			return false
		}
		classes := slices.DeleteFunc(l.underNumeric(cells), isEmpty)
		n := distinct(classes)
		return n >= 2 && 2*n <= len(classes) && !slices.ContainsFunc(classes, isUnitSymbol)
	})
}

func isUnitSymbol(cell string) bool { return unitSymbol.MatchString(strings.TrimSpace(cell)) }

// transpose turns the table round, without its titles and footnotes, and finds the layout of that.
func (l *layout) transpose() (*layout, error) {
	g := l.grid
	g.rows = inFileOrder(slices.Concat(l.annotations, l.rows))
	g, err := g.transpose(l.names, l.width, l.filled)
	if err != nil {
		return nil, err
	}
	turned, err := findLayout(g)
	if err != nil {
		return nil, err
	}
	turned.notes = slices.Concat(l.describeSkipped(), []string{transposedNote}, turned.notes)
	return turned, nil
}

const transposedNote = "The table was transposed: each column of the file is a row."
