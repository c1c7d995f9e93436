package main

import (
	"fmt"
	"os"
	"time"

	"lowdim/internal/analysis"
	"lowdim/internal/ingest"
	"lowdim/internal/table"
)

// dataFlags say which data to take, and how.
type dataFlags struct {
	File string `arg:"" help:"Delimited text, .xlsx, Parquet, .npy, .npz, JSON, WAV, or a zip of images or texts."`

	Label  *string               `group:"Columns" placeholder:"COLUMN" help:"The column that holds the classes (default: the likely one; empty for none)."`
	Labels string                `group:"Columns" placeholder:"FILE" help:"A second table, joined by id or by position. A lone column is the label."`
	Role   map[string]table.Role `group:"Columns" placeholder:"COLUMN=ROLE" mapsep:"none" help:"feature, annotation, identifier or ignored. Text as a feature is encoded one-hot."`
	OneHot bool                  `group:"Columns" help:"Make a feature of every text column whose values repeat."`
	Fill   string                `group:"Columns" default:"median" enum:"${fills}" help:"What a missing cell gets: ${enum}."`
	Scale  string                `group:"Columns" default:"auto" enum:"${scalings}" help:"How to scale the features: ${enum}."`

	Encoding   string   `group:"Reading" placeholder:"NAME" help:"The encoding of text without a byte-order mark (default: UTF-8)."`
	Separator  string   `group:"Reading" placeholder:"NAME" help:"comma, semicolon, tab, pipe, spaces, or lines for a document on each."`
	Header     string   `group:"Reading" placeholder:"LINE" help:"The number of the line that holds the names, or none."`
	Decimal    string   `group:"Reading" placeholder:"MARK" help:"point or comma."`
	Sheet      string   `group:"Reading" placeholder:"NAME" help:"A sheet of a workbook, or an array of an .npz file."`
	Transpose  bool     `group:"Reading" help:"The samples are in columns."`
	KeepTotals bool     `group:"Reading" help:"Read a last row of totals as data."`
	ByPosition bool     `group:"Reading" help:"Join the second table row by row, whatever its ids say."`
	ImageSide  string   `group:"Reading" placeholder:"PIXELS" help:"Bring the longer side of the images down to this."`
	Text       []string `group:"Reading" placeholder:"COLUMN" sep:"none" help:"Read this column as text."`
	Numeric    []string `group:"Reading" placeholder:"COLUMN" sep:"none" help:"Read this column as numbers."`

	Limits limitFlags `embed:"" group:"Limits"`
}

// prepare returns the data ready for the methods, and the summary so far.
func (f *dataFlags) prepare(seed uint64) (*analysis.Analysis, analysis.Summary, error) {
	start := time.Now()
	t, err := f.read()
	if err != nil {
		return nil, analysis.Summary{}, err
	}
	seconds := time.Since(start).Seconds()
	choices := analysis.Choices{Label: f.Label, Setup: analysis.Setup{Roles: f.Role, OneHot: f.OneHot, Fill: f.Fill, Scale: f.Scale, Seed: seed}}
	prepared, err := analysis.Prepare(t, choices, f.Limits.limits().Cells)
	if err != nil {
		return nil, analysis.Summary{}, err
	}
	return prepared, analysis.Summary{Description: prepared.Describe(), ReadSeconds: seconds}, nil
}

func (f *dataFlags) read() (t *table.Table, err error) {
	options := ingest.Options{
		Encoding: f.Encoding, Separator: f.Separator, Header: f.Header, Decimal: f.Decimal, Sheet: f.Sheet,
		Transpose: f.Transpose, KeepTotals: f.KeepTotals, ByPosition: f.ByPosition, ImageSide: f.ImageSide, Text: f.Text, Numeric: f.Numeric,
	}
	err = withFile(f.File, func(data *ingest.File) error {
		readWith := func(labels *ingest.File) (err error) {
			t, _, err = ingest.Read(*data, labels, options, f.Limits.limits())
			return err
		}
		if f.Labels == "" {
			return readWith(nil)
		}
		return withFile(f.Labels, readWith)
	})
	return t, err
}

func withFile(path string, use func(*ingest.File) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is a folder or a pipe; name a file, or zip the folder", path)
	}
	return use(&ingest.File{Name: path, Content: file, Size: info.Size()})
}
