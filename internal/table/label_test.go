package table

import (
	"fmt"
	"slices"
	"testing"
)

func TestLikelyLabel(t *testing.T) {
	x := numbers("x", 1.5, 2.5, 3.5, 4.5)
	classes := func(name string) column { return text(name, "a", "b", "a", "b") }
	codes := func(name string) column { return numbers(name, 0, 1, 0, 1) }
	for _, test := range []struct {
		columns []column
		want    string
	}{
		{[]column{classes("site"), x, classes("kind")}, "kind"},
		{[]column{classes("Species"), x, classes("sex")}, "Species"},
		{[]column{x, codes("Target"), classes("site")}, "Target"},
		{[]column{x, codes("class_label")}, "class_label"},
		{[]column{x, codes("children"), codes("subclass")}, ""},
		{[]column{numbers("target", 1.5, 2.5, 3.5, 4.5)}, ""},
		{[]column{x, text("name", "a", "b", "c", "d"), text("site", "a", "a", "a", "a")}, ""},
	} {
		wantEqual(t, "label", build(test.columns...).LikelyLabel(), test.want)
	}
}

func TestLabelChoices(t *testing.T) {
	columns := []column{numbers("dose", 1, 0.5, 1, 0.5), numbers("count", 1, 2, 3, 4)}
	for j := range 60 {
		columns = append(columns, numbers(fmt.Sprint("q", j), 0, 1, 0, 1))
	}
	got := build(append(columns, text("site", "a", "b", "a", "b"), text("kind", "a", "b", "b", "a"))...).LabelChoices()
	wantEqual(t, "first choices", got[:4], []string{"kind", "site", "q0", "q1"})
	wantEqual(t, "choices", len(got), 50)
}

func TestClassesAreInNaturalOrder(t *testing.T) {
	for _, want := range [][]string{
		{"class 0", "class 1", "class 2", "class 10"},
		{"0 h", "0.25 h", "0.5 h", "2 h", "10 h", "100 h"},
		{"-10", "-1", "0.25", "0.5", "2", "10"},
		{"apple", "Banana", "éclair", "fig"},
	} {
		reversed := slices.Clone(want)
		slices.Reverse(reversed)
		labels := mustSelect(t, build(series("x", len(want), 0, 0.5), text("kind", reversed...)), "kind").Labels
		wantEqual(t, "classes", labels.Classes, want)
		wantEqual(t, "class of the first row", labels.Classes[labels.Codes[0]], reversed[0])
	}
}

func TestLabelNotes(t *testing.T) {
	data := mustSelect(t, build(series("x", 3, 0, 0.5), text("Kind", "owl", "", "Owl.")), "kind ")
	wantEqual(t, "codes", data.Labels.Codes, []int32{0, -1, 1})
	wantEqual(t, "notes", data.Notes, []string{
		"Column “Kind” is the label and was not used as a feature.",
		"The label is missing in 1 row.",
		"The classes “owl” and “Owl.” are spelled almost alike, and were kept apart.",
	})
}
