package ingest

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"lowdim/internal/fault"
)

// The size of an Excel sheet.
const sheetRows, sheetColumns = 1 << 20, 1 << 14

var errBadSheet = errors.New("malformed sheet")

// A sheetReader turns the XML of one sheet into a grid.
type sheetReader struct {
	*workbook
	*gridWriter
	uncalculated bool // a formula has no saved result

	line, column int // of the latest cell, from 1
	pending      []string
}

func (s *sheetReader) readRows(d *xml.Decoder) error {
	err := eachElement(d, func(element xml.StartElement) error {
		switch element.Name.Local {
		case "row":
			return s.startRow(attribute(element, "r"))
		case "c":
			return s.readCell(d, element)
		}
		return nil
	})
	return cmp.Or(err, s.endRow())
}

func (s *sheetReader) startRow(number string) error {
	if err := s.endRow(); err != nil {
		return err
	}
	line, err := strconv.Atoi(number)
	if number == "" {
		line, err = s.line+1, nil
	}
	if err != nil || line <= s.line || line > sheetRows {
		return errBadSheet
	}
	s.line, s.column = line, 0
	return nil
}

func (s *sheetReader) endRow() error {
	cells := s.pending
	if s.pending = s.pending[:0]; len(cells) == 0 {
		return nil
	}
	if s.labelledRows == 0 && all(cells, func(cell string) bool { return row{text: cell}.isBlank() }) {
		s.bare = append(s.bare, row{line: s.line})
		return nil
	}
	// Among labels, an empty row is a missing one.
	for s.labelledRows > 0 && len(s.rows) > 0 && s.rows[len(s.rows)-1].line+1 < s.line {
		s.rows = append(s.rows, row{line: s.rows[len(s.rows)-1].line + 1})
	}
	return s.add(s.line, cells)
}

func (s *sheetReader) readCell(d *xml.Decoder, element xml.StartElement) error {
	reference := attribute(element, "r")
	column := columnNumber(reference)
	if reference == "" {
		column = s.column + 1
	}
	if column <= s.column || column > sheetColumns {
		return errBadSheet
	}
	s.column = column
	value, isFormula, err := readValue(d, "c")
	kind := attribute(element, "t")
	if value == "" || err != nil {
		s.uncalculated = s.uncalculated || isFormula && kind != "str"
		return err
	}
	if value, err = s.spell(value, kind, attribute(element, "s")); isEmpty(value) || err != nil {
		return err
	}
	if err := s.checkGridShape(s.line, max(s.width, column)); err != nil {
		_, message := fault.Describe(err)
		return fault.New(fault.TooLarge, "%s It reaches as far as row %d, column %d: if that cell is a stray one, delete it.", message, s.line, column)
	}
	s.pending = append(append(s.pending, make([]string, column-1-len(s.pending))...), value)
	return nil
}

// columnNumber reads the letters of a reference such as AB12.
func columnNumber(reference string) int {
	n := 0
	for i := 0; i < len(reference) && 'A' <= reference[i] && reference[i] <= 'Z' && n <= sheetColumns; i++ {
		n = 26*n + int(reference[i]-'A') + 1
	}
	return n
}

// spell returns a stored value as it would be typed, with all its decimals.
func (w *workbook) spell(value, kind, style string) (string, error) {
	switch kind {
	case "s":
		i, err := strconv.Atoi(value)
		if err != nil || i < 0 || i >= len(w.strings) {
			return "", errBadSheet
		}
		return w.strings[i], nil
	case "b":
		return strconv.FormatBool(value != "0"), nil
	case "", "n":
		if i, err := strconv.Atoi(cmp.Or(style, "0")); err == nil && 0 <= i && i < len(w.isDate) && w.isDate[i] {
			return w.spellDate(value), nil
		}
		return unmistakable(value), nil
	}
	return value, nil
}

func (w *workbook) spellDate(serial string) string {
	const secondsPerDay, lastDay, afterFalseLeapDay = 24 * 60 * 60, 2_958_465, 61
	days, err := strconv.ParseFloat(serial, 64)
	if err != nil || !(0 <= days && days <= lastDay) {
		return serial
	}
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	switch {
	case w.is1904:
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case days < afterFalseLeapDay: // Excel counts a 29 February 1900
		epoch = epoch.AddDate(0, 0, 1)
	}
	moment := time.Unix(epoch.Unix()+int64(math.Round(days*secondsPerDay)), 0).UTC()
	if days < 1 {
		return moment.Format(time.TimeOnly)
	}
	return spellMoment(moment)
}

// spellMoment writes a date, and its time unless that is midnight.
func spellMoment(t time.Time) string {
	return strings.TrimSuffix(t.UTC().Format(time.DateTime+".999999999"), " 00:00:00")
}

// eachElement visits the elements of a document as they open. Raw tokens are quicker, and the zip's checksum guards the rest.
func eachElement(d *xml.Decoder, visit func(xml.StartElement) error) error {
	root, closed := "", false
	for {
		token, err := d.RawToken()
		switch token := token.(type) {
		case xml.StartElement:
			root, err = cmp.Or(root, token.Name.Local), visit(token)
		case xml.EndElement:
			closed = token.Name.Local == root
		case nil:
			if closed && errors.Is(err, io.EOF) {
				return nil
			}
		}
		if err != nil {
			return err
		}
	}
}

// readValue reads to the end of a cell or a shared string, joining its runs of text without their phonetic guides.
func readValue(d *xml.Decoder, end string) (value string, isFormula bool, err error) {
	var (
		text            []byte
		wanted, inGuide bool
	)
	for {
		token, err := d.RawToken()
		if err != nil {
			return "", false, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			name := token.Name.Local
			isFormula, inGuide = isFormula || name == "f", inGuide || name == "rPh"
			wanted = !inGuide && (name == "v" || name == "t")
		case xml.CharData:
			if wanted {
				text = append(text, token...)
			}
		case xml.EndElement:
			if token.Name.Local == end {
				return strings.ReplaceAll(string(text), "_x000D_", ""), isFormula, nil // an escaped carriage return
			}
			wanted, inGuide = false, inGuide && token.Name.Local != "rPh"
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
