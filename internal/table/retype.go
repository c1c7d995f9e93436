package table

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute/linalg"
	"lowdim/internal/fault"
)

// Retype turns the named columns into text, and into numbers.
// Parse is given a column's different words, and returns a number or NaN for each.
func (t *Table) Retype(text, numeric []string, parse func(words []string) []float64) error {
	changed := false
	for _, name := range text {
		c, err := t.named(name, "text")
		if err != nil {
			return err
		}
		if c.Text == nil {
			c.Text, changed = t.asText(*c, t.Rows), true
		}
		if c.Role == Feature {
			c.Role = Annotation
		}
	}
	parsed := map[string][]float64{}
	for _, name := range numeric {
		c, err := t.named(name, "numeric")
		if err != nil {
			return err
		}
		if !NamesIdentifier(c.Name) {
			c.Role = Feature
		}
		if c.Text == nil {
			continue
		}
		values := parse(c.Text.Levels)
		if !slices.ContainsFunc(values, func(v float64) bool { return !math.IsNaN(v) }) {
			return fault.New(fault.Invalid, "Nothing in column %s is a number. Take it out of the numeric option.", quote(c.Name))
		}
		if slices.ContainsFunc(values, math.IsNaN) {
			t.Notes = append(t.Notes, "The words in column "+quote(c.Name)+" were read as missing, since it was set to be numeric.")
		}
		parsed[c.Name], changed, t.SharedUnit = values, true, false
	}
	if changed {
		t.gatherNumbers(parsed)
	}
	return nil
}

func (t *Table) named(name, option string) (*Column, error) {
	names := make([]string, len(t.Columns))
	for j, c := range t.Columns {
		if names[j] = c.Name; c.Name == name {
			return &t.Columns[j], nil
		}
	}
	return nil, fault.New(fault.Invalid, "The %s option names %s, and there is no such column. The columns are %s.", option, quote(name), List(names))
}

// gatherNumbers makes the matrix anew, of the columns that are still numeric and of those whose levels were parsed.
func (t *Table) gatherNumbers(parsed map[string][]float64) {
	var (
		sources []Column
		levels  [][]float64
	)
	for j, c := range t.Columns {
		if t.Columns[j].Slot = 0; c.Text == nil || parsed[c.Name] != nil {
			t.Columns[j].Text, t.Columns[j].Slot = nil, len(sources)
			sources, levels = append(sources, c), append(levels, parsed[c.Name])
		}
	}
	old := t.Numbers
	if t.Numbers, t.Image = nil, nil; len(sources) == 0 {
		return
	}
	t.Numbers = mat.NewDense(t.Rows, len(sources), linalg.Alloc[float64](t.Rows*len(sources)))
	for i := range t.Rows {
		row := t.Numbers.RawRowView(i)
		for slot, c := range sources {
			switch {
			case c.Text == nil:
				row[slot] = old.At(i, c.Slot)
			case c.Text.Codes[i] == missing:
				row[slot] = math.NaN()
			default:
				row[slot] = levels[slot][c.Text.Codes[i]]
			}
		}
	}
}
