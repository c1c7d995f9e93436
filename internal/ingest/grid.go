package ingest

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"lowdim/internal/fault"
)

// A sample has about sampleCells cells, in at least fewestSampled rows.
const (
	sampleCells   = 8192
	fewestSampled = 6
)

// A row is not split until its cells are needed, so a grid takes little more memory than its text.
type row struct {
	text string
	line int
}

// isBlank reports whether a row holds nothing but separators, a ruled line or a code fence.
func (r row) isBlank() bool {
	return strings.TrimLeft(r.text, " \t\u00a0,;|\"-=+:\x00\x1a") == "" || r.isFence()
}

// isBare reports whether a blank row has cells, and so could have been an observation. A ruled line could not.
func (r row) isBare(d dialect) bool {
	return !d.isAligned() && strings.Contains(r.text, string(d)) && !strings.Contains(r.text, "--") && !strings.Contains(r.text, "==")
}

func (r row) isFence() bool { return strings.HasPrefix(r.text, "```") }

// isComment does not match "#,Name", "#N/A" or "#ff0000", which begin real rows.
func (r row) isComment() bool {
	return strings.HasPrefix(r.text, "# ") || strings.HasPrefix(r.text, "## ") || r.text == "#"
}

// A grid is rows of cells that have no types yet.
type grid struct {
	settings
	rows    []row
	bare    []row // left out, since they hold only separators
	dialect dialect
	rowNoun string // what the user's file calls a row
	// turned is the dialect of the file, if the grid is its transpose.
	turned dialect
}

func (g grid) cells(r row) []string { return g.dialect.split(nil, r.text) }

// place says where a row is in the user's file.
func (g grid) place(r row) string { return fmt.Sprintf("%s %d", g.rowNoun, r.line) }

const splitAdvice = "If the cells were split wrongly, set the separator option; if the column names are elsewhere, set the header option."

func (g grid) wrongWidth(r row, width int) error {
	return fault.New(fault.Invalid, "The table has %s, but %s has %s. Give that row one cell for each column: "+
		"write NA for a missing value, and put quotes around a value that contains the separator.%s",
		english.Plural(width, "column", ""), g.place(r), english.Plural(len(g.cells(r)), "cell", ""), g.advice(splitAdvice))
}

// transpose turns the grid round, with names, if any, as its first column.
// A row with fewer than filled cells, or more than width, would scramble it and is refused.
func (g grid) transpose(names []string, width, filled int) (grid, error) {
	if err := g.limits.checkShape(width-mostPreamble, len(g.rows)); err != nil {
		return grid{}, err
	}
	columns := make([]strings.Builder, width)
	add := func(cells []string) {
		for j := range columns {
			if j < len(cells) {
				columns[j].WriteString(cells[j])
			}
			columns[j].WriteString(string(verbatim))
		}
	}
	if names != nil {
		add(names)
	}
	var cells []string
	for _, r := range g.rows {
		if cells = g.dialect.split(cells[:0], r.text); len(cells) < filled || len(trimEmpty(cells)) > width {
			return grid{}, g.wrongWidth(r, width)
		}
		add(cells)
	}
	turned := grid{settings: g.settings, dialect: verbatim, rowNoun: "column", turned: g.dialect}
	turned.options.Header, turned.options.Transpose = "", false // these spoke of the file as it lay
	for j := range columns {
		if text := columns[j].String(); strings.Count(text, string(verbatim)) < len(text) {
			turned.rows = append(turned.rows, row{text: text[:len(text)-1], line: j + 1})
		}
	}
	return turned, nil
}

// A sample is some rows, split into cells.
type sample [][]string

// sample takes rows at even steps, the first and the last among them.
func (g grid) sample(rows []row) sample {
	if len(rows) == 0 {
		return nil
	}
	width := max(1, len(g.cells(rows[len(rows)/2])))
	s := make(sample, min(len(rows), max(fewestSampled, sampleCells/width)))
	for i := range s {
		s[i] = g.cells(rows[i*(len(rows)-1)/max(1, len(s)-1)])
	}
	return s
}

// commonWidth returns the commonest number of cells in a row; of equals, the largest.
func (s sample) commonWidth() int {
	common, rows := 0, map[int]int{}
	for _, cells := range s {
		width := len(cells)
		if rows[width]++; rows[width] > rows[common] || rows[width] == rows[common] && width > common {
			common = width
		}
	}
	return common
}

// column returns the cells of a column that are not empty, without their padding.
func (s sample) column(j int) []string {
	column := make([]string, 0, len(s))
	for _, cells := range s {
		if j < len(cells) && !isEmpty(cells[j]) {
			column = append(column, strings.TrimSpace(cells[j]))
		}
	}
	return column
}

// tally counts the numbers and the words among cells.
func tally(cells []string) (numbers, words int) {
	for _, cell := range cells {
		switch _, kind := readCell(cell, '.'); kind {
		case number, percentage:
			numbers++
		case word:
			words++
		}
	}
	return numbers, words
}

func isEmpty(cell string) bool { return strings.TrimSpace(cell) == "" }

// trimEmpty drops the empty cells that trailing separators leave.
func trimEmpty(cells []string) []string {
	for len(cells) > 0 && isEmpty(cells[len(cells)-1]) {
		cells = cells[:len(cells)-1]
	}
	return cells
}
