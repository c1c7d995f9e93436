package ingest

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"
	"testing/iotest"

	"lowdim/internal/fault"
	"lowdim/internal/table"
)

func readString(text string, o Options) (*table.Table, error) {
	return Read(strings.NewReader(text), int64(len(text)), o)
}

func mustRead(t *testing.T, text string, o Options) *table.Table {
	t.Helper()
	got, err := readString(text, o)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

// show writes a table as "name=[values] …", with text in quotes and missing text as "".
func show(t *table.Table) string {
	columns := make([]string, len(t.Columns))
	for j, c := range t.Columns {
		cells := make([]string, t.Rows)
		for i := range cells {
			switch {
			case c.Text == nil:
				cells[i] = fmt.Sprint(t.Numbers.At(i, c.Slot))
			case c.Text.Codes[i] < 0:
				cells[i] = `""`
			default:
				cells[i] = fmt.Sprintf("%q", c.Text.Levels[c.Text.Codes[i]])
			}
		}
		columns[j] = fmt.Sprint(c.Name, "=", cells)
	}
	return strings.Join(columns, " ")
}

func wantFault(t *testing.T, err error, kind fault.Kind, phrase string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one that says %q", phrase)
	}
	if got, message := fault.Describe(err); got != kind || !strings.Contains(message, phrase) {
		t.Errorf("error = %q of kind %d, want kind %d and %q", err, got, kind, phrase)
	}
}

// checkOutcome holds any input to the contract: a message for the user, or a table that is whole and can be used.
func checkOutcome(t *testing.T, got *table.Table, err error) {
	t.Helper()
	if err == nil {
		for _, c := range got.Columns {
			for i := range got.Rows {
				if c.Text == nil && math.IsInf(got.Numbers.At(i, c.Slot), 0) || c.Text != nil && len(c.Text.Codes) != got.Rows {
					t.Fatalf("column %q is infinite or of the wrong length", c.Name)
				}
			}
		}
		got.LabelChoices()
		_, err = got.Select(got.LikelyLabel())
	}
	if kind, _ := fault.Describe(err); err != nil && kind == fault.Internal {
		t.Fatalf("error is not for the user: %v", err)
	}
}

func TestReadRefusesOtherFormats(t *testing.T) {
	for head, name := range map[string]string{
		"PK\x03\x04\x14\x00":          "Excel workbook",
		"PAR1\x15\x04":                "Parquet",
		"\x1f\x8b\x08\x00":            "compressed",
		"%PDF-1.7\n":                  "PDF",
		"\x89PNG\r\n\x1a\n":           "image",
		"\x80\x04\x95":                "pickle",
		"\n<!DOCTYPE html>":           "web page",
		`[{"a": 1}, {"a": 2}]`:        "JSON",
		"\ufeff{\"a\": 1}\n{\"a\":2}": "JSON",
	} {
		_, err := readString(head, Options{})
		wantFault(t, err, fault.Invalid, name)
		wantFault(t, err, fault.Invalid, "as CSV")
	}
}

func TestReadTakesHeadersThatResembleSignatures(t *testing.T) {
	for _, name := range []string{"BMI", "PAR1", "PK", "[Na+]", "[1H]", "{x}", "#"} {
		got := show(mustRead(t, name+",b\n1.5,2\n3.5,4\n", Options{}))
		if want := name + "=[1.5 3.5] b=[2 4]"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestReadRefusesPastTheLimits(t *testing.T) {
	_, err := Read(iotest.ErrReader(errors.New("must not be read")), MaxBytes+1, Options{})
	wantFault(t, err, fault.TooLarge, "1.0 GiB")

	_, err = readString(strings.Repeat("1\n", maxRows+1), Options{})
	wantFault(t, err, fault.TooLarge, "5,000,000 rows")

	_, err = readString(strings.Repeat("1,", maxColumns)+"1\n", Options{})
	wantFault(t, err, fault.TooLarge, "1,000,000 columns")
}

func TestReadDoesNotBlameTheFileForAFailedReader(t *testing.T) {
	broken := errors.New("connection lost")
	for _, start := range []string{"", strings.Repeat("1,2\n", 1000), npyFile("<f8", false, "(1000,)", make([]byte, 4000))} {
		_, err := Read(io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken)), int64(len(start))+4000, Options{})
		if !errors.Is(err, broken) {
			t.Errorf("error = %v, want the reader's", err)
		}
	}
}

func TestDecode(t *testing.T) {
	for _, test := range []struct{ name, bytes, encoding, want, fault string }{
		{name: "line ends", bytes: "a\r\nb\rc\n\r\nd", want: "a\nb\nc\n\nd"},
		{name: "UTF-8 mark", bytes: "\ufeffé", want: "é"},
		{name: "UTF-16LE mark", bytes: "\xff\xfe\xe9\x00\r\x00\n\x00", want: "é\n"},
		{name: "mark overrides the option", bytes: "\xfe\xff\x00\xe9", encoding: "gbk", want: "é"},
		{name: "named encoding", bytes: "caf\xe9", encoding: "latin1", want: "café"},
		{name: "not UTF-8", bytes: "a\ncaf\xe9", fault: "Line 2 is not valid UTF-8"},
		{name: "not the named encoding", bytes: "a\n\n\x82", encoding: "shift_jis", fault: "Line 3 is not valid shift_jis"},
		{name: "UTF-16 with no mark", bytes: "a\x00,\x00b\x00", fault: "utf-16le"},
		{name: "unknown encoding", bytes: "a", encoding: "morse", fault: `no encoding named "morse"`},
	} {
		t.Run(test.name, func(t *testing.T) {
			got, err := decode(iotest.OneByteReader(strings.NewReader(test.bytes)), int64(len(test.bytes)), test.encoding)
			if test.fault != "" {
				wantFault(t, err, fault.Invalid, test.fault)
			} else if err != nil || got != test.want {
				t.Errorf("got %q, %v; want %q", got, err, test.want)
			}
		})
	}
}
