package ingest

import (
	"reflect"
	"testing"
)

func TestOptions(t *testing.T) {
	testReads(t, []readCase{
		{"separator", "a;b,c\n1;2,3\n4;5,6\n", Options{Separator: "comma"}, `a;b=["1;2" "4;5"] c=[3 6]`, ""},
		{"separator spaces", "x  kind\n1  red fox\n2  owl\n3  red fox\n", Options{Separator: "spaces"}, `x=[1 2 3] kind=["red fox" "owl" "red fox"]`, ""},
		{"header of numbers", "5,3\n1,2\n4,7\n", Options{Header: "1"}, "5=[1 4] 3=[2 7]", ""},
		{"header further down", "p,q\n9,9\n\na,b\n1,2\n4,7\n", Options{Header: "4"}, "a=[1 4] b=[2 7]", "line 1 and line 2 is not part"},
		{"no header", "0,1,2\n5,3,4\n", Options{Header: noHeader}, "V1=[0 5] V2=[1 3] V3=[2 4]", ""},
		{"decimal comma", "a\tb\n2\t3\n1,250\t1.250\n", Options{Decimal: "comma"}, "a=[2 1.25] b=[3 1250]", ""},
		{"decimal point", "a;b\n2;3\n1,250;1.250\n", Options{Decimal: "point"}, "a=[2 1250] b=[3 1.25]", ""},
		{"keep totals", "g,a\nu,1\nv,2\nTotal,3\n", Options{KeepTotals: true}, `g=["u" "v" "Total"] a=[1 2 3]`, ""},
		{"text keeps its spelling", "a,a\n1,007\n2,1.50\n", Options{Text: []string{"a (2)"}}, `a=[1 2] a (2)=["007" "1.50"]`, "numbered"},
		{"numeric", "a;b\nlow;1\n2,5;2\nhigh;3\n1.250;4\n", Options{Numeric: []string{"a"}}, "a=[NaN 2.5 NaN 1250] b=[1 2 3 4]", "read as missing"},
		{"numeric truth", "a,b\nTrue,1\nFalse,2\n", Options{Numeric: []string{"a"}}, "a=[1 0] b=[1 2]", ""},
		{"text in Parquet", fixture(t, "pandas.parquet"), Options{Text: []string{"x"}}, `x=["1.5" "" "4"] kind=["fox" "owl" ""] tag=[9 2 5]`, ""},
		{"of another format", clean, Options{Sheet: "Data"}, cleanRead, "sheet option does not apply"},
	})
	testRefusals(t, []refusal{
		{"separator", clean, Options{Separator: ";"}, "comma, semicolon, tab, pipe, spaces or lines"},
		{"decimal", clean, Options{Decimal: "."}, "point or comma"},
		{"header", clean, Options{Header: "0"}, "none, or the number"},
		{"header past the end", clean, Options{Header: "9"}, "line 9, which is empty or past the end"},
		{"unknown column", clean, Options{Text: []string{"z"}}, "The columns are “x”, “y” and “kind”"},
		{"no numbers", clean, Options{Numeric: []string{"kind"}}, "Nothing in column “kind” is a number"},
		{"both types", clean, Options{Text: []string{"x"}, Numeric: []string{"x"}}, "both"},
	})
}

func TestReading(t *testing.T) {
	for file, want := range map[string]Reading{
		"Title\n\na;b\n1,5;2\n3;4\nTotal;6\n": {
			Format: "Delimited text", Separator: "semicolon", Header: "3", Decimal: "comma", HasEncoding: true, CanTranspose: true, DroppedTotals: true,
		},
		fixture(t, "sheets.xlsx"): {
			Format: "Excel workbook", Header: "3", Decimal: "point", Sheet: "Data", Sheets: []string{"Cover", "Data", "Genes"}, CanTranspose: true, DroppedTotals: true,
		},
		gzipped(fixture(t, "pandas.parquet")): {Format: "Parquet, gzipped"},
		fixture(t, "arrays.npz"):              {Format: "NumPy archive", Sheet: "X", Sheets: []string{"X", "weight", "centres"}, CanTranspose: true},
		prose:                                 {Format: "One document per line", Separator: byLines, Header: noHeader, HasEncoding: true},
	} {
		if _, got, err := Read(fileOf(file), nil, Options{}, DefaultLimits); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v\nwant %+v", got, err, want)
		}
	}
}

// A form that is filled in from a Reading and sent back must not change the table.
func TestAReadingServesAsOptions(t *testing.T) {
	files := []string{prose, "x\n1.5\n2\n", "Run 7\n1,2,3\n4,5,6\n"}
	for _, form := range savedForms {
		files = append(files, form.text)
	}
	for _, file := range files {
		want, r, err := Read(fileOf(file), nil, Options{}, DefaultLimits)
		if err != nil {
			t.Fatal(err)
		}
		if got := mustRead(t, file, Options{Separator: r.Separator, Header: r.Header, Decimal: r.Decimal}); show(got) != show(want) {
			t.Errorf("with %+v got %s, want %s", r, show(got), show(want))
		}
	}
}

func TestLooksTransposed(t *testing.T) {
	for row, want := range map[string]bool{
		"tissue,gut,gut,skin,skin": true,
		",cm,cm,g,g":               false,
		"name,cm,cm,mg/l,mg/l":     false,
		"Unit,knot,knot,bar,bar":   false,
		"long name,a,b,c,d":        false,
	} {
		_, got, err := Read(fileOf("id,p,q,r,s\n"+row+"\ng1,1,2,3,4\ng2,5,7,6,8\ng3,9,9,1,2\n"), nil, Options{}, DefaultLimits)
		if err != nil || got.LooksTransposed != want {
			t.Errorf("under %q: got %v, %v; want %v", row, got.LooksTransposed, err, want)
		}
	}
}
