package table

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func mustAssign(t *testing.T, table *Table, roles map[string]Role) map[string]Role {
	t.Helper()
	exact, err := table.Assign(roles)
	if err != nil {
		t.Fatal(err)
	}
	return exact
}

func TestAssignOverridesWhatWasInferred(t *testing.T) {
	table := build(numbers("sample_id", 7, 9, 8), numbers("Shoe size", 40, 41, 44), numbers("age", 3, 5, 4), numbers("x", 1, 2, 4))
	exact := mustAssign(t, table, map[string]Role{"sample_id": Feature, "shoe_size": Identifier, "age": Annotation, "x": Ignored})
	wantEqual(t, "role", exact["Shoe size"], Identifier)
	data := mustSelect(t, table, "")
	wantEqual(t, "features", data.Features, []string{"sample_id"})
	wantEqual(t, "ids", data.IDs, []string{"40", "41", "44"})
	wantEqual(t, "notes", len(data.Notes), 3)

	for want, roles := range map[string]map[string]Role{"no column named": {"y": Feature}, "no role": {"x": "judge"}} {
		if _, err := build(numbers("x", 1, 2)).Assign(roles); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v", roles, err)
		}
	}
}

func TestOneHotPoolsRareValuesAndMarksMissingOnes(t *testing.T) {
	table := build(text("colour", "red", "blue", "blue", "", "teal", "red", "blue", "pink"), series("x", 8, 0, 0.5),
		text("same", slices.Repeat([]string{"a"}, 8)...), text("name", "a", "b", "c", "d", "e", "f", "g", "h"))
	mustAssign(t, table, map[string]Role{"colour": Feature, "same": Feature, "name": Feature})
	most, data := table.MostFeatures(), mustSelect(t, table, "")
	wantEqual(t, "features", data.Features, []string{"x", "colour = blue", "colour = red", "colour = (other)", "colour = (missing)"})
	wantEqual(t, "rows 3 to 6", data.X.RawMatrix().Data[10:30], []float64{
		1, 1, 0, 0, 0,
		1.5, 0, 0, 0, 1,
		2, 0, 0, 1, 0,
		2.5, 0, 1, 0, 0,
	})
	if most < len(data.Features) {
		t.Errorf("MostFeatures is %d", most)
	}
}

func TestOneHotTakesTheCommonestValuesOfATableOfText(t *testing.T) {
	var cells []string
	for i := range 90 {
		cells = append(cells, "v"+strconv.Itoa(i%30))
	}
	table := build(text("a", cells...), text("b", cells...))
	table.EncodeText(func(name string) bool { return name == "b" })
	most, data := table.MostFeatures(), mustSelect(t, table, "")
	if len(data.Features) != mostLevels+1 || most < len(data.Features) {
		t.Errorf("there are %d features, and MostFeatures is %d", len(data.Features), most)
	}
}

func TestProfiles(t *testing.T) {
	table := build(numbers("count", 1, 3, 3, nan), numbers("wide", -1e308, 1e308, 0.5, 0.5), numbers("same", 2.5, 2.5, 2.5, 2.5),
		numbers("empty", nan, nan, nan, nan), text("kind", "a", "b", "b", ""))
	wide := make([]int, profileBars)
	wide[0], wide[8], wide[15] = 1, 2, 1
	wantEqual(t, "profiles", table.Profiles(table.Columns), []Profile{
		{Name: "count", Numeric: true, Role: Feature, Missing: 1, Bars: []int{1, 0, 2}, Low: 1, High: 3, Preview: []string{"1", "3", "3", ""}},
		{Name: "wide", Numeric: true, Role: Feature, Bars: wide, Low: -1e308, High: 1e308, Preview: []string{"-1e+308", "1e+308", "0.5", "0.5"}},
		{Name: "same", Numeric: true, Role: Feature, Bars: []int{4}, Low: 2.5, High: 2.5, Preview: []string{"2.5", "2.5", "2.5", "2.5"}},
		{Name: "empty", Numeric: true, Role: Feature, Missing: 4, Preview: []string{"", "", "", ""}},
		{Name: "kind", Role: Annotation, Missing: 1, Bars: []int{2, 1}, Distinct: 2, Preview: []string{"a", "b", "b", ""}},
	})
}
