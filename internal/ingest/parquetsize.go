package ingest

import (
	"cmp"
	"io"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// A page's header is short, unless its statistics quote long strings.
const usualPageHeader, longestPageHeader = 256, 16 << 20

func checkFooter(content *io.SectionReader) error {
	trailer := make([]byte, len("sizePAR1"))
	end := content.Size() - int64(len(trailer))
	if _, err := content.ReadAt(trailer, end); err != nil || int64(le.Uint32(trailer)) > end {
		return errBadParquet
	}
	footer := make([]byte, le.Uint32(trailer))
	if _, err := content.ReadAt(footer, end-int64(len(footer))); err != nil {
		return err
	}
	return walkFields(thriftReader(footer), 0)
}

// checkParquet refuses a file by the sizes in its footer, and then holds its pages to those. The library allocates what they claim.
func (l Limits) checkParquet(file *parquet.File, columns int) error {
	rows := int(max(1, file.NumRows()))
	var (
		size, values int64
		chunks       []*format.ColumnMetaData
	)
	groups := file.Metadata().RowGroups
	for _, group := range groups {
		for i := range group.Columns {
			chunk := &group.Columns[i].MetaData
			if min(chunk.TotalUncompressedSize, chunk.TotalCompressedSize, chunk.NumValues) < 0 || chunk.TotalCompressedSize > file.Size() ||
				chunk.Codec != groups[0].Columns[i].MetaData.Codec { // the library reads every group as it does the first
				return errBadParquet
			}
			size, values = size+chunk.TotalUncompressedSize, values+min(chunk.NumValues, l.Cells+1)
			if err := cmp.Or(l.checkUnzipped(size), l.checkShape(rows, max(columns, int(values)/rows))); err != nil {
				return err
			}
			chunks = append(chunks, chunk)
		}
	}
	return eachSafely(chunks, func(chunk *format.ColumnMetaData) error { return checkPages(file, chunk) })
}

// checkPages holds the pages of a chunk to the size and the number of values that the footer gives it.
func checkPages(file io.ReaderAt, chunk *format.ColumnMetaData) error {
	var size, values int64
	at := cmp.Or(chunk.DictionaryPageOffset, chunk.DataPageOffset)
	for end := at + chunk.TotalCompressedSize; at < end; {
		page, length, err := readPageHeader(io.NewSectionReader(file, at, end-at))
		if err != nil {
			return err
		}
		body := at + int64(length)
		at = body + int64(page.CompressedPageSize)
		size += int64(page.UncompressedPageSize)
		count := max(page.DataPageHeader.V.NumValues, page.DataPageHeaderV2.V.NumValues)
		values += int64(count)
		if min(page.CompressedPageSize, page.UncompressedPageSize, count) < 0 || at > end || values > chunk.NumValues ||
			size > chunk.TotalUncompressedSize || page.DictionaryPageHeader.V.NumValues/8 > page.UncompressedPageSize {
			return errBadParquet
		}
		if err := checkPageData(file, body, &page, chunk.Codec); err != nil {
			return err
		}
	}
	return nil
}

// readPageHeader decodes from memory, where no length can reach past the bytes at hand.
func readPageHeader(rest *io.SectionReader) (page format.PageHeader, length int, err error) {
	for window := int64(usualPageHeader); ; window *= 16 {
		raw := make([]byte, min(window, rest.Size()))
		if _, err := rest.ReadAt(raw, 0); err != nil {
			return page, 0, err
		}
		fields := thriftReader(raw)
		if err = walkFields(fields, 0); err == nil {
			err = thrift.NewDecoder(thriftReader(raw)).Decode(&page)
		}
		if err == nil || window >= min(rest.Size(), longestPageHeader) {
			return page, fields.BytesRead(), err
		}
	}
}
