package ingest

import (
	"strings"
)

// A gridWriter collects a grid from a format that delivers its cells one by one.
type gridWriter struct {
	grid
	width int
	size  int64
}

func (s settings) newGridWriter(rowNoun string) *gridWriter {
	return &gridWriter{grid: grid{settings: s, dialect: verbatim, rowNoun: rowNoun}}
}

// add appends a row. Cells can repeat one stored string, so their size is bounded as if they were unzipped.
func (w *gridWriter) add(line int, cells []string) error {
	w.width = max(w.width, len(cells))
	for _, cell := range cells {
		w.size += int64(len(cell))
	}
	if err := w.limits.checkUnzipped(w.size); err != nil {
		return err
	}
	w.rows = append(w.rows, row{text: strings.Join(cells, string(verbatim)), line: line})
	return w.checkGridShape(len(w.rows), w.width)
}

// padded returns the grid with empty cells at the end of its short rows.
func (w *gridWriter) padded() grid {
	for i, r := range w.rows {
		if lacking := w.width - 1 - strings.Count(r.text, string(verbatim)); lacking > 0 {
			w.rows[i].text += strings.Repeat(string(verbatim), lacking)
		}
	}
	return w.grid
}

// unmistakable spells a stored number so that its point cannot be taken for a thousands mark, as that of 1.234 can.
func unmistakable(number string) string {
	if point := len(number) - len(".234"); point > 0 && number[point] == '.' && markShownBy(number) == eitherMark {
		return number + "0"
	}
	return number
}
