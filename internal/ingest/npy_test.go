package ingest

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"lowdim/internal/fault"
)

func npyFile(descr string, fortran bool, shape string, data []byte) string {
	order := map[bool]string{false: "False", true: "True"}[fortran]
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", descr, order, shape)
	return string(le.AppendUint16([]byte(npyMagic+"\x01\x00"), uint16(len(header)))) + header + string(data)
}

func bytesOf(tb testing.TB, order binary.ByteOrder, values any) []byte {
	tb.Helper()
	data, err := binary.Append(nil, order, values)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestNPYTypes(t *testing.T) {
	for kind, test := range map[string]struct {
		values any
		want   string
	}{
		"b1": {[]bool{true, false, true}, "[1 0 1]"},
		"u1": {[]uint8{0, 1, 255}, "[0 1 255]"},
		"u2": {[]uint16{0, 1, 65535}, "[0 1 65535]"},
		"u4": {[]uint32{0, 1, 4e9}, "[0 1 4e+09]"},
		"u8": {[]uint64{0, 1, 1e19}, "[0 1 1e+19]"},
		"i1": {[]int8{0, 1, -128}, "[0 1 -128]"},
		"i2": {[]int16{0, 1, -300}, "[0 1 -300]"},
		"i4": {[]int32{0, 1, -2e9}, "[0 1 -2e+09]"},
		"i8": {[]int64{0, 1, -1e18}, "[0 1 -1e+18]"},
		"f2": {[]uint16{0xc100, 0x0001, 0x7c00}, "[-2.5 5.960464477539063e-08 NaN]"},
		"f4": {[]float32{-2.5, 0.125, float32(math.Inf(1))}, "[-2.5 0.125 NaN]"},
		"f8": {[]float64{0.1, math.NaN(), math.Inf(-1)}, "[0.1 NaN NaN]"},
	} {
		for mark, order := range map[string]binary.ByteOrder{"<": binary.LittleEndian, ">": binary.BigEndian} {
			got := mustRead(t, npyFile(mark+kind, false, "(3,)", bytesOf(t, order, test.values)), Options{})
			if show(got) != "V1="+test.want || !got.SharedUnit {
				t.Errorf("%s%s: got %s, want %s in a shared unit", mark, kind, show(got), test.want)
			}
		}
	}
}

// Each value of a random three-axis array is its own place in C order, so any scrambling shows.
func TestNPYOrders(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		a, b, c := 1+random.IntN(120), 1+random.IntN(120), 1+random.IntN(40)
		fortran, transpose := random.IntN(2) == 0, random.IntN(2) == 0
		values := make([]int32, a*b*c)
		for place := range values {
			stored := place
			if i, j, k := place/(b*c), place/c%b, place%c; fortran {
				stored = i + a*(j+b*k)
			}
			values[stored] = int32(place)
		}
		m := mustRead(t, npyFile("<i4", fortran, fmt.Sprintf("(%d, %d, %d)", a, b, c), bytesOf(t, le, values)), Options{Transpose: transpose}).Numbers
		for place := range values {
			i, j := place/(b*c), place%(b*c)
			if transpose {
				i, j = j, i
			}
			if m.At(i, j) != float64(place) {
				t.Fatalf("seed %d: cell (%d, %d) = %v, want %d", seed, i, j, m.At(i, j), place)
			}
		}
	}
}

func TestNPYVersion2(t *testing.T) {
	first := npyFile("|u1", false, "(2,)", []byte{3, 4})
	second := npyMagic + "\x02\x00" + first[8:10] + "\x00\x00" + first[10:]
	if got := show(mustRead(t, second, Options{})); got != "V1=[3 4]" {
		t.Errorf("got %s", got)
	}
}

