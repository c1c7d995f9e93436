package table

import "testing"

func TestRoles(t *testing.T) {
	const rows = 12
	named := func(name string) column { return series(name, rows, 500, 7) }
	for want, columns := range map[Role][]column{
		Identifier: {
			named("id"), named("sample_id"), named("PassengerId"), named("userid"), named("ID number"), named("Sample code number"),
			named("Patient No."), named("Unnamed: 0"), named("__index_level_0__"), named(""),
			series("index", rows, 0, 1), series("No.", rows, 1, 1), series("#", rows, 1, 1),
			text("name", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"),
		},
		Feature: {
			named("width"), named("lipid"), named("LIPID"), named("acid"), named("idle"), named("ID1"), named("id_2"), named("grid"),
			named("index"), named("NO"), named("refractive index"), named("number of rooms"), named("flowering date"),
			series("day", rows, 1, 1), series("ID", rows, 0.5, 0.25), series("", rows, 0.5, 0.25), series("update", rows, 45000, 1),
		},
		Annotation: {
			series("Visit date", rows, 45000, 1), series("timestamp", rows, 1.7e9, 0.5),
			text("name", "a", "a", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"),
		},
	} {
		for _, c := range columns {
			wantEqual(t, "role of "+c.name, build(c, named("x")).Columns[0].Role, want)
		}
	}
}

func TestRolesWithoutAHeader(t *testing.T) {
	for name, test := range map[string]struct {
		first column
		want  Role
	}{
		"row count":          {series("", 12, 1, 1), Identifier},
		"names":              {text("", "Mazda RX4 Wag", "Fiat 128"), Identifier},
		"documents":          {text("", "The parcel came late and was damp", "Would not buy this again"), Annotation},
		"too few to tell":    {series("", 3, 1, 1), Feature},
		"sorted measurement": {series("", 12, 150, 1), Feature},
	} {
		wantEqual(t, name, build(test.first).Columns[0].Role, test.want)
	}
}
