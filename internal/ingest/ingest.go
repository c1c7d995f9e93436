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

// Options holds what the user can say about a file.
type Options struct {
	// Encoding names the encoding of text that has no byte-order mark. The default is UTF-8.
	Encoding string `json:"encoding,omitempty"`
	// Transpose says that the observations are in columns.
	Transpose bool `json:"transpose,omitempty"`
}

// Read reads a data table from the size bytes of r, whose format it tells from their content.
func Read(r io.Reader, size int64, o Options) (*table.Table, error) {
	return read(r, size, o, func(text string) (*table.Table, error) { return readDelimited(text, o.Transpose) })
}

// ReadLabels reads a table for [table.Table.Annotate]. Its first line is always a header, and every later line is a row.
// It ignores Transpose: labels have a row per observation whichever way the data lies.
func ReadLabels(r io.Reader, size int64, o Options) (*table.Table, error) {
	return read(r, size, Options{Encoding: o.Encoding}, readLabels)
}

func read(r io.Reader, size int64, o Options, fromText func(text string) (*table.Table, error)) (*table.Table, error) {
	if err := checkSize(size); err != nil {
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
