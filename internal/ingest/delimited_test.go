package ingest

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/fault"
)

const (
	clean     = "x,y,kind\n1.5,1200,red fox\n-2.25,35,owl\n4,7,owl\n"
	cleanBody = "1.5,1200,red fox\n-2.25,35,owl\n4,7,owl\n"
	cleanRead = `x=[1.5 -2.25 4] y=[1200 35 7] kind=["red fox" "owl" "owl"]`
)

// savedForms are the clean table as people save and type it, each with a phrase from the note that it earns.
var savedForms = []struct{ name, text, note string }{
	{"clean", clean, ""},
	{"semicolons", strings.ReplaceAll(clean, ",", ";"), ""},
	{"tabs", strings.ReplaceAll(clean, ",", "\t"), ""},
	{"pipes", strings.ReplaceAll(clean, ",", "|"), ""},
	{"padded", strings.ReplaceAll(clean, ",", " , "), ""},
	{"doubled line ends", strings.ReplaceAll(clean, "\n", "\r\r\n"), ""},
	{"trailing separators", strings.ReplaceAll(clean, "\n", ",\n"), ""},
	{"trailing separators below the header", "x,y,kind\n" + strings.ReplaceAll(cleanBody, "\n", ",\n"), ""},
	{"empty first column", ",x,y,kind\n,1.5,1200,red fox\n,-2.25,35,owl\n,4,7,owl\n", ""},
	{"empty rows", "\nx,y,kind\n1.5,1200,red fox\n,,\n  \n-2.25,35,owl\n4,7,owl\n,,\n,,", "separators or dashes on line 4, line 8 and line 9"},
	{"aligned", "    x     y  kind\n  1.5  1200  red fox\n-2.25    35  owl\n    4     7  owl\n", ""},
	{"single spaces", "x y kind\n1.5 1200 \"red fox\"\n-2.25 35 owl\n4 7 owl\n", ""},
	{"aligned with tabs", "x\t\ty\tkind\n1.5\t\t1200\tred fox\n-2.25\t35\towl\n4\t\t7\towl\n", ""},
	{"aligned with decimal commas", "x y kind\n1,5 1200,0 \"red fox\"\n-2,25 35,0 owl\n4,0 7,0 owl\n", ""},
	{"Markdown", "| x | y | kind |\n|---|--:|---|\n| 1.5 | 1200 | red fox |\n| -2.25 | 35 | owl |\n| 4 | 7 | owl |\n", ""},
	{"code fence", "```csv\n" + clean + "```\n", ""},
	{"all quoted", "\"x\",\"y\",\"kind\"\n\"1.5\",\"1200\",\"red fox\"\n\"-2.25\", \"35\" ,\"owl\"\n\"4\",\"7\",\"owl\"\n", ""},
	{"line break in a cell", strings.Replace(clean, "red fox", "\"red\nfox\"", 1), ""},
	{"no-break space", strings.Replace(clean, "red fox", "red\u00a0fox ", 1), ""},
	{"sep line", "sep=;\n" + strings.ReplaceAll(clean, ",", ";"), ""},
	{"decimal commas", "x;y;kind\n1,5;1.200;red fox\n-2,25;35;owl\n4;7;owl\n", ""},
	{"quoted decimal commas", "x,y,kind\n\"1,5\",1200,red fox\n\"-2,25\",35,owl\n4,7,owl\n", ""},
	{"as displayed", "x,y,kind\n$1.50,\"1,200\",red fox\n($2.25),35,owl\n$4.00,7,owl\n", ""},
	{"NumPy's header", "# " + clean, ""},
	{"title", "Field report, 2024\n\n" + clean, "line 1 is not part"},
	{"padded title", "Field report,,\n,,\n" + clean, "line 1 is not part"},
	{"metadata", "Site:,Moor,\nRows:,3,\n" + clean + "\n", "line 1 and line 2"},
	{"comments", "# by hand, twice, daily\nx,y,kind\n1.5,1200,red fox\n#later\n-2.25,35,owl\n4,7,owl\n", "line 1 and line 4"},
	{"group names", "Size,,Other\n" + clean, "line 1 is not part"},
	{"units", "x,y,kind\ncm,g,\n" + cleanBody, "line 2 stands in place of numbers"},
	{"repeated header", "x,y,kind\n1.5,1200,red fox\nx,y,kind\n-2.25,35,owl\n4,7,owl\n", "line 3 is not part"},
	{"footnote", clean + "Source: a survey\n", "line 5 is not part"},
	{"total", clean + "3.25,1242,Total\n", "totals or averages on line 5"},
	{"total on top", "x,y,kind\n3.25,1242,Total\n" + cleanBody, "totals or averages on line 2"},
	{"total and mean", clean + "3.25,1242,Sum\n1.083,414,Mean\n", "line 5 and line 6"},
}

