// Package ingest reads files into tables.
//
// Each format has a file of its own. One whose values have types makes its table directly. Text takes these steps:
//
//	decode → dialect (separator, quotes) → grid (rows of cells) → layout (header, body) → columns (numbers, text)
//
// Workbooks and JSON join them at the grid, so that titles, totals and stray words are treated alike in all three.
package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"lowdim/internal/fault"
	"lowdim/internal/table"
)

// Revision goes up when the same bytes would be read differently.
const Revision = 1

// File is something to read. Its format is told from its content; the name is for messages.
type File struct {
	Name    string
	Content io.ReaderAt
	Size    int64
}

// Read reads a data table and, unless labels is nil, joins a second table to it.
// Of the options, only the encoding and the column types reach the second table.
func Read(data File, labels *File, o Options, l Limits) (*table.Table, Reading, error) {
	if err := o.check(); err != nil {
		return nil, Reading{}, err
	}
	r := &reader{settings: settings{options: o, limits: l}}
	t, err := r.readFile(data)
	if err != nil {
		return nil, r.reading, err
	}
	if labels != nil {
		if err := r.joinLabels(t, *labels); err != nil {
			return nil, r.reading, about("In the labels file", labels.Name, err)
		}
	}
	if err := r.retype(t); err != nil {
		return nil, r.reading, err
	}
	t.SharedUnit = t.SharedUnit || t.IsOneEmbedding()
	t.Notes = append(t.Notes, o.describeUnused(r.reading)...)
	return t, r.reading, nil
}

// settings is what every step of reading must respect.
type settings struct {
	options Options
	limits  Limits
	// labelledRows is the length of the data if this file holds its labels, and otherwise 0.
	labelledRows int
}

// advice returns a sentence about options, to follow another, unless this is the labels file, which they do not reach.
func (s settings) advice(sentence string) string {
	if s.labelledRows > 0 {
		return ""
	}
	return " " + sentence
}

// A reader reads one file, and records how.
type reader struct {
	settings
	reading Reading
	// wrappers counts the archives around the content in hand.
	wrappers int
}

// readFile tells apart the two causes of a decoder's error: failing storage, and a damaged file.
func (r *reader) readFile(f File) (*table.Table, error) {
	if err := r.limits.CheckSize(f.Size); err != nil {
		return nil, err
	}
	content := &watchedReader{ReaderAt: f.Content}
	t, err := r.read(io.NewSectionReader(content, 0, f.Size))
	if failure := content.failure.Load(); failure != nil {
		return nil, fmt.Errorf("read %s: %w", f.Name, *failure)
	}
	if kind, _ := fault.Describe(err); err != nil && kind == fault.Internal {
		return nil, fault.New(fault.Invalid, "The file (%s) is damaged or cut short. Save or download it again.",
			cmp.Or(r.reading.Format, "format unknown"))
	}
	return t, err
}

// read hands content to the reader of its format.
func (r *reader) read(content *io.SectionReader) (*table.Table, error) {
	head, err := headOf(io.NewSectionReader(content, 0, signatureSize))
	if err != nil {
		return nil, err
	}
	switch {
	case strings.HasPrefix(head, gzipMagic):
		return r.readGzip(content)
	case strings.HasPrefix(head, zipMagic), strings.HasPrefix(head, emptyZipMagic):
		return r.readZip(content)
	case strings.HasPrefix(head, npyMagic):
		return r.readNPY(content)
	case strings.HasPrefix(head, parquetMagic):
		return r.readParquet(content)
	case beginsWAV(head):
		return r.readWAV(content)
	}
	if err := refuseOtherFormats(head); err != nil {
		return nil, err
	}
	return r.readText(content)
}

func (r *reader) readText(content *io.SectionReader) (*table.Table, error) {
	r.reading.HasEncoding = true
	text, err := decode(content, content.Size(), r.options.Encoding)
	switch {
	case err != nil:
		return nil, err
	case r.options.Separator == byLines:
		return r.readLines(text)
	}
	if bare := withoutPasteMarks(text); r.options.Separator == "" && beginsJSON(bare) {
		return r.readJSON(bare)
	}
	return r.readDelimited(text)
}

// about says which of several files a message for the user concerns.
func about(where, name string, err error) error {
	kind, message := fault.Describe(err)
	if kind == fault.Internal {
		return err
	}
	if name != "" {
		where += " " + table.List([]string{name})
	}
	return fault.New(kind, "%s: %s", where, message)
}

// A watchedReader remembers a failure, which decoders would report as bad data.
type watchedReader struct {
	io.ReaderAt
	failure atomic.Pointer[error]
}

func (w *watchedReader) ReadAt(p []byte, offset int64) (int, error) {
	n, err := w.ReaderAt.ReadAt(p, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		failure := err
		w.failure.Store(&failure)
	}
	return n, err
}
