package table

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/fault"
)

var nan = math.NaN()

// A column is a name with either numbers or text.
type column struct {
	name    string
	numbers []float64
	text    []string
}

func numbers(name string, values ...float64) column { return column{name: name, numbers: values} }
func text(name string, values ...string) column     { return column{name: name, text: values} }

// series is a numeric column of n rows that starts at first and grows by step.
func series(name string, n int, first, step float64) column {
	c := column{name: name}
	for i := range n {
		c.numbers = append(c.numbers, first+step*float64(i))
	}
	return c
}

func build(specs ...column) *Table {
	rows := max(len(specs[0].numbers), len(specs[0].text))
	var (
		columns []Column
		values  []float64
		m       *mat.Dense
	)
	for _, spec := range specs {
		c := Column{Name: spec.name}
		if spec.text != nil {
			c.Text = NewText(spec.text)
		}
		columns, values = append(columns, c), append(values, spec.numbers...)
	}
	if len(values) > 0 {
		m = mat.DenseCopyOf(mat.NewDense(len(values)/rows, rows, values).T())
	}
	return New(rows, columns, m)
}

func mustSelect(t *testing.T, table *Table, label string) compute.Data {
	t.Helper()
	data, err := table.Select(label)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func wantEqual(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %#v, want %#v", what, got, want)
	}
}

func wantInvalid(t *testing.T, err error, phrase string) {
	t.Helper()
	if kind, message := fault.Describe(err); kind != fault.Invalid || !strings.Contains(message, phrase) {
		t.Errorf("error = %v, want one that says %q", err, phrase)
	}
}

func TestEncodeAndDecode(t *testing.T) {
	for _, want := range []*Table{
		build(text("id", "a", "b"), numbers("x", 1, 2), numbers("x", 3, 4), text("kind", "NA", "k")),
		build(text("only text", "a", "b")),
		FromMatrix(mat.NewDense(1, 2, []float64{1, 2})),
	} {
		var stored bytes.Buffer
		if err := want.Encode(&stored); err != nil {
			t.Fatal(err)
		}
		got, err := Decode(&stored)
		if err != nil {
			t.Fatal(err)
		}
		wantEqual(t, "table", got, want)
	}
}

func TestNewTextJoinsSpellingsOfOneValue(t *testing.T) {
	got := NewText([]string{"café noir", " cafe\u0301\u00a0 noir\x00", " NA ", "None", ""})
	wantEqual(t, "text", got, &Text{Levels: []string{"café noir", "None"}, Codes: []int32{0, 0, -1, 1, -1}})
}

func TestHasLikeSpreads(t *testing.T) {
	for _, test := range []struct {
		name    string
		spreads []float64
		want    bool
	}{
		{"pixels with a dark border", []float64{0, 1, 3, 255, 255, 250, 255, 255, 240, 255}, true},
		{"embedding with an outlier", append(slices.Repeat([]float64{1}, 40), 50), true},
		{"one large unit", []float64{1, 2, 1, 1400}, false},
		{"one small unit", []float64{0.01, 90, 100}, false},
	} {
		m := mat.NewDense(2, len(test.spreads), nil)
		m.SetRow(1, test.spreads)
		wantEqual(t, test.name, FromMatrix(m).HasLikeSpreads(), test.want)
	}
}

func TestListStaysShort(t *testing.T) {
	wantEqual(t, "two", List([]string{"a", "b"}), "“a” and “b”")
	wantEqual(t, "many", List(slices.Repeat([]string{"a"}, 2008)), strings.Repeat("“a”, ", 7)+"“a” and 2,000 more")
	wantEqual(t, "long", List([]string{strings.Repeat("é", 99)}), "“"+strings.Repeat("é", 40)+"…”")
}

func BenchmarkWide(b *testing.B) {
	const rows, width = 24, 200_000
	values := make([]float64, rows*width)
	for i := range values {
		values[i] = math.Sin(float64(i))
	}
	columns := make([]Column, width)
	for b.Loop() {
		for j := range columns {
			columns[j] = Column{Name: fmt.Sprint("gene ", j%1000)}
		}
		table := New(rows, columns, mat.NewDense(rows, width, values))
		table.LabelChoices()
		if _, err := table.Select(""); err != nil {
			b.Fatal(err)
		}
	}
}
