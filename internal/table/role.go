package table

import (
	"regexp"
	"slices"
	"strings"
)

// Role says what a column is for.
type Role string

// The roles. The label is not among them, because it is chosen for each comparison.
const (
	Feature    Role = "feature"    // a measurement
	Identifier Role = "identifier" // names or numbers the rows
	Annotation Role = "annotation" // describes the rows, and is not analysed
	Ignored    Role = "ignored"    // is not used at all
)

const (
	// fewestCounted rows must count upwards before a column with no name is taken for an index.
	fewestCounted = 10
	// earliestDate is below every recent date written as a number, and above every day of the year.
	earliestDate = 10_000
)

// These match a name's words, joined by spaces.
var (
	identifierName = regexp.MustCompile(`^(` +
		`(.* )?(id|uuid|guid|identifier)|id( \pL+)+|unnamed 0|index level \d+|row ?names?|` +
		`(sample|subject|patient|participant|respondent|student|customer|user|case|record|serial|row)` +
		`( ?(id|code|number|num|no|nr))+)$`)
	// Each of these is also the name of some measurement, so the values must count the rows as well.
	counterName = regexp.MustCompile(`^(|index|idx|row|no|nr|num|number|obs|observation|sample|subject|patient|case|s no|sr no|sl no)$`)
	dateName    = regexp.MustCompile(`^((.* )?(date|datetime|timestamp)( .*)?|day|datum|fecha)$`)
)

// NamesIdentifier reports whether a column's name alone says that it identifies something.
func NamesIdentifier(name string) bool { return isNamed(identifierName, name) }

func isNamed(pattern *regexp.Regexp, name string) bool {
	return pattern.MatchString(strings.Join(words(name), " "))
}

func (t *Table) inferRoles() {
	hasHeader := slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Name != "" })
	for j := range t.Columns {
		c := &t.Columns[j]
		switch {
		case t.identifies(*c), j == 0 && t.holdsRowNames(*c, hasHeader):
			c.Role = Identifier
		case c.Text != nil, t.holdsDates(*c):
			c.Role = Annotation
		default:
			c.Role = Feature
		}
	}
}

// identifies needs the name's word for it: whole, sorted and distinct values are often measurements.
func (t *Table) identifies(c Column) bool {
	if c.Text != nil {
		return NamesIdentifier(c.Name)
	}
	if t.countsRows(c) && c.Name != "" && isNamed(counterName, c.Name) {
		return true
	}
	return NamesIdentifier(c.Name) && t.isWhole(c)
}

// holdsRowNames judges the first column, where R and pandas put row names under an empty heading.
func (t *Table) holdsRowNames(c Column, hasHeader bool) bool {
	switch {
	case c.Text != nil:
		return c.Text.isUnique() && !c.Text.isProse()
	case hasHeader:
		return c.Name == "" && t.isWhole(c)
	default:
		return t.Rows >= fewestCounted && t.countsRows(c)
	}
}

// isProse tells documents from names. They must not become ids, which go to whoever has a link.
func (t *Text) isProse() bool {
	const mostWords, mostBytes = 4, 60 // of a name, on average
	var words, bytes int
	for _, level := range t.Levels {
		words, bytes = words+1+strings.Count(level, " "), bytes+len(level)
	}
	return words > mostWords*len(t.Levels) || bytes > mostBytes*len(t.Levels)
}

// countsRows reports whether a numeric column reads 0, 1, 2… or 1, 2, 3…
func (t *Table) countsRows(c Column) bool {
	first := t.Numbers.At(0, c.Slot)
	return (first == 0 || first == 1) && t.Numbers.At(t.Rows-1, c.Slot) == first+float64(t.Rows-1) &&
		t.every(c, func(row int, v float64) bool { return v == first+float64(row) })
}

// holdsDates finds dates saved as spreadsheet serials, as 20240131 or as Unix time.
func (t *Table) holdsDates(c Column) bool {
	return t.Numbers.At(0, c.Slot) >= earliestDate && isNamed(dateName, c.Name) &&
		t.every(c, func(_ int, v float64) bool { return v >= earliestDate })
}

// ids returns the first identifier that tells all rows apart, or nil. A mere row count is the last resort.
func (t *Table) ids() []string {
	var best *Text
	for _, c := range t.Columns {
		if c.Role != Identifier {
			continue
		}
		if text := t.asText(c, t.Rows); text.isUnique() {
			best = text
			if c.Text != nil || !t.countsRows(c) {
				break
			}
		}
	}
	if best == nil {
		return nil
	}
	return best.Levels
}
