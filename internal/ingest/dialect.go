package ingest

import (
	"iter"
	"slices"
	"strings"
)

// A dialect is the separator between cells. Quotes work alike in all of them.
type dialect string

const (
	tabs       dialect = "\t"
	semicolons dialect = ";"
	pipes      dialect = "|"
	commas     dialect = ","
	spaces     dialect = " "    // any run of spaces and tabs
	wideSpaces dialect = "  "   // a tab or at least two spaces, so that a cell can hold several words
	oneColumn  dialect = "\xfe" // a byte that UTF-8 never uses
	verbatim   dialect = "\xff" // another, between cells that were split once already and have no quoting
)

// namedDialects is in the order of [Separators].
var namedDialects = []dialect{commas, semicolons, tabs, pipes, spaces}

// name returns the value of the separator option that splits text as d does.
func (d dialect) name(text string) string {
	switch d {
	case wideSpaces:
		d = spaces
	case oneColumn:
		return Separators[max(0, slices.IndexFunc(namedDialects, func(d dialect) bool { return !strings.Contains(text, string(d)) }))]
	}
	return Separators[slices.Index(namedDialects, d)]
}

func (d dialect) isAligned() bool { return d == spaces || d == wideSpaces }

// split appends the cells of a row to cells. It stops just past the column limit.
func (d dialect) split(cells []string, text string) []string {
	if d == verbatim || !d.isAligned() && !strings.Contains(text, `"`) {
		return splitAt(cells, text, string(d))
	}
	for cell := range d.cells(text) {
		if cells = append(cells, cell); len(cells) > mostColumns {
			break
		}
	}
	return cells
}

// splitAt is split for the usual row, which has no quotes.
func splitAt(cells []string, text string, separator string) []string {
	if cells == nil {
		cells = make([]string, 0, min(strings.Count(text, separator), mostColumns)+1)
	}
	for len(cells) < mostColumns {
		end := strings.IndexByte(text, separator[0])
		if end < 0 {
			break
		}
		cells, text = append(cells, text[:end]), text[end+1:]
	}
	return append(cells, text)
}

// cells yields each cell of a row, and whether it was in quotes.
func (d dialect) cells(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for {
			if d.isAligned() {
				if text = strings.TrimLeft(text, " \t"); text == "" {
					return
				}
			}
			cell, rest, quoted := d.cutQuoted(text)
			if !quoted {
				end := d.cellEnd(text)
				cell, rest = text[:end], text[end:]
			}
			if !yield(cell, quoted) || rest == "" {
				return
			}
			text = rest[1:]
		}
	}
}

// cellEnd returns the offset of the first separator, or the length of text.
func (d dialect) cellEnd(text string) int {
	for i := range len(text) {
		if text[i] == d[0] && strings.HasPrefix(text[i:], string(d)) || text[i] == '\t' && d.isAligned() {
			return i
		}
	}
	return len(text)
}

// cutQuoted takes a quoted cell off the front of text. Quotes that do not enclose a whole cell are ordinary characters.
func (d dialect) cutQuoted(text string) (cell, rest string, ok bool) {
	inside, ok := strings.CutPrefix(strings.TrimLeft(text, " "), `"`)
	if !ok {
		return "", "", false
	}
	_, rest, ok = strings.Cut(inside, `"`)
	for strings.HasPrefix(rest, `"`) { // a doubled quote stands for one
		_, rest, ok = strings.Cut(rest[1:], `"`)
	}
	end := d.cellEnd(rest)
	if !ok || strings.TrimLeft(rest[:end], " ") != "" {
		return "", "", false
	}
	return strings.ReplaceAll(inside[:len(inside)-len(rest)-1], `""`, `"`), rest[end:], true
}

// rows yields every row of text, blank ones too. A row is one line, unless a quoted cell runs on.
func (d dialect) rows(text string) iter.Seq[row] {
	return func(yield func(row) bool) {
		for line := 1; text != ""; line++ {
			first, _, _ := strings.Cut(text, "\n")
			r := row{text: first, line: line}
			if hasOpenQuote(first) {
				r.text = d.runOn(text, first)
				line += strings.Count(r.text, "\n")
			}
			if !yield(r) {
				return
			}
			text = text[min(len(text), len(r.text)+1):]
		}
	}
}

func hasOpenQuote(line string) bool { return strings.Count(line, `"`)%2 == 1 }

// runOn returns the row that starts text, given that its first line leaves a quote open.
func (d dialect) runOn(text, first string) string {
	end := len(first)
	for end < len(text) {
		last, _, _ := strings.Cut(text[end+1:], "\n")
		if end += 1 + len(last); hasOpenQuote(last) {
			if d.isOneRow(text[:end], first, last) {
				return text[:end]
			}
			break
		}
	}
	return first
}

// isOneRow tells line breaks inside quoted cells from two stray quotes on lines that are whole rows already.
func (d dialect) isOneRow(joined, first, last string) bool {
	width := 0
	for cell, quoted := range d.cells(joined) {
		if width++; !quoted && strings.Contains(cell, "\n") {
			return false
		}
	}
	above, below := d.split(nil, first), d.split(nil, last)
	return len(above) < width || !slices.EqualFunc(above, below, func(a, b string) bool { return isWord(a) == isWord(b) })
}
