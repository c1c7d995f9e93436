package ingest

import (
	"archive/zip"
	"cmp"
	"io"
	"regexp"
	"slices"
	"strings"

	"lowdim/internal/fault"
	"lowdim/internal/table"
)

const npySuffix = ".npy"

var labelArray = regexp.MustCompile(`(?i)^(y|labels?|targets?|class(es)?)(_.*)?$|_(y|labels?)$`)

// An npzArray is one member of an .npz file.
type npzArray struct {
	npyArray
	name  string
	entry *zip.File
}

// readNPZ reads one array as the data, and those with a value for each of its rows as annotations.
func (r *reader) readNPZ(entries []*zip.File) (*table.Table, error) {
	r.reading.Format, r.reading.CanTranspose = "NumPy archive", true
	arrays := make([]npzArray, len(entries))
	for i, entry := range entries {
		header, err := fromEntry(entry, readNPYHeader)
		if err != nil {
			return nil, err
		}
		arrays[i] = npzArray{header, strings.TrimSuffix(entry.Name, npySuffix), entry}
		if header.isNumbers() {
			r.reading.Sheets = append(r.reading.Sheets, arrays[i].name)
		}
	}
	data, err := r.chooseArray(arrays)
	if err != nil {
		return nil, err
	}
	r.reading.Sheet = data.name
	t, err := data.read(r.settings)
	if err != nil {
		return nil, err
	}
	return t, r.addCompanions(t, slices.DeleteFunc(arrays, func(a npzArray) bool { return a.entry == data.entry }))
}

// chooseArray returns the array that the sheet option names, or else the largest matrix.
func (r *reader) chooseArray(arrays []npzArray) (npzArray, error) {
	indexOf := func(name string) int {
		return slices.IndexFunc(arrays, func(a npzArray) bool { return a.name == name })
	}
	switch {
	case min(indexOf("format"), indexOf("shape"), indexOf("data")) >= 0:
		return npzArray{}, fault.New(fault.Invalid, "This is a sparse matrix from SciPy, which cannot be read. Save it with numpy.save(file, matrix.toarray()).")
	case r.options.Sheet == "":
		rank := func(a npzArray) []int {
			if !a.isNumbers() {
				return nil
			}
			return []int{min(a.columns, 2), a.rows * a.columns}
		}
		return slices.MaxFunc(arrays, func(a, b npzArray) int { return slices.Compare(rank(a), rank(b)) }), nil
	}
	if at := indexOf(r.options.Sheet); at >= 0 {
		return arrays[at], nil
	}
	return npzArray{}, r.noSuchSheet("array")
}

func (r *reader) addCompanions(t *table.Table, others []npzArray) error {
	var unused, labels []string
	for _, a := range others {
		if a.rows != t.Rows || a.columns != 1 || !a.isNumbers() && !a.isText() {
			unused = append(unused, a.name)
			continue
		}
		companion, err := a.read(settings{limits: r.limits})
		if err != nil {
			return err
		}
		companion.Columns[0].Name, t.GivenLabel = cmp.Or(a.name, loneLabel), ""
		if err := cmp.Or(r.limits.checkShape(t.Rows, len(t.Columns)+1), t.Annotate(companion)); err != nil {
			return err
		}
		if t.GivenLabel != "" {
			labels = append(labels, t.GivenLabel)
		}
	}
	if len(labels) > 1 {
		labels = slices.DeleteFunc(labels, func(name string) bool { return !labelArray.MatchString(name) })
	}
	t.GivenLabel = cmp.Or(labels...)
	if len(unused) > 0 {
		t.Notes = append(t.Notes, r.describeChoice("Array", unused))
	}
	return nil
}

func (a npzArray) read(s settings) (*table.Table, error) {
	return fromEntry(a.entry, func(r io.Reader) (*table.Table, error) {
		t, err := s.readArray(r, int64(a.entry.UncompressedSize64))
		if err == nil {
			_, err = io.Copy(io.Discard, r) // the checksum is compared at the end
		}
		return t, err
	})
}
