package ingest

import (
	"encoding/json"
	"strings"

	"lowdim/internal/fault"
)

// signatureSize bytes are enough to tell any format.
const signatureSize = 512

// otherFormats lists what people bring that is not read. No prefix here could begin a header, as "BM" begins "BMI".
var otherFormats = []struct {
	name     string
	prefixes []string
}{
	{"an Excel workbook or a zip archive", []string{"PK\x03\x04", "PK\x05\x06"}},
	{"an Excel workbook or another Office document", []string{"\xd0\xcf\x11\xe0"}},
	{"a Parquet file", []string{"PAR1\x15"}},
	{"a compressed archive", []string{"\x1f\x8b", "BZh91AY", "\xfd7zXZ", "\x28\xb5\x2f\xfd", "7z\xbc\xaf", "Rar!\x1a"}},
	{"an HDF5 file", []string{"\x89HDF"}},
	{"a Python pickle", []string{"\x80\x02", "\x80\x03", "\x80\x04", "\x80\x05"}},
	{"a PDF document", []string{"%PDF-"}},
	{"a rich-text document", []string{`{\rtf`}},
	{"an image", []string{"\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a", "II*\x00", "MM\x00*"}},
	{"a web page or XML", []string{"<!DOCTYPE", "<!doctype", "<html", "<?xml"}},
}

func refuseOtherFormats(head string) error {
	const message = "This is %s, which cannot be read. Save the table in it as CSV, and use that."
	head = strings.TrimLeft(strings.TrimPrefix(head, "\ufeff"), " \t\r\n")
	for _, format := range otherFormats {
		for _, prefix := range format.prefixes {
			if strings.HasPrefix(head, prefix) {
				return fault.New(fault.Invalid, message, format.name)
			}
		}
	}
	if beginsJSON(head) {
		return fault.New(fault.Invalid, message, "JSON")
	}
	return nil
}

// beginsJSON looks past the bracket, which also begins headers such as "[Na+],[K+]".
func beginsJSON(head string) bool {
	if !strings.HasPrefix(head, "{") && !strings.HasPrefix(head, "[") {
		return false
	}
	decoder := json.NewDecoder(strings.NewReader(head))
	for range 4 {
		if _, err := decoder.Token(); err != nil {
			return false
		}
	}
	return true
}
