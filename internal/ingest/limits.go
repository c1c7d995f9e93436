package ingest

import (
	"github.com/dustin/go-humanize"

	"lowdim/internal/fault"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 1 << 30

const (
	maxRows    = 5_000_000
	maxColumns = 1_000_000
	maxCells   = 300_000_000
)

func checkSize(size int64) error {
	if size > MaxBytes {
		return fault.New(fault.TooLarge, "The file is larger than the limit of %s. Keep a sample of its rows, or fewer columns.", humanize.IBytes(MaxBytes))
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
