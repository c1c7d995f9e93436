package ingest

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lowdim/internal/samples"
)

const benchWidth = 100

// BenchmarkFormats reads each format at a usual size and at ten times that.
func BenchmarkFormats(b *testing.B) {
	for _, format := range []struct {
		name string
		rows int
		file func(rows int) string
	}{
		{"CSV", 10_000, csvFile},
		{"gzip", 10_000, func(rows int) string { return gzipped(csvFile(rows)) }},
		{"workbook", 1000, func(rows int) string { return workbookOf(sheetOf(randomCells(rows))) }},
		{"JSONLines", 10_000, jsonLinesFile},
		{"Parquet", 10_000, func(rows int) string { return parquetOf(b, randomValues(rows*benchWidth), benchWidth) }},
		{"npy", 10_000, func(rows int) string { return arrayFile(b, rows) }},
		{"npz", 10_000, func(rows int) string { return zipped("X.npy", arrayFile(b, rows)) }},
		{"images", 1000, func(rows int) string { return collection(rows, ".png", randomPNG) }},
		{"texts", 1000, func(rows int) string { return collection(rows, ".txt", func(i int) string { return sentences(i, 20) }) }},
		{"lines", 10_000, func(rows int) string { return sentences(0, rows) }},
		{"WAV", 400_000, func(rows int) string { return wavFile(wavPCM, 4, 2, make([]byte, rows*4*2)) }},
	} {
		for _, rows := range []int{format.rows, 10 * format.rows} {
			b.Run(fmt.Sprint(format.name, "/", rows), func(b *testing.B) { benchmarkRead(b, []byte(format.file(rows))) })
		}
	}
}

func randomValues(n int) []float64 {
	random, values := rand.New(rand.NewPCG(1, 1)), make([]float64, n)
	for i := range values {
		values[i] = random.NormFloat64()
	}
	return values
}

// randomCells has a header above its rows.
func randomCells(rows int) [][]string {
	var cells []string
	for j := range benchWidth {
		cells = append(cells, fmt.Sprint("x", j))
	}
	for _, v := range randomValues(rows * benchWidth) {
		cells = append(cells, strconv.FormatFloat(v, 'f', 6, 64))
	}
	return slices.Collect(slices.Chunk(cells, benchWidth))
}

func csvFile(rows int) string {
	var file strings.Builder
	for _, cells := range randomCells(rows) {
		fmt.Fprintln(&file, strings.Join(cells, ","))
	}
	return file.String()
}

func jsonLinesFile(rows int) string {
	var file strings.Builder
	for i, cells := range randomCells(rows)[1:] {
		fmt.Fprintf(&file, `{"id": %d, "vector": [%s]}`+"\n", i, strings.Join(cells, ","))
	}
	return file.String()
}

func arrayFile(b *testing.B, rows int) string {
	b.Helper()
	return npyFile("<f8", false, fmt.Sprintf("(%d, %d)", rows, benchWidth), bytesOf(b, le, randomValues(rows*benchWidth)))
}

func collection(files int, extension string, content func(i int) string) string {
	var entries []string
	for i := range files {
		entries = append(entries, fmt.Sprint(i%10, "/", i, extension), content(i))
	}
	return zipped(entries...)
}

func randomPNG(seed int) string {
	random, levels := rand.New(rand.NewPCG(uint64(seed), 1)), make([]uint8, 28*28)
	for i := range levels {
		levels[i] = uint8(random.Uint32())
	}
	return greyPNG(28, levels...)
}

func sentences(first, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "On night %d an owl called twice from the wood behind the farm, and a fox answered it.\n", first+i)
	}
	return text.String()
}

func BenchmarkReadDigits(b *testing.B) {
	digits, _ := samples.Find("digits")
	benchmarkRead(b, digits.CSV())
}

// BenchmarkReadPixels reads 20,000 images of 784 pixels, half of them dark, as pandas writes them.
func BenchmarkReadPixels(b *testing.B) {
	var file []byte
	for j := range 784 {
		file = fmt.Appendf(file, "x%d,", j)
	}
	file = append(file, "label\n"...)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 20_000 {
		for j := range 784 {
			if j%28 < 14 {
				file = append(file, "0.0,"...)
			} else {
				file = append(strconv.AppendFloat(file, float64(random.IntN(256))/255, 'f', -1, 64), ',')
			}
		}
		file = fmt.Appendf(file, "class %d\n", i%10)
	}
	benchmarkRead(b, file)
}

// BenchmarkReadWide reads 24 rows of 200,000 columns.
func BenchmarkReadWide(b *testing.B) {
	var file []byte
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 25 {
		for j := range 200_000 {
			if i == 0 {
				file = fmt.Appendf(file, "gene_%d,", j)
			} else {
				file = fmt.Appendf(file, "%.3f,", random.NormFloat64())
			}
		}
		file[len(file)-1] = '\n'
	}
	benchmarkRead(b, file)
}

func benchmarkRead(b *testing.B, file []byte) {
	b.Helper()
	b.SetBytes(int64(len(file)))
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := Read(File{Content: bytes.NewReader(file), Size: int64(len(file))}, nil, Options{}, DefaultLimits); err != nil {
			b.Fatal(err)
		}
	}
}
