package ingest

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize/english"

	"lowdim/internal/fault"
)

// The values that [Options.Separator] and [Options.Decimal] can take.
var (
	Separators = []string{"comma", "semicolon", "tab", "pipe", "spaces", byLines}
	Decimals   = []string{"point", "comma"}
)

const (
	byLines  = "lines" // the separator of a file with one document per line
	noHeader = "none"
)

// Options holds what the user can say about a file. What is left empty is decided from the content.
type Options struct {
	// Encoding names the encoding of text that has no byte-order mark. The default is UTF-8.
	Encoding string `json:"encoding,omitempty"`
	// Separator is one of [Separators].
	Separator string `json:"separator,omitempty"`
	// Header is "none", or the number of the line or sheet row that holds the names. Those above it are skipped.
	Header string `json:"header,omitempty"`
	// Decimal is one of [Decimals].
	Decimal string `json:"decimal,omitempty"`
	// Sheet names a sheet of a workbook, or an array of an .npz file.
	Sheet string `json:"sheet,omitempty"`
	// Transpose says that the observations are in columns.
	Transpose bool `json:"transpose,omitempty"`
	// KeepTotals reads a last row of totals as data.
	KeepTotals bool `json:"keep_totals,omitempty"`
	// ByPosition joins the table of labels row by row, whatever its ids say.
	ByPosition bool `json:"by_position,omitempty"`
	// ImageSide is the number of pixels that the longer side of the images is brought down to.
	ImageSide string `json:"image_side,omitempty"`
	// Text and Numeric set the type of columns, by the names that they have in the table.
	Text    []string `json:"text,omitempty"`
	Numeric []string `json:"numeric,omitempty"`
}

// Reading says how a file was read. A choice is in the words of [Options], and empty if the format does not have it.
type Reading struct {
	// Format is for people: "Excel workbook", "Parquet, gzipped".
	Format    string `json:"format,omitempty"`
	Separator string `json:"separator,omitempty"`
	Header    string `json:"header,omitempty"`
	Decimal   string `json:"decimal,omitempty"`
	Sheet     string `json:"sheet,omitempty"`
	ImageSide string `json:"image_side,omitempty"`
	// Sheets lists the values that Sheet could have.
	Sheets        []string `json:"sheets,omitempty"`
	HasEncoding   bool     `json:"has_encoding,omitempty"`
	CanTranspose  bool     `json:"can_transpose,omitempty"`
	HasLabels     bool     `json:"has_labels,omitempty"`
	DroppedTotals bool     `json:"dropped_totals,omitempty"`
	// LooksTransposed is set when rows of annotations suggest that the observations are in columns.
	LooksTransposed bool `json:"looks_transposed,omitempty"`
}

func (o Options) check() error {
	const message = "The %s option cannot be %q. It can be %s."
	switch {
	case o.Separator != "" && !slices.Contains(Separators, o.Separator):
		return fault.New(fault.Invalid, message, "separator", o.Separator, english.WordSeries(Separators, "or"))
	case o.Decimal != "" && !slices.Contains(Decimals, o.Decimal):
		return fault.New(fault.Invalid, message, "decimal", o.Decimal, english.WordSeries(Decimals, "or"))
	case o.Header != "" && o.Header != noHeader && o.headerLine() < 1:
		return fault.New(fault.Invalid, message, "header", o.Header, "none, or the number of the line that holds the column names")
	case o.ImageSide != "" && (numberOrZero(o.ImageSide) < 1 || numberOrZero(o.ImageSide) > longestChosenSide):
		return fault.New(fault.Invalid, message, "image side", o.ImageSide, fmt.Sprint("a number of pixels up to ", longestChosenSide))
	}
	for _, name := range o.Text {
		if slices.Contains(o.Numeric, name) {
			return fault.New(fault.Invalid, "Column %q is in both the text option and the numeric option. Take it out of one.", name)
		}
	}
	_, err := charsetNamed(o.Encoding)
	return err
}

// describeUnused points out the options that were set, and that the file's format does not have.
func (o Options) describeUnused(r Reading) []string {
	var notes []string
	for _, option := range []struct {
		name   string
		unused bool
	}{
		{"separator", o.Separator != "" && r.Separator == ""},
		{"header", o.Header != "" && r.Header == ""},
		{"decimal", o.Decimal != "" && r.Decimal == ""},
		{"sheet", o.Sheet != "" && r.Sheet == ""},
		{"image side", o.ImageSide != "" && r.ImageSide == ""},
		{"transpose", o.Transpose && !r.CanTranspose},
	} {
		if option.unused {
			notes = append(notes, fmt.Sprintf("The %s option does not apply to this format and was ignored.", option.name))
		}
	}
	return notes
}

// headerLine returns the line that the user named as the header, or 0.
func (o Options) headerLine() int { return numberOrZero(o.Header) }

func numberOrZero(text string) int {
	number, err := strconv.Atoi(text)
	if err != nil {
		return 0
	}
	return number
}
