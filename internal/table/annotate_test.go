package table

import "testing"

func TestAnnotate(t *testing.T) {
	for _, test := range []struct {
		name   string
		labels *Table
		label  string
		codes  []int32
	}{
		{"lone column", build(text("y", "b", "a", "c")), "y", []int32{1, 0, 2}},
		{"numeric", build(numbers("y", 10, 2, nan)), "y", []int32{1, 0, -1}},
		{"blank lines at the end", build(text("y", "a", "b", "", "", "")), "y", []int32{0, 1, -1}},
		{"with an index", build(text("", "0", "1", "2"), text("y", "a", "b", "a")), "y", []int32{0, 1, 0}},
		{"with the same ids", build(text("id", "7", "8", "9"), text("y", "a", "b", "a")), "y", []int32{0, 1, 0}},
		{"with the ids in another order", build(text("id", "9", "7", "5"), text("y", "a", "b", "c")), "y", []int32{1, -1, 0}},
		{"with a name in use", build(text("x", "a", "b", "a")), "x (2)", []int32{0, 1, 0}},
	} {
		t.Run(test.name, func(t *testing.T) {
			table := build(numbers("id", 7, 8, 9), numbers("x", 1, 2, 4))
			if err := table.Annotate(test.labels); err != nil {
				t.Fatal(err)
			}
			wantEqual(t, "label", table.LikelyLabel(), test.label)
			data := mustSelect(t, table, test.label)
			wantEqual(t, "codes", data.Labels.Codes, test.codes)
			wantEqual(t, "features", data.Features, []string{"x"})
		})
	}
}

func TestAnnotationsAreNeverFeatures(t *testing.T) {
	table := build(numbers("x", 1, 2))
	if err := table.Annotate(build(numbers("age", 30, 40), numbers("mass", 1.5, 2.5))); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "features", mustSelect(t, table, "").Features, []string{"x"})
}

func TestAnnotateRefusesRowsThatDoNotMatch(t *testing.T) {
	table := build(numbers("id", 7, 8, 9), numbers("x", 1, 2, 4))
	wantInvalid(t, table.Annotate(build(text("a", "b", "a"))), "3 rows, but the labels file has 2")
	wantInvalid(t, table.Annotate(build(text("y", "a", "b", "a", "b"))), "has 4")
	wantInvalid(t, table.Annotate(build(text("id", "7", "9", "9"), text("y", "a", "b", "a"))), "more than one row")
}
