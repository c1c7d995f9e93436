package ingest

import (
	"fmt"
	"html"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// workbookOf wraps the rows of one sheet. Style 1 is a built-in date, and shared string 0 has runs and a phonetic guide.
func workbookOf(rows string) string {
	return zipped(
		workbookPart, `<workbook xmlns:r="r"><sheets><sheet name="Only" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels", `<Relationships><Relationship Id="a" Type="x/worksheet" Target="one.xml"/></Relationships>`,
		"xl/styles.xml", `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>`,
		"xl/sharedStrings.xml", `<sst><si><r><t>CO</t></r><r><t>2</t></r><rPh><t>gas</t></rPh></si></sst>`,
		"xl/one.xml", "<worksheet><sheetData>"+rows+"</sheetData></worksheet>")
}

func sheetOf(rows [][]string) string {
	var b strings.Builder
	for _, cells := range rows {
		b.WriteString("<row>")
		for _, cell := range cells {
			if _, err := strconv.ParseFloat(cell, 64); err == nil {
				fmt.Fprintf(&b, "<c><v>%s</v></c>", cell)
			} else {
				fmt.Fprintf(&b, `<c t="inlineStr"><is><t>%s</t></is></c>`, html.EscapeString(cell))
			}
		}
		b.WriteString("</row>")
	}
	return b.String()
}

const variedRows = `<row r="2"><c r="B2" t="s"><v>0</v></c><c r="C2" t="str"><f>A1</f><v>at</v></c></row>` +
	`<row r="3"><c r="B3"><f>1+1</f><v>2</v></c><c r="C3" s="1"><v>45322.5</v></c></row>` +
	`<row r="4"><c r="B4" t="e"><v>#DIV/0!</v></c><c r="C4" s="1"><v>0.25</v></c></row>` +
	`<row r="5"><c r="B5"><f>1+2</f></c><c r="C5" s="1"><v>1</v></c><c r="XFD5" s="1"/></row>` +
	`<row r="6"><c r="B6"><v>7</v></c></row>`

func TestWorkbook(t *testing.T) {
	book := fixture(t, "sheets.xlsx")
	const data = `day=["2024-01-31" "2024-02-01" "1999-12-31"] x=[1.234 -2.25 4] share=[0.5 0.125 NaN] wet=["true" "false" "true"]`
	testReads(t, []readCase{
		{"first real table", book, Options{}, data, "Sheet “Data” was read, and 2 others were not"},
		{"stored numbers ignore the decimal option", book, Options{Decimal: "comma"}, data, "averages on row 7"},
		{
			"chosen and transposed", book,
			Options{Sheet: "Genes", Transpose: true},
			`gene=["s1" "s2" "s3" "s4"] tissue=["gut" "gut" "skin" "skin"] g1=[1 2 3 4] g2=[5 7 6 8] g3=[9 9 1 2]`, "transposed",
		},
		{"kinds of cell", workbookOf(variedRows), Options{}, `CO2=[2 NaN NaN 7] at=["2024-01-31 12:00:00" "06:00:00" "1900-01-01" ""]`, "no saved result"},
		{"dashes for units", workbookOf(sheetOf([][]string{{"a", "b"}, {"-", "-"}, {"1", "2"}, {"3", "5"}})), Options{}, "a=[1 3] b=[2 5]", "dashes on row 2"},
		{"numbers typed as text", workbookOf(sheetOf([][]string{{"a", "b"}, {"1,5", "1.234"}, {"2,25", "2.345"}})), Options{}, "a=[1.5 2.25] b=[1.234 2.345]", ""},
	})
	testRefusals(t, []refusal{
		{"unknown sheet", book, Options{Sheet: "Results"}, "chosen from “Cover”, “Data” and “Genes”"},
		{"empty", workbookOf(""), Options{}, "no rows"},
		{"broken XML", workbookOf("<row><c><v>1</v"), Options{}, "damaged"},
		{"unknown string", workbookOf(`<row><c t="s"><v>9</v></c></row>`), Options{}, "damaged"},
	})
}

// randomTable returns a matrix, and its cells under the names x0, x1 and so on.
func randomTable(seed uint64) (*mat.Dense, [][]string) {
	random := rand.New(rand.NewPCG(seed, 0))
	rows, width := 3+random.IntN(30), 1+random.IntN(30)
	m, cells := mat.NewDense(rows, width, nil), make([][]string, rows+1)
	for j := range width {
		cells[0] = append(cells[0], fmt.Sprint("x", j))
		format, places := "fe"[random.IntN(2)], []int{3, -1}[random.IntN(2)]
		for i := range rows {
			cell := strconv.FormatFloat(random.NormFloat64()*100, format, places, 64)
			v, _ := strconv.ParseFloat(cell, 64)
			m.Set(i, j, v)
			cells[i+1] = append(cells[i+1], cell)
		}
	}
	return m, cells
}

func TestRandomSheetsRoundTrip(t *testing.T) {
	for seed := range uint64(100) {
		want, cells := randomTable(seed)
		if got := mustRead(t, workbookOf(sheetOf(cells)), Options{Decimal: Decimals[seed%2]}); !mat.Equal(got.Numbers, want) {
			t.Fatalf("seed %d: got %s", seed, show(got))
		}
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(variedRows, false)
	f.Add(sheetOf([][]string{{"title"}, {"a", "b"}, {"1", "2"}, {"3", "4"}, {"Total", "6"}}), true)
	f.Fuzz(func(t *testing.T, rows string, transpose bool) {
		book := workbookOf(rows)
		checkFuzzed(t, book, Options{Transpose: transpose})
		got, err := readLabelled(namedRows, book)
		checkOutcome(t, got, err)
	})
}