func TestNPYRefusals(t *testing.T) {
	for _, test := range []struct {
		name, file string
		kind       fault.Kind
		phrase     string
	}{
		{"pickle", npyFile("|O", false, "(2,)", []byte("\x80\x04")), fault.Invalid, "only plain numbers"},
		{"complex", npyFile("<c8", false, "(1,)", make([]byte, 8)), fault.Invalid, "only plain numbers"},
		{"dates", npyFile("<M8[ns]", false, "(1,)", make([]byte, 8)), fault.Invalid, "only plain numbers"},
		{"records", strings.Replace(npyFile("xxxxxxxxxxxx", false, "(1,)", make([]byte, 8)), "'xxxxxxxxxxxx'", "[('a', '<f8')]", 1), fault.Invalid, "only plain numbers"},
		{"cut short", npyFile("<f8", false, "(10000, 10000)", make([]byte, 8)), fault.Invalid, "cut short"},
		{"too long", npyFile("<f8", false, "(1,)", make([]byte, 16)), fault.Invalid, "does not match"},
		{"no header", npyMagic + "\x01", fault.Invalid, "cut short"},
		{"negative", npyFile("<f8", false, "(-1, 2)", nil), fault.Invalid, "damaged"},
		{"empty", npyFile("<f8", false, "(0, 3)", nil), fault.Invalid, "no rows"},
		{"too many cells", npyFile("<f8", false, "(100000, 100000)", nil), fault.TooLarge, "300,000,000 cells"},
		{"overflow", npyFile("<f8", false, "(2, 4294967296, 4294967296)", nil), fault.TooLarge, "columns"},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, err := readString(test.file, Options{})
			wantFault(t, err, test.kind, test.phrase)
		})
	}
}

func FuzzNPY(f *testing.F) {
	f.Add(npyFile(">f2", true, "(2, 1, 2)", []byte("12345678"))[len(npyMagic):], false)
	f.Add(npyFile("<i4", false, "(2,)", []byte("12345678"))[len(npyMagic):], true)
	f.Add(npyFile("<U1", false, "(2,)", []byte("a\x00\x00\x00b\x00\x00\x00"))[len(npyMagic):], false)
	f.Fuzz(func(t *testing.T, rest string, transpose bool) {
		checkFuzzed(t, npyMagic+rest, Options{Transpose: transpose})
		checkFuzzed(t, zipped("X.npy", npyFile("|u1", false, "(2, 2)", []byte("1234")), "y.npy", npyMagic+rest), Options{Transpose: transpose})
	})
}

func TestNPZ(t *testing.T) {
	arrays := fixture(t, "arrays.npz")
	matrix, codes := npyFile("|u1", false, "(2, 2)", []byte{1, 2, 3, 4}), npyFile("|u1", false, "(2,)", []byte{7, 9})
	testReads(t, []readCase{
		{"largest matrix", arrays, Options{}, `V1=[1.5 3 5] V2=[2 4 7] weight=["2" "1" "1"] y=["né" "owl" "né"]`, "“X” was read, and 1 other was not"},
		{"chosen array", arrays, Options{Sheet: "centres"}, "V1=[1 8] V2=[2 9]", "sheet option"},
		{"coded labels", zipped("arr_1.npy", codes, "arr_0.npy", matrix), Options{}, `V1=[1 3] V2=[2 4] arr_1=["7" "9"]`, ""},
		{"byte strings", zipped("X.npy", matrix, "y.npy", npyFile("|S2", false, "(2,)", []byte("a\x00bc"))), Options{}, `V1=[1 3] V2=[2 4] y=["a" "bc"]`, ""},
		{"pickled companion", zipped("X.npy", matrix, "y.npy", npyFile("|O", false, "(2,)", nil)), Options{}, "V1=[1 3] V2=[2 4]", "1 other was not"},
	})
	testRefusals(t, []refusal{
		{"unknown array", arrays, Options{Sheet: "Z"}, "chosen from “X”"},
		{"sparse", zipped("format.npy", codes, "shape.npy", codes, "data.npy", codes), Options{}, "sparse matrix"},
	})
	if got := mustRead(t, arrays, Options{}); got.LikelyLabel() != "y" || !got.SharedUnit {
		t.Errorf("label = %q, shared unit = %v; want y in a shared unit", got.LikelyLabel(), got.SharedUnit)
	}
}