func TestSavedFormsReadAsTheCleanOne(t *testing.T) {
	for _, test := range savedForms {
		t.Run(test.name, func(t *testing.T) {
			got := mustRead(t, test.text, Options{})
			if show(got) != cleanRead {
				t.Errorf("got  %s\nwant %s", show(got), cleanRead)
			}
			wantNote(t, got.Notes, test.note)
		})
	}
}

// wantNote wants a note with the phrase, or no notes if it is empty.
func wantNote(t *testing.T, notes []string, phrase string) {
	t.Helper()
	if all := strings.Join(notes, " "); !strings.Contains(all, phrase) || phrase == "" && all != "" {
		t.Errorf("notes = %q, want %q", notes, phrase)
	}
}

func TestReadDelimited(t *testing.T) {
	for _, test := range []struct{ name, text, want, note string }{
		{"no header", "1,2,3\n4,5,6\n", "V1=[1 4] V2=[2 5] V3=[3 6]", "no header"},
		{"no header, with classes", "a,1\nb,2\na,3\n", `V1=["a" "b" "a"] V2=[1 2 3]`, "no header"},
		{"no header, first row missing", "a,NA,?\nb,2,3\na,4,5\n", `V1=["a" "b" "a"] V2=[NaN 2 4] V3=[NaN 3 5]`, "no header"},
		{"no header, under a title", "Run 7\n1,2,3\n4,5,6\n", "V1=[1 4] V2=[2 5] V3=[3 6]", "line 1 is not part"},
		{"no header, decimal commas", "a;b;1,5\nc;b;2,5\n", `V1=["a" "c"] V2=["b" "b"] V3=[1.5 2.5]`, "no header"},
		{"no header, spaces in text", "31 Jan 2024\t2\n28 Feb 2024\t3\n", `V1=["31 Jan 2024" "28 Feb 2024"] V2=[2 3]`, "no header"},
		{"no header, no numbers", "ham\tHi, you\nspam\tWin\nham\tOk\n", `V1=["ham" "spam" "ham"] V2=["Hi, you" "Win" "Ok"]`, "no header"},
		{"one column", "x\n1\n2\n", "x=[1 2]", ""},
		{"R's row names", "\"a\" \"b\"\n\"r1\" 1 2\n\"r2\" 3 4\n", `V1=["r1" "r2"] a=[1 3] b=[2 4]`, ""},
		{"pandas' index", ",a\n0,1.5\n1,2.5\n", "V1=[0 1] a=[1.5 2.5]", ""},
		{"pandas' column numbers", "0,1,2\n5,3,4\n2,8,1\n", "0=[5 2] 1=[3 8] 2=[4 1]", "read as column names"},
		{"two column numbers", "0,1\n5.5,3\n2,8\n", "0=[5.5 2] 1=[3 8]", "read as column names"},
		{"a count that is data", "0.0,1.0,2.0\n3.0,4.0,5.0\n", "V1=[0 3] V2=[1 4] V3=[2 5]", "no header"},
		{"years", "land,2019,2020\nA,5,3\nB,2,8\n", `land=["A" "B"] 2019=[5 2] 2020=[3 8]`, "read as column names"},
		{"numbers and a name", "400,500,class\n0.5,0.3,1\n0.2,0.8,2\n", "400=[0.5 0.2] 500=[0.3 0.8] class=[1 2]", "read as column names"},
		{"repeated names", "a,a,a (2)\n1,2,3\n4,5,6\n", "a=[1 4] a (3)=[2 5] a (2)=[3 6]", "numbered"},
		{"text left off the end", "a,b,remark\n1,2\n3,4,odd\n5,6\n7,8\n", `a=[1 3 5 7] b=[2 4 6 8] remark=["" "odd" "" ""]`, ""},
		{"stray quotes", "a,b\n1,\"so\n2,5\" tall\n3,ok\"\n", `a=[1 2 3] b=["\"so" "5\" tall" "ok\""]`, ""},
		{"stray quotes that pair up", "a,b\n1,\"so\n2,ok\"\n", `a=[1 2] b=["\"so" "ok\""]`, ""},
		{"doubled quotes", "a,b\n1,\"say \"\"hi\"\", twice\"\n2,\"\"\n", `a=[1 2] b=["say \"hi\", twice" ""]`, ""},
		{"missing", "a,b\n1,NA\n#DIV/0!,None\n-Inf,-\n4,null\n", `a=[1 NaN NaN 4] b=[NaN NaN NaN NaN]`, ""},
		{"none as a class", "a,b\n1,none\n2,mild\n3,NA\n", `a=[1 2 3] b=["none" "mild" ""]`, ""},
		{"signs as classes", "a,b\n1,+\n2,-\n3,+\n", `a=[1 2 3] b=["+" "-" "+"]`, ""},
		{"stray word", "a,b\n1,2\n3,about 4\n5,6\n7,8\n", "a=[1 3 5 7] b=[2 NaN 6 8]", "“b”, first on line 3"},
		{"many words", "a,b\n1,2\n2,x\n3,y\n4,5\n5,6\n", `a=[1 2 3 4 5] b=["2" "x" "y" "5" "6"]`, "too much text"},
		{"percentages", "a,b\n1,7%\n2,12.5 %\n", "a=[1 2] b=[0.07 0.125]", "fractions of one"},
		{"units in cells", "a\n1kg\n2 kg\n3kg\n4kg\n5kg\n6kg\n7kg\n8.5kg\n", "a=[1 2 3 4 5 6 7 8.5]", "unit after"},
		{"units in classes", "a,b\n1,24h\n2,48h\n", `a=[1 2] b=["24h" "48h"]`, ""},
		{"ids keep their digits", "id,a\n007,1\n12345678901234567,2\n", `id=["007" "12345678901234567"] a=[1 2]`, ""},
		{"marks differ by column", "a;b\n1,5;1.5\n1.250;1.250\n", "a=[1.5 1250] b=[1.5 1.25]", ""},
		{"unsettled comma, with commas", "a,b\n\"1,250\",1\n2,3\n", "a=[1250 2] b=[1 3]", "marking thousands"},
		{"unsettled comma, with semicolons", "a;b\n1,250;1\n2;3\n", "a=[1.25 2] b=[1 3]", "marking decimals"},
		{"total under ids", "id,a\n1,5\n2,6\nTotal,11\n", "id=[1 2] a=[5 6]", "totals"},
		{"total with no caption", "a,b\n1,5\n2,6\n3,7\n4,9\n10,27\n", "a=[1 2 3 4] b=[5 6 7 9]", "totals"},
		{"subtotals", "g,a\nu,1\nu,2\nu Total,3\nv,4\nv,6\nSubtotal,10\nGrand Total,13\n", `g=["u" "u" "v" "v"] a=[1 2 4 6]`, "line 4, line 7 and line 8"},
		{"a grand total above subtotals", "g,a\nTotal,13\nu,1\nu,2\nSubtotal,3\nv,4\nv,6\nSubtotal,10\n", `g=["u" "u" "v" "v"] a=[1 2 4 6]`, "line 2, line 5 and line 8"},
		{"totals above their groups", "g,a\nTotal u,3\nu,1\nu,2\nTotal v,10\nv,4\nv,6\n", `g=["u" "u" "v" "v"] a=[1 2 4 6]`, "line 2 and line 5"},
		{"total on top with no caption", "a,b\n10,27\n1,5\n2,6\n3,7\n4,9\n", "a=[1 2 3 4] b=[5 6 7 9]", "averages on line 2"},
		{"halving", "a,b\n8,24\n4,12\n2,6\n1,3\n1,3\n", "a=[8 4 2 1 1] b=[24 12 6 3 3]", ""},
		{"a firm named Total", "firm,a\nBP,5\nEni,6\nTotal,7\n", `firm=["BP" "Eni" "Total"] a=[5 6 7]`, ""},
		{"a class named average", "a,b\n4,average\n6,good\n5,average\n", `a=[4 6 5] b=["average" "good" "average"]`, ""},
		{"a sum by chance", "a,b\n1,2\n2,4\n3,6\n", "a=[1 2 3] b=[2 4 6]", ""},
		{"doubling", "a,b\n1,3\n1,3\n2,6\n4,12\n8,24\n", "a=[1 1 2 4 8] b=[3 3 6 12 24]", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			got := mustRead(t, test.text, Options{})
			if show(got) != test.want {
				t.Errorf("got  %s\nwant %s", show(got), test.want)
			}
			wantNote(t, got.Notes, test.note)
		})
	}
}

