package ingest

import (
	"github.com/dustin/go-humanize"

	"lowdim/internal/fault"
)

// Limits bounds what is read.
type Limits struct {
	Bytes    int64 // of a file as it arrives
	Unzipped int64 // of what a compressed file holds
	Rows     int64
	Columns  int64
	Cells    int64
	Pixels   int64 // of one image
}

// DefaultLimits suits a machine with 8 GB of memory or more.
var DefaultLimits = Limits{Bytes: 1 << 30, Unzipped: 2 << 30, Rows: 5_000_000, Columns: 1_000_000, Cells: 300_000_000, Pixels: 50_000_000}

const (
	maxRows    = 5_000_000
	maxColumns = 1_000_000
	maxCells   = 300_000_000
)

// CheckSize refuses a file that is too large.
func (l Limits) CheckSize(size int64) error {
	if size > l.Bytes {
		return fault.New(fault.TooLarge, "The file is larger than the limit of %s. Keep a sample of its rows, or fewer columns.", humanize.IBytes(uint64(l.Bytes)))
	}
	return nil
}

// checkShape comes before the memory for a table is taken.
func checkShape(rows, columns int) error {
	const message = "The table has more than the limit of %s %s. Keep a sample of its rows, or fewer columns."
	switch {
	case rows > maxRows:
		return fault.New(fault.TooLarge, message, humanize.Comma(maxRows), "rows")
	case columns > maxColumns:
		return fault.New(fault.TooLarge, message, humanize.Comma(maxColumns), "columns")
	case int64(rows)*int64(columns) > maxCells:
		return fault.New(fault.TooLarge, message, humanize.Comma(maxCells), "cells")
	}
	return nil
}
