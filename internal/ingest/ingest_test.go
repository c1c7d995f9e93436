package ingest

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"lowdim/internal/fault"
	"lowdim/internal/table"
)

func fileOf(content string) File {
	return File{Name: "file", Content: strings.NewReader(content), Size: int64(len(content))}
}

func readString(text string, o Options) (*table.Table, error) {
	t, _, err := Read(fileOf(text), nil, o, DefaultLimits)
	return t, err
}

func fixture(tb testing.TB, name string) string {
	tb.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}

// A readCase is a file with the table that it holds, and a phrase from the note that it earns, if any.
type readCase struct {
	name, file string
	options    Options
	want, note string
}

func testReads(t *testing.T, cases []readCase) {
	t.Helper()
	for _, test := range cases {
		t.Run(test.name, func(t *testing.T) {
			got := mustRead(t, test.file, test.options)
			if show(got) != test.want {
				t.Errorf("got  %s\nwant %s", show(got), test.want)
			}
			wantNote(t, got.Notes, test.note)
		})
	}
}

// A refusal is a file that cannot be read, with a phrase from the message.
type refusal struct {
	name, file string
	options    Options
	phrase     string
}

func testRefusals(t *testing.T, cases []refusal) {
	t.Helper()
	for _, test := range cases {
		t.Run(test.name, func(t *testing.T) {
			_, err := readString(test.file, test.options)
			wantFault(t, err, fault.Invalid, test.phrase)
		})
	}
}

// smallLimits keeps a fuzzed file from taking long.
var smallLimits = Limits{Bytes: 1 << 20, Unzipped: 1 << 20, Rows: 2000, Columns: 2000, Cells: 50_000, Pixels: 10_000}

func checkFuzzed(t *testing.T, file string, o Options) {
	t.Helper()
	got, _, err := Read(fileOf(file), nil, o, smallLimits)
	checkOutcome(t, got, err)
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
	testRefusals(t, []refusal{
		{name: "xls", file: "\xd0\xcf\x11\xe0", phrase: "old or password-protected Excel"},
		{name: "PDF", file: "%PDF-1.7\n", phrase: "PDF document, which cannot be read. Save the table in it as CSV"},
		{name: "one image", file: "\x89PNG\r\n\x1a\n", phrase: "zip archive, with a folder for each class"},
		{name: "pickle", file: "\x80\x04\x95", phrase: "pickle"},
		{name: "HTML", file: "\n<!DOCTYPE html>", phrase: "web page"},
		{name: "tar", file: gzipped(strings.Repeat("\x00", 257) + "ustar"), phrase: "tar archive"},
		{name: "Word", file: zipped("[Content_Types].xml", "", "word/document.xml", ""), phrase: "office document"},
	})
}

func TestFilesThatAreCutShortAreRefused(t *testing.T) {
	for name, file := range map[string]string{
		"workbook": fixture(t, "sheets.xlsx"), "Parquet": fixture(t, "types.parquet"), "npz": fixture(t, "arrays.npz"),
		"gzip": gzipped(clean), "JSON": `[{"a": 1}, {"a": 2}, {"a": 3}]`, "WAV": wavFile(wavPCM, 1, 2, nil),
	} {
		t.Run(name, func(t *testing.T) {
			_, err := readString(file[:len(file)*2/3], Options{})
			wantFault(t, err, fault.Invalid, "cut short")
		})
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

// failingDisk has a file's start, and then fails.
type failingDisk string

var errDisk = errors.New("connection lost")

func (d failingDisk) ReadAt(p []byte, offset int64) (int, error) {
	n, err := strings.NewReader(string(d)).ReadAt(p, offset)
	if err != nil {
		err = errDisk
	}
	return n, err
}

func TestReadDoesNotBlameTheFileForAFailedReader(t *testing.T) {
	for _, start := range []string{"", strings.Repeat("1,2\n", 1000), npyFile("<f8", false, "(1000,)", make([]byte, 4000)), fixture(t, "sheets.xlsx")} {
		_, _, err := Read(File{Content: failingDisk(start), Size: int64(len(start)) + 4000}, nil, Options{}, DefaultLimits)
		if !errors.Is(err, errDisk) {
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