func TestReadDelimitedRefusesWhatIsAmbiguous(t *testing.T) {
	for _, test := range []struct{ name, text, phrase string }{
		{"empty", "\n \n", "no rows of data"},
		{"header only", "a,b\n", "no rows of data"},
		{"long row", "a,b\n1,2\n1,200,3\n4,5\n6,7\n", "2 columns, but line 3 has 3 cells"},
		{"long row among trailing separators", "a,b\n1,200,3\n1,2,\n4,5,\n6,7,\n", "line 2 has 3 cells"},
		{"short row", "a,b,c\n1,2,3\n4,5\n6,7,8\n9,9,9\n", "line 3 has 2 cells"},
		{"shifted row", "a,b,kind\n1,2,x\n4,x\n6,7,y\n9,9,y\n", "line 3 has 2 cells"},
		{"line after a line break", "a,b\n1,\"x\ny\"\n2,z,z\n3,z\n4,z\n5,z\n", "line 4 has 3 cells"},
		{"decimal commas between commas", "a,b\n1,5,2,5\n3,5,4,5\n", "header on line 1 has 2 names"},
		{"name left out", "a,b\n1.5,2,x\n2.5,3,y\n", "header on line 1 has 2 names"},
		{"unsettled comma", "a\tb\n2\t3\n1,250\t1\n", "1,250 on line 3 could mark decimals or thousands, and no other number settles it. Set the decimal option"},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, err := readString(test.text, Options{})
			wantFault(t, err, fault.Invalid, test.phrase)
		})
	}
}

