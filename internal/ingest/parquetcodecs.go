package ingest

import (
	"encoding/binary"
	"io"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"
)

// checkPageData makes sure that a page unzips, and to no more than its header says.
// The library goes by the data alone, and on damaged data grows its buffer until memory runs out.
func checkPageData(file io.ReaderAt, at int64, page *format.PageHeader, codec format.CompressionCodec) error {
	var second format.DataPageHeaderV2
	if page.Type == format.DataPageV2 {
		second = page.DataPageHeaderV2.V
	}
	levels := int64(second.RepetitionLevelsByteLength) + int64(second.DefinitionLevelsByteLength) // these are never compressed
	data, size := io.NewSectionReader(file, at+levels, int64(page.CompressedPageSize)-levels), int64(page.UncompressedPageSize)
	switch {
	case levels < 0 || levels > int64(page.CompressedPageSize):
		return errBadParquet
	case codec == format.Uncompressed, data.Size() == 0, second.IsCompressed.Valid && !second.IsCompressed.V:
		return nil
	}
	unzipped, err := unzippedSize(data, codec, size+1)
	if err == nil && (unzipped < 0 || unzipped > size) {
		return errBadParquet
	}
	return err
}

// unzippedSize counts no further than most.
func unzippedSize(data *io.SectionReader, codec format.CompressionCodec, most int64) (int64, error) {
	count := func(r io.Reader, err error) (int64, error) {
		if err != nil {
			return 0, err
		}
		return io.Copy(io.Discard, io.LimitReader(r, most))
	}
	switch codec {
	case format.Snappy: // it begins with its length, and is held to that
		start, err := io.ReadAll(io.LimitReader(data, binary.MaxVarintLen32))
		length, _ := binary.Uvarint(start)
		return int64(length), err
	case format.Lz4Raw:
		block, err := io.ReadAll(data)
		if err != nil {
			return 0, err
		}
		n, err := lz4.UncompressBlock(block, make([]byte, most))
		return int64(n), err
	case format.Gzip:
		return count(gzip.NewReader(data))
	case format.Brotli:
		return count(brotli.NewReader(data), nil)
	case format.Zstd:
		const widestWindow = 128 << 20 // of its highest level
		frames, err := zstd.NewReader(data, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(uint64(max(most, widestWindow))))
		if err == nil {
			defer frames.Close()
		}
		return count(frames, err)
	}
	return 0, errBadParquet
}
