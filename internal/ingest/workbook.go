package ingest

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"lowdim/internal/fault"
	"lowdim/internal/table"
)

const workbookPart = "xl/workbook.xml"

// A workbook is what the sheets of an .xlsx file share.
//
// It is read with encoding/xml because a cell's value and its format are both needed, row by row:
// the format alone tells a date from a number, and the value alone has the decimals that the format hides.
type workbook struct {
	entries []*zip.File
	sheets  []sheet
	strings []string
	isDate  []bool // by style
	is1904  bool   // days count from 1904, as on old Macs
}

type sheet struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	Link  string `xml:"id,attr"`
	part  string
}

func (s sheet) isHidden() bool { return s.State != "" && s.State != "visible" }

func (r *reader) readWorkbook(entries []*zip.File) (*table.Table, error) {
	r.reading.Format = "Excel workbook"
	w := &workbook{entries: entries}
	if err := cmp.Or(w.readSheetList(), w.readStrings(), w.readStyles()); err != nil {
		return nil, err
	}
	for _, s := range w.sheets {
		r.reading.Sheets = append(r.reading.Sheets, s.Name)
	}
	cells, err := r.chooseSheet(w)
	if err != nil {
		return nil, err
	}
	var choice []string
	if others := slices.DeleteFunc(slices.Clone(r.reading.Sheets), func(name string) bool { return name == r.reading.Sheet }); len(others) > 0 {
		choice = append(choice, r.describeChoice("Sheet", others))
	}
	t, err := r.readGrid(cells.padded())
	if err != nil {
		kind, message := fault.Describe(err)
		return nil, fault.New(kind, "%s", strings.Join(append(choice, message), " "))
	}
	t.Notes = append(choice, t.Notes...)
	if cells.uncalculated {
		t.Notes = append(t.Notes, "Formulas with no saved result were read as missing. A spreadsheet program saves the results.")
	}
	return t, nil
}

// chooseSheet reads the sheet that the option names, or else the first visible one with a table, or else the fullest.
func (r *reader) chooseSheet(w *workbook) (*sheetReader, error) {
	candidates := slices.DeleteFunc(slices.Clone(w.sheets), sheet.isHidden)
	if r.options.Sheet != "" {
		at := slices.Index(r.reading.Sheets, r.options.Sheet)
		if at < 0 {
			return nil, r.noSuchSheet("sheet")
		}
		candidates = w.sheets[at : at+1]
	}
	var best *sheetReader
	for _, s := range candidates {
		cells := &sheetReader{workbook: w, gridWriter: r.newGridWriter("row")}
		if err := w.readPart(s.part, cells.readRows); err != nil {
			return nil, about("In sheet", s.Name, err)
		}
		isTable := r.labelledRows == 0 && holdsTable(cells.grid)
		if best == nil || isTable || len(cells.rows)*cells.width > len(best.rows)*best.width {
			best, r.reading.Sheet = cells, s.Name
		}
		if isTable {
			break
		}
	}
	if best == nil {
		return nil, errNoRows
	}
	return best, nil
}

// holdsTable tells data from a cover sheet, which has few rows or at most one column of numbers.
func holdsTable(g grid) bool {
	const fewestRows = 3
	if len(g.rows) < fewestRows {
		return false
	}
	numeric := shapeOf(g.sample(g.rows[len(g.rows)/2:])).numeric
	return len(slices.DeleteFunc(numeric, func(is bool) bool { return !is })) > 1
}

// readPart hands one XML file of the workbook to read.
func (w *workbook) readPart(name string, read func(*xml.Decoder) error) error {
	entry := findEntry(w.entries, name)
	if entry == nil {
		return fs.ErrNotExist
	}
	_, err := fromEntry(entry, func(content io.Reader) (any, error) { return nil, read(xml.NewDecoder(content)) })
	return err
}

// readOptionalPart is readPart for a file that a plain workbook does without.
func (w *workbook) readOptionalPart(name string, read func(*xml.Decoder) error) error {
	if err := w.readPart(name, read); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func into(v any) func(*xml.Decoder) error { return func(d *xml.Decoder) error { return d.Decode(v) } }

func (w *workbook) readSheetList() error {
	var book struct {
		Properties struct {
			Date1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []sheet `xml:"sheets>sheet"`
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := cmp.Or(w.readPart(workbookPart, into(&book)), w.readPart("xl/_rels/workbook.xml.rels", into(&links))); err != nil {
		return err
	}
	parts := map[string]string{}
	for _, link := range links.All {
		if !strings.HasSuffix(link.Type, "/worksheet") { // charts can have sheets of their own
			continue
		}
		part, isAbsolute := strings.CutPrefix(link.Target, "/")
		if !isAbsolute {
			part = path.Join("xl", part)
		}
		parts[link.ID] = part
	}
	w.is1904 = book.Properties.Date1904
	taken := map[string]bool{"": true} // so that no part is unzipped twice
	for _, s := range book.Sheets {
		if s.part = parts[s.Link]; !taken[strings.ToLower(s.part)] {
			w.sheets, taken[strings.ToLower(s.part)] = append(w.sheets, s), true
		}
	}
	return nil
}

func (w *workbook) readStrings() error {
	return w.readOptionalPart("xl/sharedStrings.xml", func(d *xml.Decoder) error {
		return eachElement(d, func(element xml.StartElement) error {
			if element.Name.Local != "si" {
				return nil
			}
			text, _, err := readValue(d, "si")
			w.strings = append(w.strings, text)
			return err
		})
	})
}

var (
	// formatLiteral matches what a number format shows as it stands, and its colours and conditions.
	formatLiteral = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|(?i)general`)
	// builtInDates holds the ranges of the ids of Excel's own date and time formats.
	builtInDates = [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}}
)

func (w *workbook) readStyles() error {
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Custom []format `xml:"numFmts>numFmt"`
		Cells  []format `xml:"cellXfs>xf"`
	}
	err := w.readOptionalPart("xl/styles.xml", into(&styles))
	isDate := map[int]bool{}
	for _, ids := range builtInDates {
		for id := ids[0]; id <= ids[1]; id++ {
			isDate[id] = true
		}
	}
	for _, custom := range styles.Custom {
		isDate[custom.ID] = strings.ContainsAny(formatLiteral.ReplaceAllString(custom.Code, ""), "ymdhsYMDHS")
	}
	for _, style := range styles.Cells {
		w.isDate = append(w.isDate, isDate[style.ID])
	}
	return err
}
