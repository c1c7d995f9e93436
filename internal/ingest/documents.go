package ingest

import (
	"archive/zip"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize/english"

	"lowdim/internal/table"
)

const documentColumn = "text"

var (
	documentHeading = regexp.MustCompile(`(?i)^"?(text|document|sentence|review|message|comment|tweet|body|content|abstract|title|description)s?"?$`)
	// In prose a space follows punctuation.
	tightSeparator = regexp.MustCompile(`\t|[,;|]\S`)
)

// readDocuments reads a zip of text files, one to a row.
func (r *reader) readDocuments(entries []*zip.File) (*table.Table, error) {
	r.reading.Format, r.reading.HasEncoding = "Text files, zipped", true
	if err := r.limits.checkShape(len(entries), 1); err != nil {
		return nil, err
	}
	documents := make([]string, len(entries))
	for i, entry := range entries {
		var err error
		documents[i], err = fromEntry(entry, func(content io.Reader) (string, error) {
			return decode(content, int64(entry.UncompressedSize64), r.options.Encoding)
		})
		if err != nil {
			return nil, about("In the file", entry.Name, err)
		}
	}
	t := documentTable(documentColumn, documents)
	nameRows(t, entries)
	return t, nil
}

// readLines reads one document from each line.
func (r *reader) readLines(text string) (*table.Table, error) {
	r.reading.Format, r.reading.Separator, r.reading.Header = "One document per line", byLines, noHeader
	name, header := documentColumn, r.options.headerLine()
	if first, _, _ := strings.Cut(text, "\n"); r.options.Header == "" && documentHeading.MatchString(first) {
		header = 1
	}
	rows := strings.Lines(text)
	if header > 0 {
		// Under a header it is a table of one column, whose cells may be quoted.
		name, text, _ = strings.Cut(fromLine(text, header), "\n")
		name, rows, r.reading.Header = strings.Trim(name, `" `), quotedLines(text), strconv.Itoa(header)
	}
	var documents []string
	blanks := 0
	for document := range rows {
		if isEmpty(document) {
			blanks++
			continue
		}
		documents = append(documents, document)
		if err := r.limits.checkShape(len(documents), 1); err != nil {
			return nil, err
		}
	}
	if len(documents) == 0 {
		return nil, errNoRows
	}
	t := documentTable(name, documents)
	if r.options.Separator == "" {
		t.Notes = append(t.Notes, "The lines are prose, so each was read as one document. If they are rows of cells, set the separator option.")
	}
	if blanks > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("No document was made of %s.", english.Plural(blanks, "blank line", "")))
	}
	return t, nil
}

// quotedLines yields the cells of a table that has one column.
func quotedLines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for r := range oneColumn.rows(text) {
			if !yield(oneColumn.split(nil, r.text)[0]) {
				return
			}
		}
	}
}

func documentTable(name string, documents []string) *table.Table {
	t := table.New(len(documents), []table.Column{{Name: name, Text: table.NewText(documents)}}, nil)
	t.Columns[0].Role = table.Annotation // documents all differ, and yet are not ids
	return t
}

// holdsProse reports whether most lines are sentences, which the best dialect splits only by accident.
func holdsProse(text string, best dialect) bool {
	const (
		longestLook = 2000
		steady      = 0.8 // of the rows have one width
	)
	lines := oneColumn.head(text)
	sentences, tight := 0, 0
	for i, cells := range lines {
		line := cells[0][:min(len(cells[0]), longestLook)]
		isTight, isWordy := tightSeparator.MatchString(line), isSentence(line)
		if i == 0 && isTight && !isWordy { // a header
			return false
		}
		if isWordy {
			sentences++
		}
		if isTight {
			tight++
		}
	}
	if 2*sentences <= len(lines) {
		return false
	}
	f := best.fit(text)
	return f.agreement < steady || f.numbers < 0.5 && 2*tight <= len(lines)
}

// isSentence reports whether a line is mostly letters, in several words or in a script that has no spaces.
func isSentence(line string) bool {
	const fewestWords, fewestUnspaced = 4, 8
	var letters, unspaced, others int
	for _, r := range line {
		switch {
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
			letters, unspaced = letters+1, unspaced+1
		case unicode.IsLetter(r) || unicode.IsMark(r):
			letters++
		case r != ' ':
			others++
		}
	}
	return letters > 3*others && (len(strings.Fields(line)) >= fewestWords || unspaced >= fewestUnspaced)
}
