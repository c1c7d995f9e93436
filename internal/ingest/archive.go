package ingest

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"lowdim/internal/fault"
	"lowdim/internal/table"
)

const (
	gzipMagic     = "\x1f\x8b"
	zipMagic      = "PK\x03\x04"
	emptyZipMagic = "PK\x05\x06"
	// mostWrappers allows a gzipped table in a zip, and stops an archive that holds itself.
	mostWrappers = 2
	// mostEnclosures is how many other files may come with a table before they are taken for documents.
	mostEnclosures = 2
)

var (
	hiddenFile = regexp.MustCompile(`(?i)(^|/)(\.[^./]|__MACOSX/|thumbs\.db$|desktop\.ini$)|/$`)
	readmeFile = regexp.MustCompile(`(?i)(^|/)(readme|licen[cs]e)(\.\w+)?$`)
	tableFile  = regexp.MustCompile(`(?i)\.(csv|tsv|data|xlsx|parquet|np[yz]|jsonl?|ndjson|wav|gz|zip)$`)
)

// readGzip inflates twice, first only to count: nothing in a gzip file says reliably how large it is.
func (r *reader) readGzip(content *io.SectionReader) (*table.Table, error) {
	r.reading.Format = "gzip"
	inflated, err := gzip.NewReader(io.NewSectionReader(content, 0, content.Size()))
	if err != nil {
		return nil, err
	}
	size, err := io.Copy(io.Discard, io.LimitReader(inflated, r.limits.Unzipped+1))
	if err := cmp.Or(r.limits.checkUnzipped(size), err, inflated.Reset(content)); err != nil {
		return nil, err
	}
	return r.readWrapped(inflated, size, "gzipped")
}

// readWrapped reads the file inside an archive from memory, since formats need to seek.
func (r *reader) readWrapped(inflated io.Reader, size int64, how string) (*table.Table, error) {
	if r.wrappers++; r.wrappers > mostWrappers {
		return nil, fault.New(fault.Invalid, "The file is an archive within archives. Unpack it, and use the table in it.")
	}
	content := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := content.ReadFrom(inflated); err != nil {
		return nil, err
	}
	t, err := r.read(io.NewSectionReader(bytes.NewReader(content.Bytes()), 0, int64(content.Len())))
	r.reading.Format += ", " + how
	return t, err
}

// readZip tells workbooks, NumPy archives, collections and single tables apart by what they hold.
func (r *reader) readZip(content *io.SectionReader) (*table.Table, error) {
	r.reading.Format = "zip archive"
	entries, err := r.listZip(content)
	if err != nil {
		return nil, err
	}
	switch {
	case findEntry(entries, workbookPart) != nil:
		return r.readWorkbook(entries)
	case findEntry(entries, "[Content_Types].xml") != nil, findEntry(entries, "mimetype") != nil:
		return nil, cannotRead("an office document other than an .xlsx workbook")
	}
	entries = slices.DeleteFunc(entries, func(e *zip.File) bool { return hiddenFile.MatchString(e.Name) })
	switch {
	case len(entries) == 0:
		return nil, fault.New(fault.Invalid, "The zip archive has no files in it.")
	case all(entries, func(e *zip.File) bool { return strings.HasSuffix(e.Name, npySuffix) }):
		return r.readNPZ(entries)
	}
	wanted, read, err := r.chooseEntries(entries)
	if err != nil {
		return nil, err
	}
	t, err := read(wanted)
	if err == nil && len(wanted) < len(entries) {
		t.Notes = append(t.Notes, fmt.Sprintf("The archive also holds %s, which was not read.", table.List(namesOutside(entries, wanted))))
	}
	return t, err
}

