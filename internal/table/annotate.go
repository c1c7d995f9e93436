package table

import (
	"fmt"
	"slices"

	"lowdim/internal/fault"
)

// Annotate joins a second table to t: by an id that both have, or else by position. Its columns do not become features.
func (t *Table) Annotate(labels *Table) error {
	link, err := t.findLink(labels)
	if err != nil {
		return err
	}
	return t.join(labels, link)
}

// AnnotateByPosition is Annotate whatever the ids say.
func (t *Table) AnnotateByPosition(labels *Table) error { return t.join(labels, nil) }

func (t *Table) join(labels *Table, link *link) (err error) {
	var source []int32
	if link != nil {
		source, t.Notes = link.source, append(t.Notes, link.describe(labels.Rows)...)
	} else if source, err = t.byPosition(labels); err != nil {
		return err
	}
	first := len(t.Columns)
	for _, c := range labels.Columns {
		if link != nil && c.Name == link.theirs.Name {
			continue
		}
		joined := Column{Name: c.Name, Role: Annotation, Text: labels.asText(c, labels.Rows).pick(source)}
		// A few different values on their own are classes; many are names, as the words of an embedding are.
		if c.Role == Identifier && (len(labels.Columns) > 1 || t.Rows > fewClasses) {
			joined.Role = Identifier
		}
		t.Columns = append(t.Columns, joined)
	}
	t.completeNames()
	candidates := slices.DeleteFunc(slices.Clone(t.Columns[first:]), func(c Column) bool { return c.Role == Identifier })
	switch {
	case len(candidates) != 1:
	case len(candidates[0].Text.Levels) <= fewClasses || t.groupsRows(candidates[0], maxClasses):
		t.GivenLabel = candidates[0].Name
	default:
		t.Notes = append(t.Notes, fmt.Sprintf("Column %s has too many different values to be the label.", quote(candidates[0].Name)))
	}
	return nil
}

// byPosition pairs each row with the row of labels in the same place.
func (t *Table) byPosition(labels *Table) ([]int32, error) {
	// Blank lines at the end of a file are missing labels only as far as the data goes.
	rows := labels.Rows
	for rows > t.Rows && labels.isBlank(rows-1) {
		rows--
	}
	if rows != t.Rows {
		return nil, fault.New(fault.Invalid, "The data has %s rows, but the labels file has %s below its header. "+
			"It needs a first line that names its columns, then one line for each row of the data; or both need an id column of the same name.",
			count(t.Rows), count(rows))
	}
	if len(t.identifiers()) > 0 && len(labels.identifiers()) > 0 && len(labels.Columns) > 1 {
		t.Notes = append(t.Notes, "The rows of the labels file were joined by position, and not by their ids.")
	}
	source := make([]int32, rows)
	for i := range source {
		source[i] = int32(i)
	}
	return source, nil
}

func (t *Table) isBlank(row int) bool {
	return !slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Text == nil || c.Text.Codes[row] != missing })
}
