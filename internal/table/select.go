package table

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/fault"
)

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
			return compute.Data{}, fault.New(fault.Invalid, "%v %s", err, t.suggestLabel())
		}
		if data.Labels, err = t.labels(c); err != nil {
			return compute.Data{}, err
		}
		label = c.Name
		data.Notes = append(data.Notes, describeLabels(data.Labels)...)
	}

	var (
		numeric, text []Column
		omitted       [len(omissionPhrases)][]string
	)
	variation := t.variation()
	for _, c := range t.Columns {
		switch reason := t.reasonToOmit(c, variation); {
		case c.Name == label:
		case reason != used:
			omitted[reason] = append(omitted[reason], c.Name)
		case c.Text != nil:
			text = append(text, c)
		default:
			numeric, data.Features = append(numeric, c), append(data.Features, c.Name)
		}
	}
	if len(numeric)+len(text) == 0 {
		return compute.Data{}, noFeatures(omitted[isConstant])
	}
	for reason, names := range omitted {
		data.Notes = append(data.Notes, omission(reason).describe(names)...)
	}
	data.Notes = append(data.Notes, t.doubts(numeric)...)
	if len(text) == 0 {
		data.X = t.takeNumbers(numeric)
	} else {
		t.addOneHot(&data, numeric, text)
	}
	return data, nil
}

func noFeatures(constant []string) error {
	if len(constant) > 0 {
		return fault.New(fault.Invalid, "Nothing varies: every row has the same value in %s. The table needs a numeric column that is not constant.", List(constant))
	}
	return fault.New(fault.Invalid, "The table has no numeric column to analyse. Write measurements as plain numbers, with their units in the header, "+
		"or make features of categories with the one-hot option. If the observations are in columns, turn on the transpose option.")
}

// doubts points out features that may not be measurements, where the evidence is too weak to drop them.
func (t *Table) doubts(features []Column) []string {
	if len(features) == 0 {
		return nil
	}
	var notes []string
	if first := features[0]; t.Rows >= fewestCounted && t.countsRows(first) {
		notes = append(notes, fmt.Sprintf("Column %s counts the rows, and was used as a feature. If it is only an index, give it the role of identifier.", quote(first.Name)))
	}
	for _, c := range slices.Compact([]Column{features[0], features[len(features)-1]}) {
		if isNamed(labelName, c.Name) {
			notes = append(notes, fmt.Sprintf("Column %s is named like a label, and was used as a feature.", quote(c.Name)))
		}
	}
	return notes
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
