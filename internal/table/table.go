// Package table holds a data set as typed columns with roles, and selects the part that is analysed.
package table

import (
	"fmt"
	"io"
	"math"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/pack"
)

// Table is a data set as it was read.
type Table struct {
	Rows    int      `json:"rows"`
	Columns []Column `json:"columns"`
	// Numbers holds the numeric columns side by side, and is nil when there are none.
	// NaN marks a missing cell; nothing is infinite.
	Numbers *mat.Dense `json:"-"`
	// SharedUnit is set when the numeric columns need no scaling to be compared.
	SharedUnit bool `json:"shared_unit"`
	// Image is set when each row's numbers are a picture.
	Image *ImageShape `json:"image,omitempty"`
	// SampleRate is in rows per second, and is set when the columns are channels of sound.
	SampleRate int `json:"sample_rate,omitempty"`
	// GivenLabel names the column that arrived alone in a table of labels.
	GivenLabel string `json:"given_label,omitempty"`
	// Notes lists the decisions made while reading, in whole sentences that quote no numeric cell.
	Notes []string `json:"notes"`
}

// ImageShape says how a row makes a picture: line by line from the top, with a pixel's channels together, from 0 to 255.
type ImageShape struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Channels is 1 for grey, or 3 for red, green and blue.
	Channels int `json:"channels"`
}

// Column describes one column. It is numeric unless it has Text.
type Column struct {
	Name string `json:"name"`
	Role Role   `json:"role"`
	Text *Text  `json:"text,omitempty"`
	// Slot is a numeric column's place in the table's Numbers.
	Slot int `json:"slot,omitempty"`
}

// New makes a table, gives every column a name of its own and infers its role.
// The columns need only their Name, which may be empty, and their Text; those without Text are in numbers, in order.
func New(rows int, columns []Column, numbers *mat.Dense) *Table {
	t := &Table{Rows: rows, Columns: columns, Numbers: numbers}
	slot := 0
	for j := range columns {
		columns[j].Name = clean(columns[j].Name)
		if columns[j].Text == nil {
			columns[j].Slot = slot
			slot++
		}
	}
	t.inferRoles()
	t.completeNames()
	return t
}

// FromMatrix makes a table of a bare array, whose columns are all features in one unit.
func FromMatrix(numbers *mat.Dense) *Table {
	rows, width := numbers.Dims()
	columns := make([]Column, width)
	for j := range columns {
		columns[j] = Column{Name: PositionalName(j), Role: Feature, Slot: j}
	}
	return &Table{Rows: rows, Columns: columns, Numbers: numbers, SharedUnit: true}
}

// Encode writes the table in its stored form.
func (t *Table) Encode(w io.Writer) error {
	return pack.Write(w, t, t.Numbers)
}

// Decode reads what Encode wrote.
func Decode(r io.Reader) (*Table, error) {
	t := &Table{}
	if err := pack.Read(r, t, &t.Numbers); err != nil {
		return nil, fmt.Errorf("decode table: %w", err)
	}
	return t, nil
}

// every reports whether all the numbers present in a numeric column pass the test.
func (t *Table) every(c Column, test func(row int, v float64) bool) bool {
	for i := range t.Rows {
		if v := t.Numbers.At(i, c.Slot); !math.IsNaN(v) && !test(i, v) {
			return false
		}
	}
	return true
}

func (t *Table) isWhole(c Column) bool {
	return t.every(c, func(_ int, v float64) bool { return !isFraction(v) })
}

func isFraction(v float64) bool { return v > math.Floor(v) }

// asText returns any column as text, or nil if it has more than limit distinct values.
func (t *Table) asText(c Column, limit int) *Text {
	if c.Text != nil {
		if len(c.Text.Levels) > limit {
			return nil
		}
		return c.Text
	}
	text := &Text{}
	codes := map[float64]int32{}
	for i := range t.Rows {
		v := t.Numbers.At(i, c.Slot)
		code, seen := codes[v]
		switch {
		case math.IsNaN(v):
			code = missing
		case !seen && len(codes) == limit:
			return nil
		case !seen:
			code = text.addLevel(spellNumber(v))
			codes[v] = code
		}
		text.Codes = append(text.Codes, code)
	}
	return text
}

func spellNumber(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
