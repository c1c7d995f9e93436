package analysis

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"

	"lowdim/internal/compute"
)

// WriteEmbedding writes a CSV row for each input row: dim1 … dimK, the label if there is one, and the id.
func (p *Picture) WriteEmbedding(w io.Writer) error {
	rows, k := p.Result.Coordinates.Dims()
	var record []string
	for axis := range k {
		record = append(record, fmt.Sprint("dim", axis+1))
	}
	if p.Labels != nil {
		record = append(record, "label")
	}
	out := csv.NewWriter(w)
	err := out.Write(append(record, "id"))

	for i := 0; i < rows && err == nil; i++ {
		record = record[:0]
		for _, v := range p.Result.Coordinates.RawRowView(i) {
			record = append(record, strconv.FormatFloat(v, 'g', -1, 64))
		}
		if p.Labels != nil {
			record = append(record, asText(p.label(i)))
		}
		record = append(record, asText(p.id(i)))
		err = out.Write(record)
	}
	out.Flush()
	return out.Error()
}

func (p *Picture) label(row int) string {
	if code := p.Labels.Codes[row]; code != compute.Unlabelled {
		return p.Labels.Classes[code]
	}
	return ""
}

func (p *Picture) id(row int) string {
	if p.IDs == nil {
		return strconv.Itoa(row + 1)
	}
	return p.IDs[row]
}

// asText puts an apostrophe before what a spreadsheet would run as a formula. A number or a lone sign is harmless.
func asText(cell string) string {
	if len(cell) < 2 || !strings.ContainsRune("=+-@\t\r", rune(cell[0])) {
		return cell
	}
	if _, err := strconv.ParseFloat(cell, 64); err == nil {
		return cell
	}
	return "'" + cell
}
