package ingest

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"lowdim/internal/fault"
)

const (
	// longAxis numbers are in order by chance once in twenty thousand rows.
	longAxis            = 8
	firstYear, lastYear = 1800, 2100
)

// takeHeader removes the rows above the data, and takes the column names from among them if they are there.
func (l *layout) takeHeader() error {
	var at int
	switch l.options.Header {
	case noHeader:
		l.skipWhile(func(r row) bool { return l.isProse(r) && (r.isComment() || len(trimEmpty(l.cells(r))) < l.filled) })
		return nil
	case "":
		if at = l.findHeader(); at < 0 {
			return l.skipTitles()
		}
		if l.isData(l.rows[at]) {
			l.noteDoubt(fmt.Sprintf("The numbers on %s were read as column names.", l.place(l.rows[at])), "If they are data, set the header option to none.")
		}
	default:
		if at = l.namedHeader(); at < 0 {
			return fault.New(fault.Invalid, "The header option names %s %s, which is empty or past the end. Set it to the one that holds the column names, or to none.",
				l.rowNoun, l.options.Header)
		}
	}
	l.header, l.skipped, l.rows = l.rows[at], slices.Clone(l.rows[:at]), l.rows[at+1:]
	for len(l.rows) > 0 && l.isWords(l.rows[0]) && !l.rows[0].isComment() {
		l.annotations, l.rows = append(l.annotations, l.rows[0]), l.rows[1:]
	}
	return l.setNames(l.header)
}

// noteDoubt records a guess about the header, and how to overrule it. The header option does not reach a transposed grid.
func (l *layout) noteDoubt(guess, remedy string) {
	if l.turned == "" {
		guess += " " + remedy
	}
	l.notes = append(l.notes, guess)
}

// namedHeader returns the index of the row that the header option names, or -1.
func (g grid) namedHeader() int {
	if at, found := slices.BinarySearchFunc(g.rows, g.options.headerLine(), func(r row, line int) int { return r.line - line }); found {
		return at
	}
	return -1
}

// findHeader returns the index of the header, or -1.
func (l *layout) findHeader() int {
	top := l.rows[:min(len(l.rows), mostPreamble)]
	if !slices.Contains(l.numeric, true) {
		// With no numbers to go by, a header is a first row whose values do not come again.
		if first := slices.IndexFunc(top, func(r row) bool { return !l.isProse(r) }); first >= 0 && !l.recurs(first) {
			return first
		}
		return -1
	}
	data := slices.IndexFunc(top, l.isData)
	if data < 0 {
		return l.bestHeader(top)
	}
	if best := l.bestHeader(top[:data]); best >= 0 || !l.namesByNumber(data) {
		return best
	}
	return data
}

// bestHeader returns the index of the row that serves best as the header, or -1. Of equals it takes the first,
// since units come below names, unless they are comments or a gap sets the first apart as a title.
func (l *layout) bestHeader(rows []row) int {
	best, bestScore := -1, 0
	for i, r := range rows {
		score, ok := l.headerScore(r)
		if ok && (best < 0 || score > bestScore || score == bestScore && (r.isComment() || r.line > rows[i-1].line+1)) {
			best, bestScore = i, score
		}
	}
	return best
}

// headerScore counts the columns to which a row would give a name of their own, and reports whether it could be the header at all.
func (l *layout) headerScore(r row) (score int, ok bool) {
	cells := l.headerCells(r)
	aboveNumbers := l.underNumeric(cells)
	if len(cells) == l.filled-1 {
		aboveNumbers = cells // R's names stand one place to the left of their columns
	}
	names := slices.DeleteFunc(slices.Clone(cells), isEmpty)
	if !slices.ContainsFunc(aboveNumbers, isWord) || len(cells) < l.filled-1 || 2*len(names) < l.filled {
		return 0, false
	}
	if r.isComment() {
		return 0, len(cells) == l.width
	}
	// Spare names may head columns that the rows leave off, but between spaces they are the words of a title.
	spare := max(0, len(trimEmpty(cells))-l.width)
	return max(1, distinct(names)-2*spare), spare == 0 || spare <= l.width && !l.dialect.isAligned()
}

// headerCells splits a header, which NumPy writes as a comment.
func (l *layout) headerCells(r row) []string {
	return l.dialect.split(nil, strings.TrimPrefix(r.text, "# "))
}

