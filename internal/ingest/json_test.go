package ingest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
)

const (
	plainJSON   = `x=[1.5 -2] kind=["fox" "owl"]`
	indexedJSON = "V1=[0 1] " + plainJSON
)

var jsonCases = []readCase{
	{name: "records", file: `[{"x": 1.5, "kind": "fox"}, {"kind": "owl", "x": -2}]`, want: plainJSON},
	{name: "lines", file: "\ufeff{\"x\": 1.5, \"kind\": \"fox\"}\r\n\r\n{\"x\": -2, \"kind\": \"owl\"}", want: plainJSON},
	{name: "pasted", file: "```json\n// export\n" + `[{"x": 1.5, "kind": "fox"}, {"kind": "owl", "x": -2}]` + "\n```\n", want: plainJSON},
	{name: "wrapped", file: `{"ok": true, "result": {"rows": [{"x": 1.5, "kind": "fox"}, {"x": -2, "kind": "owl"}]}}`, want: plainJSON, note: "“ok”"},
	{name: "arrays", file: `[[1, 2], [3, 5.5]]`, want: "V1=[1 3] V2=[2 5.5]", note: "no header"},
	{name: "arrays under a header", file: `[["x", "kind"], [1.5, "fox"], [-2, "owl"]]`, want: plainJSON},
	{name: "columns", file: `{"x": [1.5, -2], "kind": ["fox", "owl"], "units": ["cm"]}`, want: plainJSON, note: "“units”"},
	{name: "pandas by column", file: `{"x": {"0": 1.5, "1": -2}, "kind": {"1": "owl", "0": "fox"}}`, want: indexedJSON},
	{name: "pandas by index", file: `{"0": {"x": 1.5, "kind": "fox"}, "1": {"x": -2, "kind": "owl"}}`, want: indexedJSON},
	{name: "pandas split", file: `{"columns": ["x", "kind"], "index": [0, 1], "data": [[1.5, "fox"], [-2, "owl"]]}`, want: indexedJSON},
	{name: "pandas table", file: `{"schema": {"fields": []}, "data": [{"x": 1.5, "kind": "fox"}, {"x": -2, "kind": "owl"}]}`, want: plainJSON},
	{name: "named rows", file: `{"a": {"x": 1.5, "kind": "fox"}, "b": {"x": -2, "kind": "owl"}}`, want: `V1=["a" "b"] ` + plainJSON},
	{name: "rows or columns", file: `{"x": {"a": 1, "b": 2}, "y": {"a": 3, "b": 5}}`, want: `V1=["a" "b"] x=[1 2] y=[3 5]`, note: "transpose option"},
	{name: "nested", file: `[{"at": {"x": 1, "y": 2}}, {"at": {"x": 3, "y": 5}}]`, want: "at.x=[1 3] at.y=[2 5]"},
	{name: "missing keys", file: `[{"x": 1}, {}, {"y": 2, "x": null}]`, want: "x=[1 NaN NaN] y=[NaN NaN 2]"},
	{name: "vectors", file: `[{"v": null}, {"v": [1, 2]}, {"v": [3, 5]}]`, want: "v[0]=[NaN 1 3] v[1]=[NaN 2 5]"},
	{name: "ragged vectors", file: `[{"v": [1]}, {"v": [3, 5]}]`, want: "v[0]=[1 3] v[1]=[NaN 5]", note: "differ in length"},
	{name: "tags", file: `[{"t": ["a","b"], "ok": true}, {"t": ["c"], "ok": false}]`, want: `t=["[\"a\",\"b\"]" "[\"c\"]"] ok=["true" "false"]`},
	{name: "numbers in strings", file: `[{"x": "1,5", "y": 1.234}, {"x": "n/a", "y": 2.345}]`, want: "x=[1.5 NaN] y=[1.234 2.345]"},
	{name: "Python's NaN", file: `[{"x": NaN, "s": "a NaN"}, {"x": -Infinity}, {"x": 1}]`, want: `x=[NaN NaN 1] s=["a NaN" "" ""]`},
	{name: "vectors by word", file: `{"cat": [1.5, 2.5, 7], "dog": [3.5, 0.5, 1]}`, options: Options{Transpose: true}, want: `V1=["cat" "dog"] V2=[1.5 3.5] V3=[2.5 0.5] V4=[7 1]`, note: "transposed"},
}

func TestJSON(t *testing.T) {
	testReads(t, jsonCases)
	testRefusals(t, []refusal{
		{name: "bad line", file: "{\"a\": 1}\n{\"a\": 2}\n{\"a\": 3,}\n", phrase: "not valid on line 3"},
		{name: "ragged arrays", file: `[[1, 2], [3], [4, 5], [6, 7]]`, phrase: "record 2 has 1 cell"},
		{name: "empty", file: `[]`, phrase: "no rows"},
		{name: "too deep", file: strings.Repeat("[", 1<<20), phrase: "max depth"},
	})
}

func TestOneEmbeddingHasASharedUnit(t *testing.T) {
	for more, want := range map[string]bool{``: true, `, "label": %d`: true, `, "id": %d`: true, `, "age": %d`: false, `, "w": [%d]`: false} {
		var file strings.Builder
		for i := range 4 {
			fmt.Fprintf(&file, `{"v": [%d.5, 700]%s}`, i, strings.ReplaceAll(more, "%d", fmt.Sprint(7*(i%2))))
		}
		if got := mustRead(t, file.String(), Options{}).SharedUnit; got != want {
			t.Errorf("SharedUnit with %q = %v, want %v", more, got, want)
		}
	}
}

func TestRandomJSONRoundTrips(t *testing.T) {
	for seed := range uint64(100) {
		want, cells := randomTable(seed)
		names, columns := cells[0], make([][]string, len(cells[0]))
		var records, arrays, vectors, lists []string
		for _, row := range cells[1:] {
			pairs := slices.Clone(row)
			for j, cell := range row {
				pairs[j], columns[j] = fmt.Sprintf("%q: %s", names[j], cell), append(columns[j], cell)
			}
			array := "[" + strings.Join(row, ",") + "]"
			records, arrays, vectors = append(records, "{"+strings.Join(pairs, ",")+"}"), append(arrays, array), append(vectors, `{"v":`+array+"}")
		}
		for j, column := range columns {
			lists = append(lists, fmt.Sprintf("%q: [%s]", names[j], strings.Join(column, ",")))
		}
		for _, file := range []string{
			"[" + strings.Join(records, ",") + "]", strings.Join(records, "\n"), strings.Join(vectors, "\n"),
			"[" + strings.Join(arrays, ",") + "]", "{" + strings.Join(lists, ",") + "}",
		} {
			if got := mustRead(t, file, Options{}); !mat.Equal(got.Numbers, want) {
				t.Fatalf("seed %d: got %s from %s", seed, show(got), file)
			}
		}
	}
}

func FuzzJSON(f *testing.F) {
	for _, test := range jsonCases {
		f.Add(test.file, test.options.Transpose)
	}
	f.Fuzz(func(t *testing.T, file string, transpose bool) {
		checkFuzzed(t, file, Options{Transpose: transpose})
		got, err := readLabelled(namedRows, file)
		checkOutcome(t, got, err)
	})
}
