package server

import (
	"cmp"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"

	"lowdim/internal/fault"
	"lowdim/internal/ingest"
	"lowdim/internal/session"
	"lowdim/internal/store"
)

const (
	// formOverhead is ample room for the boundaries and the fields beside the file.
	formOverhead = 64 << 10
	longestField = 200
)

var errNoFile = fault.New(fault.Invalid, `No file arrived whole. Send it as the field "file" of a multipart form.`)

// receive streams a multipart form into a new dataset. The options that it read are good even after an error.
func receive(request *http.Request) (store.Dataset, ingest.Options, error) {
	if request.ContentLength > ingest.MaxBytes+formOverhead {
		return store.Dataset{}, ingest.Options{}, session.ErrTooLarge
	}
	request.Body = http.MaxBytesReader(nil, request.Body, ingest.MaxBytes+formOverhead)
	form := uploadForm{visit: visitOf(request.Context())}
	err := form.read(request)
	if form.file == nil {
		return store.Dataset{}, form.Options, cmp.Or(err, errNoFile)
	}
	defer form.file.Close()
	if err != nil {
		return store.Dataset{}, form.Options, err
	}
	dataset, err := form.visit.AddDataset(request.Context(), form.file, form.Upload)
	return dataset, form.Options, err
}

type uploadForm struct {
	session.Upload
	visit visit
	file  *session.File
}

func (f *uploadForm) read(request *http.Request) error {
	parts, err := request.MultipartReader()
	if err != nil {
		return errNoFile
	}
	for {
		part, err := parts.NextPart()
		if err == io.EOF { // a truncated form gives a wrapped one
			return nil
		}
		if err != nil {
			return errNoFile
		}
		if err := f.take(part); errors.Is(err, io.ErrUnexpectedEOF) {
			return errNoFile
		} else if err != nil {
			return err
		}
	}
}

func (f *uploadForm) take(part *multipart.Part) (err error) {
	if part.FormName() == "file" {
		if f.file != nil {
			return fault.New(fault.Invalid, "Several files arrived. Send one at a time.")
		}
		name := part.FileName()
		f.Name = cmp.Or(strings.ToValidUTF8(name[:min(len(name), longestField)], ""), "Untitled")
		f.file, err = f.visit.Receive(part)
		return err
	}
	value, err := io.ReadAll(io.LimitReader(part, longestField))
	if err != nil {
		return err
	}
	switch part.FormName() {
	case "encoding":
		f.Options.Encoding = string(value)
	case "transpose":
		if f.Options.Transpose, err = strconv.ParseBool(string(value)); err != nil {
			return fault.New(fault.Invalid, "transpose must be true or false, not %q.", value)
		}
	default:
		return fault.New(fault.Invalid, "An upload has no field %q. It has file, encoding and transpose.", part.FormName())
	}
	return nil
}
