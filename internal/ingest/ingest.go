// Package ingest reads files into tables.
//
// A binary format has a file of its own and makes its table directly. Text takes these steps, a file each:
//
//	decode → dialect (separator, quotes) → grid (rows of cells) → layout (header, body) → columns (numbers, text)
//
// A format that has cells but no types needs only to make a grid.
package ingest

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"lowdim/internal/table"
)

// Revision goes up when the same bytes would be read differently.
const Revision = 1

// bufferSize keeps a read in cache on its way through the decoder.
const bufferSize = 128 << 10

// File is something to read. Its format is told from its content; the name is for messages.
type File struct {
	Name    string
	Content io.ReaderAt
	Size    int64
}

// Read reads a data table and, unless labels is nil, joins a second table to it.
func Read(data File, labels *File, o Options, l Limits) (*table.Table, Reading, error) {
	if err := cmp.Or(o.check(), l.CheckSize(data.Size)); err != nil {
		return nil, Reading{}, err
	}
	t, err := read(io.NewSectionReader(data.Content, 0, data.Size), data.Size, o, func(text string) (*table.Table, error) { return readDelimited(text, o.Transpose) })
	if err != nil || labels == nil {
		return t, Reading{}, err
	}
	second, err := read(io.NewSectionReader(labels.Content, 0, labels.Size), labels.Size, Options{Encoding: o.Encoding}, readLabels)
	if err != nil {
		return nil, Reading{}, err
	}
	return t, Reading{}, t.Annotate(second)
}

func read(r io.Reader, size int64, o Options, fromText func(text string) (*table.Table, error)) (*table.Table, error) {
	if err := DefaultLimits.CheckSize(size); err != nil {
		return nil, err
	}
	buffered := bufio.NewReaderSize(r, bufferSize)
	head, err := buffered.Peek(signatureSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("read file: %w", err)
	}
	if strings.HasPrefix(string(head), npyMagic) {
		return readNPY(buffered, size, o.Transpose)
	}
	if err := refuseOtherFormats(string(head)); err != nil {
		return nil, err
	}
	text, err := decode(buffered, size, o.Encoding)
	if err != nil {
		return nil, err
	}
	return fromText(text)
}
