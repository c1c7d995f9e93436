package main

import (
	"strconv"

	"github.com/alecthomas/kong"
	"github.com/dustin/go-humanize"

	"lowdim/internal/ingest"
)

// limitFlags bounds what is read.
type limitFlags struct {
	MaxUpload   memorySize `default:"${max_upload}" help:"The largest file."`
	MaxUnzipped memorySize `default:"${max_unzipped}" help:"The most that a compressed file may hold."`
	MaxRows     uint32     `default:"${max_rows}" help:"The most rows."`
	MaxColumns  uint32     `default:"${max_columns}" help:"The most columns."`
	MaxCells    uint32     `default:"${max_cells}" help:"The most cells."`
	MaxPixels   uint32     `default:"${max_pixels}" help:"The most pixels in one image."`
}

func defaultLimits() kong.Vars {
	l := ingest.DefaultLimits
	return kong.Vars{
		"max_upload": humanize.IBytes(uint64(l.Bytes)), "max_unzipped": humanize.IBytes(uint64(l.Unzipped)),
		"max_rows": strconv.FormatInt(l.Rows, 10), "max_columns": strconv.FormatInt(l.Columns, 10),
		"max_cells": strconv.FormatInt(l.Cells, 10), "max_pixels": strconv.FormatInt(l.Pixels, 10),
	}
}

func (f limitFlags) limits() ingest.Limits {
	return ingest.Limits{
		Bytes: int64(f.MaxUpload), Unzipped: int64(f.MaxUnzipped),
		Rows: int64(f.MaxRows), Columns: int64(f.MaxColumns), Cells: int64(f.MaxCells), Pixels: int64(f.MaxPixels),
	}
}