func TestTranspose(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"bare", "1,2,3\n4,5,6\n", "V1=[1 2 3] V2=[4 5 6]"},
		{"names at the side", "a,1,2,3\nb,4,5,6\n", "a=[1 2 3] b=[4 5 6]"},
		{"R's short header", "s1 s2\ng1 1 2\ng2 3 4\n", `V1=["s1" "s2"] g1=[1 2] g2=[3 4]`},
		{
			"title and annotations",
			"Expression\n;path;s1;s2;s3\ntissue;;gut;gut;skin\ng1;a;1,5;2;3\ng2;b;4;5;6\ng3;b;7;8;9\n",
			`V1=["s1" "s2" "s3"] tissue=["gut" "gut" "skin"] g1=[1.5 2 3] g2=[4 5 6] g3=[7 8 9]`,
		},
		{"labels at the bottom", "id,s1,s2\ng1,1,2\ng2,3,4\ng3,5,6\ng4,7,8\nkind,a,b\n", `id=["s1" "s2"] g1=[1 2] g2=[3 4] g3=[5 6] g4=[7 8] kind=["a" "b"]`},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := show(mustRead(t, test.text, Options{Transpose: true})); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestSharedUnit(t *testing.T) {
	for text, want := range map[string]bool{
		"0.5,-0.2,0.1\n-0.3,0.4,0.6\n":        true,
		"14.2,0.28,1065\n13.1,0.31,560\n":     false,
		"a,b,c\n0.5,-0.2,0.1\n-0.3,0.4,0.6\n": false,
		"0.5,-0.2,x\n-0.3,0.4,x\n":            false,
	} {
		if got := mustRead(t, text, Options{}).SharedUnit; got != want {
			t.Errorf("SharedUnit of %q = %v, want %v", text, got, want)
		}
	}
}

