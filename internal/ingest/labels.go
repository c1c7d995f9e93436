package ingest

import (
	"regexp"
	"slices"
	"strings"

	"lowdim/internal/table"
)

// loneLabel names a column of labels that has no name in its file.
const loneLabel = "label"

var loneHeading = regexp.MustCompile(`(?i)^(.*[ _])?(labels?|class|target|names?|words?|tokens?|id|text|title|category|group|type|x|y)$`)

// joinLabels reads a second table and joins it to t.
func (r *reader) joinLabels(t *table.Table, f File) error {
	second := &reader{settings: settings{Options{Encoding: r.options.Encoding}, r.limits, t.Rows}}
	labels, err := second.readFile(f)
	if err != nil {
		return err
	}
	if len(labels.Columns) == 1 && labels.Columns[0].Name == table.PositionalName(0) {
		labels.Columns[0].Name = loneLabel
	}
	for _, note := range labels.Notes {
		t.Notes = append(t.Notes, "In the labels file: "+note)
	}
	annotate := t.Annotate
	if r.reading.HasLabels = true; r.options.ByPosition {
		annotate = t.AnnotateByPosition
	}
	if err := annotate(labels); err != nil {
		return err
	}
	return r.limits.checkShape(t.Rows, len(t.Columns))
}

// readLabelGrid reads a header and its rows as text. No row below it is left out, because the join may be by position.
func (r *reader) readLabelGrid(g grid) (*table.Table, error) {
	top := slices.IndexFunc(g.rows, func(r row) bool { return !r.isBlank() })
	if top < 0 || top == len(g.rows)-1 {
		return nil, errNoRows
	}
	if g.rows = g.rows[top:]; isLoneColumn(g) {
		return r.readLoneColumn(g)
	}
	g.rows = slices.DeleteFunc(g.rows, func(r row) bool { return r.text == "" })
	l := &layout{grid: g, shape: shapeOf(g.sample(g.rows[len(g.rows)/2:]))}
	if l.skipWhile(l.isTitle); len(l.rows) == 0 {
		return nil, errNoRows
	}
	return l.textTableUnder(l.rows[0], l.rows[1:])
}

// isTitle reports whether a row is a single cell above a table that has more. R's header over row names is quoted.
func (l *layout) isTitle(r row) bool {
	return l.filled > 1 && len(trimEmpty(l.cells(r))) <= 1 && !strings.HasPrefix(r.text, `"`)
}

// isLoneColumn reports whether the spaces and commas in the rows belong to the labels, as in "class 0".
// Only R separates a table of labels by spaces, and it quotes them.
func isLoneColumn(g grid) bool {
	switch {
	case g.dialect.isAligned():
		return !strings.HasPrefix(g.rows[0].text, `"`) || !strings.HasPrefix(g.rows[1].text, `"`)
	case g.dialect == tabs:
		return false
	}
	return len(g.cells(g.rows[0])) == 1
}

// readLoneColumn reads one label to a line, where a blank line is a missing label.
func (r *reader) readLoneColumn(g grid) (*table.Table, error) {
	if g.dialect != verbatim {
		g.dialect = oneColumn
	}
	l := &layout{grid: g, shape: shapeOf(g.sample(g.rows))}
	if !l.lacksHeader(r.labelledRows) {
		return l.textTableUnder(l.rows[0], l.rows[1:])
	}
	l.names, l.filled = []string{loneLabel}, 1
	l.notes = append(l.notes, "There are just as many lines as the data has rows, so the first was read as a label and not as a header.")
	return l.textTable()
}

// lacksHeader recognises the one-column metadata of TensorFlow's Projector. The count of lines is not enough,
// since a file with a header may have lost a row: the first line must also be like the others.
func (l *layout) lacksHeader(rows int) bool {
	values := make([]string, len(l.rows))
	for i, r := range l.rows {
		values[i] = strings.TrimSpace(l.cells(r)[0])
	}
	if values = trimEmpty(values); len(values) != rows {
		return false
	}
	first, rest := values[0], values[1:]
	if slices.Contains(rest, first) {
		return true
	}
	if len(l.rows) > rows || loneHeading.MatchString(first) {
		return false
	}
	if numbers, words := tally(rest); numbers > words {
		return !isWord(first)
	}
	return distinct(rest) > len(rest)*9/10 // names, which are not expected to come again
}

func (l *layout) textTableUnder(header row, rows []row) (*table.Table, error) {
	if len(rows) == 0 {
		return nil, errNoRows
	}
	l.rows, l.shape = rows, shapeOf(l.sample(rows))
	if err := l.setNames(header); err != nil {
		return nil, err
	}
	return l.textTable()
}

// textTable reads every column as text, so that labels and ids keep their spelling.
func (l *layout) textTable() (*table.Table, error) {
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
	t := s.table()
	t.Notes = append(l.describe(), t.Notes...)
	return t, nil
}
