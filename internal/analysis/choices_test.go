package analysis

import (
	"reflect"
	"testing"

	"lowdim/internal/table"
)

func TestSettle(t *testing.T) {
	for name, c := range map[string]struct {
		choices Choices
		label   string
		roles   []table.Role
	}{
		"nothing chosen":               {Choices{}, "kind", []table.Role{table.Annotation, table.Annotation}},
		"no label":                     {Choices{Label: new("")}, "", []table.Role{table.Annotation, table.Annotation}},
		"one-hot spares the label":     {Choices{Setup: Setup{OneHot: true}}, "kind", []table.Role{table.Feature, table.Annotation}},
		"a feature is never the label": {Choices{Setup: Setup{Roles: map[string]table.Role{"Kind": table.Feature}}}, "site", []table.Role{table.Annotation, table.Feature}},
	} {
		words := table.NewText([]string{"a", "b", "a", "b"})
		data := table.New(4, []table.Column{{Name: "site", Text: words}, {Name: "kind", Text: words}}, nil)
		for range 2 {
			settings, err := c.choices.Settle(data)
			if roles := []table.Role{data.Columns[0].Role, data.Columns[1].Role}; err != nil || settings.Label != c.label || !reflect.DeepEqual(roles, c.roles) {
				t.Errorf("%s: the label is %q and the roles are %v, %v", name, settings.Label, roles, err)
			}
		}
	}
}
