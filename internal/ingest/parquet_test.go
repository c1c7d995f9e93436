package ingest

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"lowdim/internal/fault"
	"lowdim/internal/table"
)

func TestParquet(t *testing.T) {
	testReads(t, []readCase{
		{name: "pandas", file: fixture(t, "pandas.parquet"), want: `x=[1.5 NaN 4] kind=["fox" "owl" ""] tag=[9 2 5]`},
		{name: "embedding", file: fixture(t, "embedding.parquet"), want: "vector[0]=[0.5 NaN NaN] vector[1]=[1 NaN -2] label=[0 1 0]"},
		{
			name: "types", file: fixture(t, "types.parquet"), note: "“site.runs” differ in length, and the ends of the shorter ones are missing values. The maps in “extra”",
			want: `id=["1152921504606846976" "1152921504606846977" "3"] wet=["true" "false" ""] day=["2024-01-31" "2024-02-01" "1999-12-31"] ` +
				`at=["2023-11-14 22:13:20.5" "1970-01-01" ""] price=[1.25 -3.5 NaN] big=[4e+09 0 1] small=[-128 0 1] half=[0.5 -2 NaN] ` +
				`tags=["a, b" "" "c"] site.depth=[1 2 NaN] site.runs[0]=[1 3 NaN] site.runs[1]=[2 NaN NaN]`,
		},
	})
	for _, codec := range []string{"gzip", "lz4", "brotli"} {
		testReads(t, []readCase{{name: codec, file: fixture(t, codec+".parquet"), want: "x=[1.5 NaN 4]"}})
	}
	if index := mustRead(t, fixture(t, "pandas.parquet"), Options{}).Columns[2]; index.Role != table.Identifier {
		t.Errorf("pandas' index has the role %s", index.Role)
	}
}

// Wherever a file claims the largest length that it can spell, it is read or refused without taking that much memory.
func TestDamagedParquetTakesLittleMemory(t *testing.T) {
	for _, file := range []string{fixture(t, "embedding.parquet"), fixture(t, "pandas.parquet"), fixture(t, "lz4.parquet")} {
		for at := range len(file) {
			for _, claim := range []string{"\xfe\xff\xff\xff\x07", "\xfc\xfe\xff\xff\xff\x07"} { // a length, and a list of that length
				damaged := []byte(file)
				copy(damaged[at:], claim)
				if taken := allocatedBy(func() { checkFuzzed(t, string(damaged), Options{}) }); taken > littleMemory {
					t.Fatalf("damage at byte %d took %d bytes", at, taken)
				}
			}
		}
	}
}

func TestParquetFooterThatNestsWithoutEnd(t *testing.T) {
	footer := strings.Repeat("\x1c", 20<<20)
	_, err := readString(parquetMagic+footer+string(le.AppendUint32(nil, uint32(len(footer))))+"PAR1", Options{})
	wantFault(t, err, fault.Invalid, "damaged")
}

// parquetOf writes vectors of the given length, in several pages and row groups.
func parquetOf(tb testing.TB, values []float64, width int) string {
	tb.Helper()
	type record struct {
		Vector []float64 `parquet:"vector,list"`
	}
	var (
		records []record
		file    strings.Builder
	)
	for vector := range slices.Chunk(values, width) {
		records = append(records, record{vector})
	}
	if err := parquet.Write(&file, records, parquet.MaxRowsPerRowGroup(int64(1+len(records)/3)), parquet.Compression(&parquet.Snappy)); err != nil {
		tb.Fatal(err)
	}
	return file.String()
}

func TestRandomVectorsRoundTrip(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		width := 1 + random.IntN(200)
		want := make([]float64, width*(2+random.IntN(1000)))
		for i := range want {
			want[i] = random.NormFloat64()
		}
		got := mustRead(t, parquetOf(t, want, width), Options{})
		if len(got.Columns) != width || !slices.Equal(got.Numbers.RawMatrix().Data, want) || !got.SharedUnit {
			t.Fatalf("seed %d: wrong vectors, or no shared unit", seed)
		}
	}
}

func FuzzParquet(f *testing.F) {
	for _, name := range []string{"pandas", "embedding", "types", "gzip", "lz4", "brotli"} {
		f.Add(fixture(f, name+".parquet"))
	}
	f.Fuzz(func(t *testing.T, file string) { checkFuzzed(t, file, Options{}) })
}
