package ingest

import (
	"encoding/binary"
	"hash/crc32"
	"image/color"
	"runtime"
	"strings"
	"testing"

	"lowdim/internal/fault"
)

const littleMemory = 8 << 20

func allocatedBy(do func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// hugePNG declares 30,000 × 30,000 pixels.
func hugePNG() string {
	const sizeAt, checkedFrom, checksumAt = 16, 12, 29
	file := []byte(greyPNG(1, 0))
	copy(file[sizeAt:], "\x00\x00\x75\x30\x00\x00\x75\x30")
	binary.BigEndian.PutUint32(file[checksumAt:], crc32.ChecksumIEEE(file[checkedFrom:checksumAt]))
	return string(file)
}

func TestRefusalComesBeforeTheMemory(t *testing.T) {
	zeros := strings.Repeat("0", 64<<20)
	colourful := pngOf(plainImage(200, 200, color.NRGBA{R: 9, A: 255}))
	roomy := DefaultLimits
	roomy.Unzipped = 32 << 20
	for _, test := range []struct {
		name, file string
		limits     Limits
		phrase     string
	}{
		{"file", zeros, smallLimits, "larger than the limit of 1.0 MiB"},
		{"rows", strings.Repeat("1\n", 2001), smallLimits, "2,000 rows"},
		{"columns", strings.Repeat("1,", 2000) + "1\n", smallLimits, "2,000 columns"},
		{"cells", strings.Repeat(strings.Repeat("1,", 99)+"1\n", 501), smallLimits, "50,000 cells"},
		{"documents", strings.Repeat("It rained all day long\n", 2001), smallLimits, "2,000 rows"},
		{"gzip", gzipped(zeros), roomy, "Unzipped"},
		{"zip", zipped("a.csv", zeros), roomy, "Unzipped"},
		{"declared shape", zipped("X.npy", npyFile("<f8", false, "(100000, 100000)", nil)), roomy, "300,000,000 cells"},
		{"pixels", zipped("a.png", hugePNG(), "b.png", hugePNG()), roomy, "50,000,000 pixels"},
		{"colour", collection(60, ".png", func(int) string { return colourful }), Limits{1 << 30, 1 << 30, 2000, 1e6, 5e6, 1e6}, "cells"},
		{"far cell", workbookOf(`<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>`), roomy, "row 1048576, column 16384"},
		{"Parquet rows", parquetOf(t, make([]float64, 5000), 1), smallLimits, "2,000 rows"},
		{"Parquet lists", parquetOf(t, make([]float64, 3<<20), 1<<20), smallLimits, "limit"},
		{"JSON list", `[{"v": [` + strings.Repeat("0,", 100_000) + `0]}]`, smallLimits, "2,000 columns"},
		{"sound", wavFile(wavPCM, 1, 1, make([]byte, 2001)), smallLimits, "2,000 rows"},
	} {
		t.Run(test.name, func(t *testing.T) {
			taken := allocatedBy(func() {
				_, _, err := Read(fileOf(test.file), nil, Options{}, test.limits)
				wantFault(t, err, fault.TooLarge, test.phrase)
			})
			if taken > littleMemory {
				t.Errorf("took %d bytes before refusing", taken)
			}
		})
	}
}

func TestLimitsApplyAfterTransposing(t *testing.T) {
	limits := smallLimits
	limits.Columns = 3
	for _, file := range []string{"1,5,3,4\n5,2,7,1\n", npyFile("|u1", false, "(2, 4)", []byte("15345271"))} {
		if got, _, err := Read(fileOf(file), nil, Options{Transpose: true}, limits); err != nil || got.Rows != 4 {
			t.Errorf("error = %v, or not 4 rows", err)
		}
	}
}