func TestRowsOutsideTheSampleCorrectTheTypes(t *testing.T) {
	const rows = 20_000
	lines := slices.Repeat([]string{"1,,"}, rows)
	lines[1] = "2,rare,7"
	got := mustRead(t, "a,b,\n"+strings.Join(lines, "\n"), Options{})
	if len(got.Columns) != 3 || !slices.Equal(got.Columns[1].Text.Levels, []string{"rare"}) || got.Numbers.At(1, 1) != 7 {
		t.Errorf("the cells of line 3 were lost; notes: %q", got.Notes)
	}
}

func TestHeaderAboveALongRunOfMissingRows(t *testing.T) {
	got := mustRead(t, "a,b\n"+strings.Repeat("NA,NA\n", 2*mostPreamble)+strings.Repeat("1,2\n", 2*mostPreamble), Options{})
	if got.Rows != 4*mostPreamble || got.Columns[1].Name != "b" {
		t.Errorf("got %d rows under %q, want %d under b", got.Rows, got.Columns[1].Name, 4*mostPreamble)
	}
}

// Whatever encoding/csv writes, with any separator and either decimal mark, comes back exactly.
func TestRandomTablesRoundTrip(t *testing.T) {
	classes := []string{"plain", "two words", "a, b", "a;b|c", `say "hi"`, "line\nbreak", "tab\there", "né"}
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		rows, width := 2+random.IntN(60), 1+random.IntN(12)
		want, labelAt, decimalMark := mat.NewDense(rows, width, nil), random.IntN(width+1), []string{".", ","}[random.IntN(2)]

		var file bytes.Buffer
		w := csv.NewWriter(&file)
		w.Comma, w.UseCRLF = rune(",;\t|"[random.IntN(4)]), random.IntN(2) == 0
		records, labels := make([][]string, rows+1), []string{"kind"}
		for j := range width {
			records[0] = append(records[0], fmt.Sprint("x", j))
			format := "fe"[random.IntN(2)]
			for i := range rows {
				want.Set(i, j, random.NormFloat64()*1000)
				records[i+1] = append(records[i+1], strings.Replace(strconv.FormatFloat(want.At(i, j), format, -1, 64), ".", decimalMark, 1))
			}
		}
		for i := range records {
			labels = append(labels, classes[random.IntN(len(classes))])
			records[i] = slices.Insert(records[i], labelAt, labels[i])
		}
		if err := w.WriteAll(records); err != nil {
			t.Fatal(err)
		}

		got, err := readString(file.String(), Options{})
		if err != nil || got.Numbers == nil || !mat.Equal(got.Numbers, want) {
			t.Fatalf("seed %d: wrong numbers, or error %v, for\n%s", seed, err, &file)
		}
		text := got.Columns[labelAt].Text
		for i, code := range text.Codes {
			if want := strings.Join(strings.Fields(labels[i+1]), " "); text.Levels[code] != want {
				t.Fatalf("seed %d: row %d has label %q, want %q", seed, i, text.Levels[code], want)
			}
		}
	}
}

func FuzzDelimited(f *testing.F) {
	for i, form := range savedForms {
		f.Add(form.text, i%2 == 0, uint8(i), uint8(i/7))
	}
	f.Add(prose, false, uint8(0), uint8(0))
	separators, headers := append([]string{""}, Separators...), []string{"", noHeader, "1", "3"}
	f.Fuzz(func(t *testing.T, text string, transpose bool, separator, header uint8) {
		checkFuzzed(t, text, Options{Transpose: transpose})
		checkFuzzed(t, text, Options{
			Transpose: transpose, Separator: separators[int(separator)%len(separators)], Header: headers[int(header)%len(headers)],
			Text: []string{"x"}[:header/128], Numeric: []string{"y"}[:separator/128],
		})
	})
}
