package ingest

import (
	"github.com/dustin/go-humanize"

	"lowdim/internal/fault"
)

// mostColumns holds whatever the limits say, so that splitting one endless line takes bounded memory.
const mostColumns = 5_000_000

// Limits bounds what is read.
type Limits struct {
	Bytes    int64 // of a file as it arrives
	Unzipped int64 // of what a compressed file holds
	Rows     int64
	Columns  int64
	Cells    int64
	Pixels   int64 // of one image
}

// DefaultLimits lets the largest table's numbers take 2.4 GB.
var DefaultLimits = Limits{Bytes: 1 << 30, Unzipped: 2 << 30, Rows: 5_000_000, Columns: 1_000_000, Cells: 300_000_000, Pixels: 50_000_000}

const keepLess = "Keep a sample of its rows, or fewer columns."

// CheckSize refuses a file that is too large.
func (l Limits) CheckSize(size int64) error {
	if size > l.Bytes {
		return fault.New(fault.TooLarge, "The file is larger than the limit of %s. %s", humanize.IBytes(uint64(l.Bytes)), keepLess)
	}
	return nil
}

// checkUnzipped takes sizes that a file declares, which are negative if they have overflowed.
func (l Limits) checkUnzipped(size int64) error {
	if size < 0 || size > l.Unzipped {
		return fault.New(fault.TooLarge, "Unzipped, the file is larger than the limit of %s. %s", humanize.IBytes(uint64(l.Unzipped)), keepLess)
	}
	return nil
}

// checkShape comes before the memory for a table is taken.
func (l Limits) checkShape(rows, columns int) error {
	exceeds := func(limit int64, what string) error {
		return fault.New(fault.TooLarge, "The table has more than the limit of %s %s. %s", humanize.Comma(limit), what, keepLess)
	}
	switch widest := min(l.Columns, mostColumns); {
	case int64(rows) > l.Rows:
		return exceeds(l.Rows, "rows")
	case int64(columns) > widest:
		return exceeds(widest, "columns")
	case columns > 0 && int64(rows) > l.Cells/int64(columns):
		return exceeds(l.Cells, "cells")
	}
	return nil
}

// checkFileShape is checkShape for rows and columns as the file has them, before any transposing.
func (s settings) checkFileShape(rows, columns int) error {
	if s.options.Transpose {
		rows, columns = columns, rows
	}
	return s.limits.checkShape(rows, columns)
}

// checkGridShape allows for the rows around a table, which are not yet told from those in it, up to a tenth of the cells.
func (s settings) checkGridShape(rows, columns int) error {
	spare := min(mostPreamble, 1+s.limits.Cells/10/int64(max(1, columns)))
	return s.checkFileShape(max(0, rows-int(spare)), columns)
}
