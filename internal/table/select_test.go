package table

import (
	"fmt"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
)

func TestSelect(t *testing.T) {
	data := mustSelect(t, build(
		numbers("", 0, 1, 2), numbers("sample_id", 907, 315, 1e6), numbers("a", 1, nan, 3), numbers("dose", 0.1, nan, 0.1),
		numbers("target", 10, 2, nan), text("site", "x", "x", "y"), numbers("b", 4, 4, 6), numbers("ratio", nan, nan, nan),
	), "target")
	wantEqual(t, "X", fmt.Sprint(data.X.RawMatrix().Data), "[1 4 NaN 4 3 6]")
	wantEqual(t, "features", data.Features, []string{"a", "b"})
	wantEqual(t, "IDs", data.IDs, []string{"907", "315", "1000000"})
	wantEqual(t, "labels", data.Labels, &compute.Labels{Column: "target", Classes: []string{"2", "10"}, Codes: []int32{1, 0, compute.Unlabelled}})
	wantEqual(t, "notes", data.Notes[2:], []string{
		"Columns “V1” and “sample_id” are identifiers and were not used.",
		"Column “site” holds text and was not used.",
		"Column “ratio” is empty and was not used.",
		"Column “dose” is constant and was not used.",
	})
}

func TestSelectDoesNotCopyAMatrixOfFeatures(t *testing.T) {
	m := mat.NewDense(2, 2, []float64{0, 5, 1, 7})
	if data := mustSelect(t, FromMatrix(m), ""); data.X != m || !data.SharedUnit || data.IDs != nil || data.Labels != nil {
		t.Errorf("got %+v, want the matrix itself in a shared unit", data)
	}
}

func TestSelectPointsOutDoubtfulFeatures(t *testing.T) {
	data := mustSelect(t, build(series("X", 10, 1, 1), series("class", 10, 0, 2)), "")
	wantEqual(t, "notes", data.Notes, []string{
		"Column “X” counts the rows, and was used as a feature. If it is only an index, give it the role of identifier.",
		"Column “class” is named like a label, and was used as a feature.",
	})
}

func TestSelectAllowsOneClass(t *testing.T) {
	wantEqual(t, "classes", mustSelect(t, build(numbers("x", 1, 2), text("kind", "a", "a")), "kind").Labels.Classes, []string{"a"})
}

func TestSelectRefusals(t *testing.T) {
	x := numbers("x", 1, 2, 3, 4)
	for _, test := range []struct {
		table         *Table
		label, phrase string
	}{
		{build(numbers("x", 1)), "", "only one row"},
		{build(text("kind", "a", "b")), "", "no numeric column"},
		{build(x), "x", "no numeric column"},
		{build(numbers("a", 2, 2), numbers("b", 3, nan)), "", "Nothing varies"},
		{build(x, text("kind", "a", "b", "a", "b")), "knid", "no column named “knid”. The columns are “x” and “kind”. The label can be chosen from “kind”."},
		{build(x, text("kind", "", "", "", "")), "kind", "is empty"},
		{build(column{name: "mass", numbers: slices.Repeat(series("", 40, 0, 0.1).numbers, 5)}), "mass", "continuous"},
		{build(series("code", 40, 5, 3)), "code", "identifier"},
		{build(column{name: "word", numbers: slices.Repeat(series("", 1001, 0, 1).numbers, 3)}), "word", "at most 1,000"},
	} {
		_, err := test.table.Select(test.label)
		wantInvalid(t, err, test.phrase)
	}
}
