package table

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/fault"
)

// An omission is a reason to leave a column out of the features.
type omission int

const (
	used omission = iota
	isIdentifier
	isText
	isDate
	isEmpty
	isConstant
)

// omissionPhrases says each reason of one column and of several.
var omissionPhrases = [...]struct{ one, many string }{
	isIdentifier: {"is an identifier", "are identifiers"},
	isText:       {"holds text", "hold text"},
	isDate:       {"holds dates", "hold dates"},
	isEmpty:      {"is empty", "are empty"},
	isConstant:   {"is constant", "are constant"},
}

// Select returns the features and, unless label is empty, that column's classes.
// The result takes over the table's numbers, so after a success the table must not be used again.
func (t *Table) Select(label string) (compute.Data, error) {
	if t.Rows < 2 {
		return compute.Data{}, fault.New(fault.Invalid, "The table has only one row of data, and at least two are needed. "+
			"If the observations run along that row, turn on the transpose option.")
	}
	data := compute.Data{SharedUnit: t.SharedUnit, IDs: t.ids(), Notes: slices.Clone(t.Notes)}
	if label != "" {
		c, err := t.find(label)
		if err != nil {
			return compute.Data{}, err
		}
		if data.Labels, err = t.labels(c); err != nil {
			return compute.Data{}, err
		}
		label = c.Name
		data.Notes = append(data.Notes, describeLabels(data.Labels)...)
	}

	var (
		features []Column
		omitted  [len(omissionPhrases)][]string
	)
	variation := t.variation()
	for _, c := range t.Columns {
		if c.Name == label {
			continue
		}
		if reason := reasonToOmit(c, variation); reason != used {
			omitted[reason] = append(omitted[reason], c.Name)
			continue
		}
		features = append(features, c)
		data.Features = append(data.Features, c.Name)
	}
	if len(features) == 0 {
		return compute.Data{}, noFeatures(omitted[isConstant])
	}
	for reason, names := range omitted {
		data.Notes = append(data.Notes, omission(reason).describe(names)...)
	}
	data.Notes = append(data.Notes, t.doubts(features)...)
	data.X = t.takeNumbers(features)
	return data, nil
}

func reasonToOmit(c Column, variation []omission) omission {
	switch {
	case c.Role == Identifier:
		return isIdentifier
	case c.Text != nil:
		return isText
	case c.Role == Annotation:
		return isDate
	default:
		return variation[c.Slot]
	}
}

func (o omission) describe(names []string) []string {
	switch len(names) {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("Column %s %s and was not used.", List(names), omissionPhrases[o].one)}
	default:
		return []string{fmt.Sprintf("Columns %s %s and were not used.", List(names), omissionPhrases[o].many)}
	}
}

func noFeatures(constant []string) error {
	if len(constant) > 0 {
		return fault.New(fault.Invalid, "Nothing varies: every row has the same value in %s. The table needs a numeric column that is not constant.", List(constant))
	}
	return fault.New(fault.Invalid, "The table has no numeric column to analyse. Write measurements as plain numbers, with their units in the header. "+
		"If the observations are in columns, turn on the transpose option.")
}

// doubts points out features that may not be measurements, where the evidence is too weak to drop them.
func (t *Table) doubts(features []Column) []string {
	var notes []string
	if first := features[0]; t.Rows >= fewestCounted && t.countsRows(first) {
		notes = append(notes, fmt.Sprintf("Column %s counts the rows, and was used as a feature. If it is only an index, name it “id”.", quote(first.Name)))
	}
	for _, c := range slices.Compact([]Column{features[0], features[len(features)-1]}) {
		if isNamed(labelName, c.Name) {
			notes = append(notes, fmt.Sprintf("Column %s is named like a label, and was used as a feature.", quote(c.Name)))
		}
	}
	return notes
}

// variation says of each slot whether it is empty, constant or used.
// It goes by rows, as the memory does, and stops watching a column once that has varied.
func (t *Table) variation() []omission {
	if t.Numbers == nil {
		return nil
	}
	width := t.Numbers.RawMatrix().Cols
	state, first, watched := make([]omission, width), make([]float64, width), make([]int, width)
	for slot := range width {
		state[slot], watched[slot] = isEmpty, slot
	}
	for i := 0; i < t.Rows && len(watched) > 0; i++ {
		row := t.Numbers.RawRowView(i)
		watched = slices.DeleteFunc(watched, func(slot int) bool {
			switch v := row[slot]; {
			case math.IsNaN(v):
			case state[slot] == isEmpty:
				state[slot], first[slot] = isConstant, v
			case v != first[slot]:
				state[slot] = used
			}
			return state[slot] == used
		})
	}
	return state
}

// takeNumbers closes up the given columns inside the table's own matrix, so that no second one is needed.
func (t *Table) takeNumbers(columns []Column) *mat.Dense {
	raw := t.Numbers.RawMatrix()
	if len(columns) == raw.Cols {
		return t.Numbers
	}
	slots := make([]int, len(columns))
	for j, c := range columns {
		slots[j] = c.Slot
	}
	kept := raw.Data[:0]
	for i := range t.Rows {
		row := t.Numbers.RawRowView(i)
		for _, slot := range slots {
			kept = append(kept, row[slot])
		}
	}
	return mat.NewDense(t.Rows, len(slots), kept)
}
