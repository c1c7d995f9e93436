package ingest

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"lowdim/internal/fault"
	"lowdim/internal/table"
)

var (
	// jsonStart looks past the bracket, which also begins headers such as "[Na+],[K+]" and "[1H]".
	jsonStart  = regexp.MustCompile(`^\s*(\{\s*["'}]|\[\s*([\[{"\]]|(-?[\d.]+([eE][-+]?\d+)?|null|true|false|NaN)\s*,))`)
	pasteMarks = regexp.MustCompile("^(\\s*(```|//|#).*\n)+")
	// pythonNumber finds the NaN and Infinity that Python writes. It matches strings too, so as to step over them.
	pythonNumber = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`)
)

// withoutPasteMarks drops the code fence around JSON, and comment lines above it. It keeps the lines' numbers.
func withoutPasteMarks(text string) string {
	marks := pasteMarks.FindString(text[:min(len(text), signatureSize)])
	if marks == "" || !beginsJSON(text[len(marks):]) {
		return text
	}
	return strings.Repeat("\n", strings.Count(marks, "\n")) + strings.TrimRight(text[len(marks):], "` \n")
}

func beginsJSON(text string) bool { return jsonStart.MatchString(text[:min(len(text), signatureSize)]) }

// readJSON reads one JSON value, or several in a row as JSON Lines has them.
func (r *reader) readJSON(text string) (*table.Table, error) {
	r.reading.Format = "JSON"
	values, err := r.splitJSON(text)
	if err != nil {
		return nil, err
	}
	w := newRecordWriter(r.settings)
	if len(values) > 1 {
		r.reading.Format = "JSON Lines"
		err = w.addRows(values)
	} else {
		err = w.addDocument(gjson.Parse(values[0]), 0)
	}
	switch {
	case err != nil:
		return nil, err
	case len(w.rows) == 0 || len(w.columns) == 0:
		return nil, errNoRows
	}
	var t *table.Table
	if w.isBareMatrix() {
		t, err = r.readGrid(w.grid)
	} else {
		t, err = r.readLayout(w.layout())
	}
	if err != nil {
		return nil, err
	}
	t.Notes = append(w.describe(), t.Notes...)
	return t, nil
}

// splitJSON checks the syntax, which gjson takes on trust, and returns the values at the top.
func (r *reader) splitJSON(text string) ([]string, error) {
	var (
		values []string
		raw    json.RawMessage
	)
	for d := json.NewDecoder(strings.NewReader(text)); ; {
		err := d.Decode(&raw)
		if errors.Is(err, io.EOF) {
			return values, nil
		}
		if err != nil {
			if mended := withoutPythonNumbers(text); mended != text {
				return r.splitJSON(mended)
			}
			return nil, describeSyntax(text, int(d.InputOffset()))
		}
		end := int(d.InputOffset())
		values = append(values, text[end-len(raw):end])
		if err := r.checkGridShape(len(values), 1); err != nil {
			return nil, err
		}
	}
}

func withoutPythonNumbers(text string) string {
	if !strings.Contains(text, "NaN") && !strings.Contains(text, "Infinity") {
		return text
	}
	return pythonNumber.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '"' {
			return match
		}
		return "null"
	})
}

// describeSyntax finds the fault in the value that begins at an offset.
func describeSyntax(text string, start int) error {
	err := json.NewDecoder(strings.NewReader(text[start:])).Decode(new(json.RawMessage))
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return fault.New(fault.Invalid, "The JSON is cut short: it ends before its brackets close. Save or download it again.")
	}
	line := 1 + strings.Count(text[:start+max(0, int(syntax.Offset)-1)], "\n")
	return fault.New(fault.Invalid, "The JSON is not valid on line %d: %s. If the file is not JSON, set the separator option.", line, syntax)
}
