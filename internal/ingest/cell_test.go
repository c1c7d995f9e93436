package ingest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestReadCellNumbers(t *testing.T) {
	for cell, want := range map[string]float64{
		"12": 12, " -0.5 ": -0.5, "+.28": 0.28, "5.": 5, "1e5": 1e5, "1.5E-3": 0.0015, "5.1e+200": 5.1e200, "1,5e3": 1500,
		"1,234.5": 1234.5, "1.234,5": 1234.5, "1\u202f234,5": 1234.5, "1’234.5": 1234.5, "1.234.567": 1234567, "12,34,567": 1234567,
		"0,123": 0.123, "1234,567": 1234.567, "1,234": 1234, "1.234": 1.234,
		"−3": -3, "(3.5)": -3.5, "3.5-": -3.5, "１２．５": 12.5,
		"$5": 5, "-$5": -5, "$-5": -5, "($1,200.00)": -1200, "5,50 €": 5.5, "-3.7%": -0.037,
		"123456789012345678901234567890": 123456789012345678901234567890,
	} {
		if got, _ := readCell(cell, '.'); got != want {
			t.Errorf("readCell(%q) = %v, want %v", cell, got, want)
		}
	}
}

func TestReadCellOtherKinds(t *testing.T) {
	for want, cells := range map[cellKind][]string{
		blank: {"", " ", "NA", "n/a", "NaN", "?", "#N/A", "NULL", "-", "—", "Inf", "-inf", "+Infinity", "1e999", "#VALUE!"},
		word:  {"abc", "2024-01-31", "31.01.2024", "1/2", "12:30", "1.2.3", "1,2,3", "5 2", "1,", "0x10", "1_000", "1e", "e5", "--5", "10²", "<0.1", "$", "+"},
	} {
		for _, cell := range cells {
			if v, got := readCell(cell, '.'); got != want || !math.IsNaN(v) {
				t.Errorf("readCell(%q) = %v of kind %d, want NaN of kind %d", cell, v, got, want)
			}
		}
	}
}

// checkPlain reports whether readPlain took s, and fails if its bits then differ from those of strconv.
func checkPlain(t *testing.T, s string) bool {
	t.Helper()
	got, ok := readPlain(s, '.')
	if want, err := strconv.ParseFloat(s, 64); ok && (err != nil || math.Float64bits(got) != math.Float64bits(want)) {
		t.Fatalf("readPlain(%q) = %v, want %v, %v", s, got, want, err)
	}
	return ok
}

func TestReadPlainRoundsAsStrconvDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		v := (1 + random.Float64()) * math.Pow10(random.IntN(12)-6)
		tie := 1<<52 + random.Uint64N(1<<52) // from 2⁵² on, a half lies exactly between two floats
		for _, s := range []string{
			strconv.FormatFloat(v, 'f', -1, 64), fmt.Sprintf("%.18e", -v), fmt.Sprintf("%.3f", v),
			fmt.Sprint(random.Uint64N(1e19)), fmt.Sprint(tie, ".5"), fmt.Sprint(tie, ".501"), fmt.Sprint(tie, ".499"),
		} {
			if !checkPlain(t, s) {
				t.Fatalf("readPlain declined %q", s)
			}
		}
	}
}

func FuzzReadCell(f *testing.F) {
	for _, seed := range []string{"0.0039215686274509803", "-1.5e-03", "18446744073709551616", "0.1234567:", "-0", "1.234,5", "1e+9"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		checkPlain(t, cell)
		got, kind := readCell(cell, '.')
		if math.IsInf(got, 0) || math.IsNaN(got) != (kind == blank || kind == word) {
			t.Fatalf("readCell(%q) = %v of kind %d", cell, got, kind)
		}
		if want, err := strconv.ParseFloat(cell, 64); err == nil && kind == number && got != want {
			t.Fatalf("readCell(%q) = %v, want %v", cell, got, want)
		}
	})
}
