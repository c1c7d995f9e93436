package server

import (
	"cmp"
	"context"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"lowdim/internal/fault"
	"lowdim/internal/session"
	"lowdim/internal/store"
)

const (
	// formOverhead is ample room for a form's fields and boundaries.
	formOverhead = 1 << 20
	longestName  = 200
)

var errNoFile = fault.New(fault.Invalid, `No file arrived whole. Send it as the field "file" of a multipart form.`)

// form is a multipart form whose files have been streamed to storage.
type form struct {
	visit      visit
	files      []formFile
	values     url.Values
	fieldBytes int
}

type formFile struct {
	store.File
	field, name string
}

// withForm receives a form and hands it to use. Files that use does not put in a dataset are deleted.
func withForm(request *http.Request, use func(*form) error) error {
	f := &form{visit: visitOf(request.Context()), values: url.Values{}}
	defer func() {
		for _, file := range f.files {
			f.visit.Release(request.Context(), file.File)
		}
	}()
	if err := f.read(request); err != nil {
		return err
	}
	if len(f.files) == 0 {
		return errNoFile
	}
	return use(f)
}

func (f *form) read(request *http.Request) error {
	if err := f.visit.Limits.CheckSize(request.ContentLength - formOverhead); err != nil {
		return err
	}
	request.Body = http.MaxBytesReader(nil, request.Body, f.visit.Limits.Bytes+formOverhead)
	err := f.takeAll(request)
	if tooLong, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return f.visit.Limits.CheckSize(tooLong.Limit)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errNoFile
	}
	return err
}

func (f *form) takeAll(request *http.Request) error {
	parts, err := request.MultipartReader()
	if err != nil {
		return errNoFile
	}
	for {
		part, partErr := parts.NextPart()
		if partErr == io.EOF { // a truncated form gives a wrapped one
			return nil
		}
		if partErr != nil {
			return errors.Join(errNoFile, partErr)
		}
		if err := f.take(part); err != nil {
			return err
		}
	}
}

func (f *form) take(part *multipart.Part) error {
	field, name := part.FormName(), part.FileName()
	if field != "file" && field != "labels" {
		value, err := io.ReadAll(io.LimitReader(part, formOverhead))
		f.values.Add(field, string(value))
		if f.fieldBytes += len(field) + len(value) + 1; f.fieldBytes > formOverhead {
			return fault.New(fault.TooLarge, "The form's fields are too long.")
		}
		return err
	}
	if len(f.files) == 2 {
		return fault.New(fault.Invalid, "More than two files arrived. Send a table, and at most one more with its labels. Images and documents go in a zip.")
	}
	file, err := f.visit.Receive(part)
	if err == nil {
		name = strings.ToValidUTF8(name[:min(len(name), longestName)], "")
		f.files = append(f.files, formFile{file, field, cmp.Or(name, "Pasted cells")})
	}
	return err
}

var labelsName = regexp.MustCompile(`(?i)metadata|labels|annot`)

// likeLabels grades the signs that a file holds labels.
func (f formFile) likeLabels() int {
	switch {
	case f.field == "labels":
		return 2
	case labelsName.MatchString(f.name):
		return 1
	default:
		return 0
	}
}

// addDataset reads the form's files. Of two that were dropped together, the labels are the one named so, or else the smaller.
func (f *form) addDataset(ctx context.Context) (store.Dataset, error) {
	options, err := readingOptions(f.values)
	if err != nil {
		return store.Dataset{}, err
	}
	slices.SortFunc(f.files, func(a, b formFile) int {
		return cmp.Or(cmp.Compare(a.likeLabels(), b.likeLabels()), cmp.Compare(b.Size, a.Size))
	})
	if f.files[0].field != "file" {
		return store.Dataset{}, errNoFile
	}
	upload := session.Upload{Name: f.files[0].name, Options: options}
	for _, file := range f.files {
		upload.Files = append(upload.Files, file.File)
	}
	return f.visit.AddDataset(ctx, upload)
}
