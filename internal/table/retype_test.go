package table

import "testing"

// byLength stands in for a parser: a word is worth its length, and "?!" is no number.
func byLength(words []string) []float64 {
	values := make([]float64, len(words))
	for i, word := range words {
		if values[i] = float64(len(word)); word == "?!" {
			values[i] = nan
		}
	}
	return values
}

func TestRetypeMovesColumnsInAndOutOfTheMatrix(t *testing.T) {
	table := build(numbers("zip", 501, 501, 7), text("size", "s", "sss", "s"), numbers("x", 1.5, 2, 4))
	if err := table.Retype([]string{"zip"}, []string{"size"}, byLength); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "columns", table.Columns, []Column{
		{Name: "zip", Role: Annotation, Text: &Text{Levels: []string{"501", "7"}, Codes: []int32{0, 0, 1}}},
		{Name: "size", Role: Feature},
		{Name: "x", Role: Feature, Slot: 1},
	})
	wantEqual(t, "numbers", table.Numbers.RawMatrix().Data, []float64{1, 1.5, 3, 2, 1, 4})
}

func TestRetypeRefusesAColumnWithNoNumbers(t *testing.T) {
	wantInvalid(t, build(text("mood", "?!", "?!")).Retype(nil, []string{"mood"}, byLength), "Nothing in column “mood”")
}
