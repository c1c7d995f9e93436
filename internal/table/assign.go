package table

import (
	"maps"
	"slices"

	"lowdim/internal/fault"
)

// Roles lists the roles that a user can give.
var Roles = []Role{Feature, Annotation, Identifier, Ignored}

// Assign overrides the inferred roles of the named columns. A text column that becomes a feature is encoded one-hot.
// It returns the same roles under the columns' exact names.
func (t *Table) Assign(roles map[string]Role) (map[string]Role, error) {
	if len(roles) == 0 {
		return nil, nil
	}
	places := make(map[string]int, len(t.Columns))
	for j, c := range t.Columns {
		places[c.Name] = j
	}
	exact := map[string]Role{}
	for _, name := range slices.Sorted(maps.Keys(roles)) {
		role := roles[name]
		if !slices.Contains(Roles, role) {
			return nil, fault.New(fault.Invalid, "There is no role %s. Choose feature, annotation, identifier or ignored.", quote(string(role)))
		}
		if _, found := places[name]; !found {
			c, err := t.find(name)
			if err != nil {
				return nil, err
			}
			name = c.Name
		}
		t.Columns[places[name]].Role, exact[name] = role, role
	}
	return exact, nil
}

// EncodeText makes a feature of every text annotation whose values repeat, apart from those that it is told to spare.
func (t *Table) EncodeText(spare func(name string) bool) {
	for j, c := range t.Columns {
		if c.Role == Annotation && c.Text != nil && c.Text.hasRepeats() && !spare(c.Name) {
			t.Columns[j].Role = Feature
		}
	}
}