// listZip refuses an archive by the sizes that it declares. The decoder holds each entry to its word.
func (r *reader) listZip(content *io.SectionReader) ([]*zip.File, error) {
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return nil, err
	}
	var total int64
	for _, entry := range archive.File {
		const encrypted = 1
		if entry.Flags&encrypted != 0 || entry.Method != zip.Store && entry.Method != zip.Deflate {
			return nil, fault.New(fault.Invalid, "The zip archive has a password or an unusual kind of compression. Unpack it and zip it again.")
		}
		size := int64(entry.UncompressedSize64)
		total += size
		if err := cmp.Or(r.limits.checkUnzipped(size), r.limits.checkUnzipped(total)); err != nil {
			return nil, err
		}
		entry.Name = strings.ToValidUTF8(strings.ReplaceAll(entry.Name, `\`, "/"), "?")
	}
	return archive.File, nil
}

// chooseEntries returns the files that are the data, and the way to read them.
func (r *reader) chooseEntries(entries []*zip.File) ([]*zip.File, func([]*zip.File) (*table.Table, error), error) {
	var images, tables, texts []*zip.File
	for _, entry := range entries {
		switch head, err := fromEntry(entry, headOf); {
		case err != nil:
			return nil, nil, err
		case beginsImage(head):
			images = append(images, entry)
		case tableFile.MatchString(entry.Name), len(entries) == 1:
			tables = append(tables, entry)
		case !readmeFile.MatchString(entry.Name) && refuseOtherFormats(head) == nil:
			texts = append(texts, entry)
		}
	}
	switch {
	case len(tables) == 1 && len(images)+len(texts) <= mostEnclosures:
		return tables, r.readLoneEntry, nil
	case len(images) > len(tables) && len(images) >= len(texts):
		return images, r.readImages, nil
	case len(texts) == 1 && len(tables) == 0:
		return texts, r.readLoneEntry, nil
	case len(texts) > len(tables):
		return texts, r.readDocuments, nil
	}
	return nil, nil, fault.New(fault.Invalid, "The zip archive holds %s. It should hold one table, or PNG and JPEG images, or text files. Unpack it, and use the file that you want.",
		table.List(namesOutside(entries, nil)))
}

func (r *reader) readLoneEntry(entries []*zip.File) (*table.Table, error) {
	return fromEntry(entries[0], func(inflated io.Reader) (*table.Table, error) {
		return r.readWrapped(inflated, int64(entries[0].UncompressedSize64), "zipped")
	})
}

// fromEntry applies read to the content of a file in an archive.
func fromEntry[T any](entry *zip.File, read func(io.Reader) (T, error)) (result T, err error) {
	content, err := entry.Open()
	if err != nil {
		return result, err
	}
	result, err = read(content)
	return result, cmp.Or(err, content.Close())
}

func findEntry(entries []*zip.File, name string) *zip.File {
	if at := slices.IndexFunc(entries, func(e *zip.File) bool { return strings.EqualFold(e.Name, name) }); at >= 0 {
		return entries[at]
	}
	return nil
}

// namesOutside names the entries that are not in part, which has the same order.
func namesOutside(entries, part []*zip.File) []string {
	var names []string
	for _, entry := range entries {
		if len(part) > 0 && part[0] == entry {
			part = part[1:]
		} else {
			names = append(names, entry.Name)
		}
	}
	return names
}

// nameRows gives a table with a row for each entry the files' names as ids, and their folders as labels.
func nameRows(t *table.Table, entries []*zip.File) {
	files, folders := make([]string, len(entries)), make([]string, len(entries))
	for i, entry := range entries {
		files[i] = path.Base(entry.Name)
		if folder := path.Dir(entry.Name); folder != "." {
			folders[i] = path.Base(folder)
		}
	}
	if distinct(files) < len(files) {
		files = namesOutside(entries, nil)
	}
	columns := []table.Column{{Name: "file", Role: table.Identifier, Text: table.NewText(files)}}
	if classes := table.NewText(folders); len(classes.Levels) > 1 {
		t.GivenLabel = "folder"
		columns = append(columns, table.Column{Name: t.GivenLabel, Role: table.Annotation, Text: classes})
	}
	t.Columns = append(columns, t.Columns...)
}