// namesByNumber reports whether the first row of numbers is a header of years, wavelengths or column numbers.
func (l *layout) namesByNumber(at int) bool {
	cells := l.cells(l.rows[at])
	if at+1 == len(l.rows) || len(cells) < l.filled || l.recurs(at) {
		return false
	}
	names := l.underNumeric(cells)
	axis, next := numbersIn(names), numbersIn(l.underNumeric(l.cells(l.rows[at+1])))
	switch n := len(axis); {
	case slices.ContainsFunc(names, isWord): // 400, 500, class
		return all(axis, isWhole) || isOrdered(axis)
	case isEmpty(cells[0]) && l.hasRowNames() && len(l.typical) >= fewestSampled: // the corner above an index
		return true
	case !isOrdered(axis):
		return false
	case all(names, isDigits) && axis[0] == 0 && axis[n-1] == float64(n-1): // pandas' 0, 1, 2
		return n > 2 || !all(next, isWhole)
	case all(axis, isYear) && !slices.ContainsFunc(next, isYear):
		return true
	default:
		return n >= longAxis && !isOrdered(next) || l.standsOut(cells)
	}
}

// standsOut reports whether a row is whole numbers, each either far from its column's values or among fractions only.
func (l *layout) standsOut(cells []string) bool {
	for j, cell := range cells[:min(len(cells), l.width)] {
		own, column := numbersIn([]string{cell}), numbersIn(l.typical.column(j))
		if !l.numeric[j] || len(own) == 0 {
			continue
		}
		if len(column) < fewestSampled || !all(own, isWhole) {
			return false
		}
		low, high := slices.Min(column), slices.Max(column)
		far := own[0] < low-(high-low) || own[0] > high+(high-low)
		if !far && slices.ContainsFunc(column, isWhole) {
			return false
		}
	}
	return true
}

// recurs reports whether a word in a row's text columns comes again just below it, as a class does and a name does not.
func (l *layout) recurs(at int) bool {
	below := l.sample(l.rows[at+1 : min(len(l.rows), at+sniffRows)])
	for j, cell := range l.cells(l.rows[at]) {
		if j < len(l.numeric) && !l.numeric[j] && isWord(cell) && slices.Contains(below.column(j), strings.TrimSpace(cell)) {
			return true
		}
	}
	return false
}

// hasRowNames reports whether the first column could name the rows: always there, never repeated, and no fractions.
func (l *layout) hasRowNames() bool {
	column := l.typical.column(0)
	return distinct(column) == len(l.typical) && all(numbersIn(column), isWhole)
}

// setNames takes the column names from the header. R leaves out the name above its row names.
func (l *layout) setNames(header row) error {
	l.names = l.headerCells(header)
	if len(l.names) == l.filled-1 && l.hasRowNames() && 2*len(l.typical.column(l.filled-1)) > len(l.typical) {
		l.names = slices.Insert(l.names, 0, "")
	}
	if len(l.names) < l.filled {
		return l.headerMismatch(header)
	}
	l.width = len(l.names)
	return nil
}

func (l *layout) name(j int) string {
	if j >= len(l.names) {
		return ""
	}
	return strings.TrimSpace(l.names[j])
}

// skipTitles removes the text above a table that has no header.
func (l *layout) skipTitles() error {
	l.skipWhile(l.isProse)
	if n := len(l.skipped); n > 0 && !l.dialect.isAligned() {
		// Several names that do not fit are more likely a header over broken rows than a title.
		last := l.skipped[n-1]
		if cells := l.cells(last); !last.isComment() && len(trimEmpty(cells)) > 1 && len(cells) != l.width {
			return l.headerMismatch(last)
		}
	}
	l.noteDoubt("The table has no header, so its columns are named V1, V2 and so on.", "If it has one, give its number in the header option.")
	return nil
}

func (l *layout) skipWhile(unwanted func(row) bool) {
	for len(l.rows) > 0 && unwanted(l.rows[0]) {
		l.skipped, l.rows = append(l.skipped, l.rows[0]), l.rows[1:]
	}
}

func (l *layout) headerMismatch(header row) error {
	return fault.New(fault.Invalid, "The header on %s has %s, but the rows below it have %d cells. Give every column one name. "+
		"If numbers or text contain the separator, put them in quotes, or save the file with semicolons or tabs.%s",
		l.place(header), english.Plural(len(l.headerCells(header)), "name", ""), l.filled, l.advice(splitAdvice))
}

func distinct(cells []string) int {
	return len(slices.Compact(slices.Sorted(slices.Values(cells))))
}

func numbersIn(cells []string) []float64 {
	var values []float64
	for _, cell := range cells {
		if v, _ := readCell(cell, '.'); !math.IsNaN(v) {
			values = append(values, v)
		}
	}
	return values
}

// isOrdered reports whether there are several values, which strictly rise or strictly fall.
func isOrdered(values []float64) bool {
	for i := 1; i < len(values); i++ {
		if values[i] == values[i-1] || values[i] > values[i-1] != (values[1] > values[0]) {
			return false
		}
	}
	return len(values) > 1
}

func isWhole(v float64) bool { return v == math.Trunc(v) }

func isYear(v float64) bool { return isWhole(v) && firstYear <= v && v <= lastYear }

func all[T any](values []T, test func(T) bool) bool {
	return !slices.ContainsFunc(values, func(v T) bool { return !test(v) })
}
