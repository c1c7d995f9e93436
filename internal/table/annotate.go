package table

import (
	"slices"

	"lowdim/internal/fault"
)

// Annotate joins a second table to t by position. Its columns never become features.
func (t *Table) Annotate(labels *Table) error {
	joined := make([]Column, len(labels.Columns))
	for j, c := range labels.Columns {
		text := *labels.asText(c, labels.Rows)
		// Blank lines at the end of a file are missing labels only as far as the data goes.
		for len(text.Codes) > t.Rows && text.Codes[len(text.Codes)-1] == missing {
			text.Codes = text.Codes[:len(text.Codes)-1]
		}
		if len(text.Codes) != t.Rows {
			return fault.New(fault.Invalid, "The data has %s rows, but the labels file has %s below its header. "+
				"It needs a first line that names its columns, then one line for each row of the data.", count(t.Rows), count(len(text.Codes)))
		}
		joined[j] = Column{Name: c.Name, Role: Annotation, Text: &text}
		if c.Role == Identifier && len(joined) > 1 {
			joined[j].Role = Identifier
		}
	}
	joined, err := t.withoutSharedIDs(joined)
	if err != nil {
		return err
	}
	first := len(t.Columns)
	t.Columns = append(t.Columns, joined...)
	t.completeNames()
	candidates := slices.DeleteFunc(slices.Clone(t.Columns[first:]), func(c Column) bool { return c.Role == Identifier })
	if len(candidates) == 1 {
		t.GivenLabel = candidates[0].Name
	}
	return nil
}

// withoutSharedIDs drops the identifiers that t has already, once they have shown the rows to be in the same order.
func (t *Table) withoutSharedIDs(joined []Column) ([]Column, error) {
	own := map[string]Column{}
	for _, c := range t.Columns {
		if c.Role == Identifier && NamesIdentifier(c.Name) {
			own[c.Name] = c
		}
	}
	var kept []Column
	for _, c := range joined {
		twin, shared := own[c.Name]
		if !shared {
			kept = append(kept, c)
			continue
		}
		ids := t.asText(twin, t.Rows)
		for i := range t.Rows {
			if ids.at(i) != c.Text.at(i) {
				return nil, fault.New(fault.Invalid, "Column %s differs between the data and the labels file at row %s. "+
					"Rows are joined by position, so put both files in the same order.", quote(c.Name), count(i+1))
			}
		}
	}
	return kept, nil
}
