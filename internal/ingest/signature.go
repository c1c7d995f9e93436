package ingest

import (
	"io"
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
	{"an old or password-protected Excel workbook, or another Office document", []string{"\xd0\xcf\x11\xe0"}},
	{"an archive that is neither zip nor gzip", []string{"BZh91AY", "\xfd7zXZ", "\x28\xb5\x2f\xfd", "7z\xbc\xaf", "Rar!\x1a"}},
	{"an Arrow or Feather file", []string{"ARROW1\x00"}},
	{"compressed audio", []string{"ID3\x03", "ID3\x04", "fLaC\x00", "OggS\x00"}},
	{"an HDF5 file", []string{"\x89HDF"}},
	{"a Python pickle", []string{"\x80\x02", "\x80\x03", "\x80\x04", "\x80\x05"}},
	{"a PDF document", []string{"%PDF-"}},
	{"a rich-text document", []string{`{\rtf`}},
	{"a GIF or TIFF image", []string{"GIF87a", "GIF89a", "II*\x00", "MM\x00*"}},
	{"a web page or XML", []string{"<!DOCTYPE", "<!doctype", "<html", "<?xml"}},
}

// headOf returns as much of the start of a file as tells its format.
func headOf(r io.Reader) (string, error) {
	head, err := io.ReadAll(io.LimitReader(r, signatureSize))
	return string(head), err
}

func refuseOtherFormats(head string) error {
	const tarMagic, tarMagicAt = "ustar", 257
	switch {
	case beginsImage(head):
		return fault.New(fault.Invalid, "This is one image, and each row needs its own. Put the images in a zip archive, with a folder for each class.")
	case strings.HasPrefix(head[min(len(head), tarMagicAt):], tarMagic) && strings.Contains(head, "\x00"):
		return fault.New(fault.Invalid, "This is a tar archive, which cannot be read. Unpack it, and use the table in it or a zip archive.")
	}
	head = strings.TrimLeft(strings.TrimPrefix(head, "\ufeff"), " \t\r\n")
	for _, format := range otherFormats {
		for _, prefix := range format.prefixes {
			if strings.HasPrefix(head, prefix) {
				return cannotRead(format.name)
			}
		}
	}
	return nil
}

func cannotRead(what string) error {
	return fault.New(fault.Invalid, "This is %s, which cannot be read. Save the table in it as CSV, and use that.", what)
}
