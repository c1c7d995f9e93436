package ingest

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"lowdim/internal/table"
)

// deepestNesting is where flattening stops, and a value is kept as its JSON.
const deepestNesting = 8

// A field is a place in a record. It becomes a column when a value first lands on it.
type field struct {
	name    string
	depth   int
	column  int // from 1, or 0 before then
	filled  bool
	members map[string]*field
	items   []*field
}

func (f *field) member(key string) *field {
	if f.members[key] == nil {
		if f.members == nil {
			f.members = map[string]*field{}
		}
		f.members[key] = &field{name: key, depth: f.depth + 1}
		if f.name != "" {
			f.members[key].name = f.name + "." + key
		}
	}
	return f.members[key]
}

// item is asked for the indexes of a list in their order.
func (f *field) item(i int) *field {
	if i == len(f.items) {
		f.items = append(f.items, &field{name: table.ItemName(f.name, i), depth: f.depth + 1})
	}
	return f.items[i]
}

// A recordWriter flattens JSON values into the rows of a grid.
type recordWriter struct {
	*gridWriter
	root    *field // a value that has no key: a lone one, or the row's index
	columns []*field
	pending []string
	err     error

	nameSize    int64
	ragged      *field // a list whose length varies
	skippedKeys []string
	notes       []string
}

func newRecordWriter(s settings) *recordWriter {
	return &recordWriter{gridWriter: s.newGridWriter("record"), root: &field{}}
}

// put spreads a value over the columns at and below a field.
func (w *recordWriter) put(f *field, value gjson.Result) {
	switch {
	case value.Type == gjson.Null:
		w.putCell(f, "")
	case value.Type == gjson.Number:
		w.putCell(f, unmistakable(value.Raw))
	case value.Type != gjson.JSON || f.depth >= deepestNesting:
		w.putCell(f, value.String())
	case value.IsObject():
		value.ForEach(func(key, value gjson.Result) bool {
			w.put(f.member(key.Str), value)
			return w.err == nil
		})
	case f != w.root && !holdsNumbers(value):
		w.putCell(f, value.Raw)
	default:
		w.putList(f, value)
	}
}

func (w *recordWriter) putList(f *field, list gjson.Result) {
	known, n := len(f.items), 0
	list.ForEach(func(_, item gjson.Result) bool {
		w.put(f.item(n), item)
		n++
		return w.err == nil
	})
	if known > 0 && n != known && f != w.root {
		w.ragged = f
	}
}

// holdsNumbers tells a vector from a list of tags or objects, whose places mean nothing.
func holdsNumbers(list gjson.Result) bool { return !strings.Contains(list.Raw, `"`) }

func (w *recordWriter) putCell(f *field, cell string) {
	if f.column == 0 {
		w.columns = append(w.columns, f)
		f.column, w.nameSize = len(w.columns), w.nameSize+int64(len(f.name))
		w.err = cmp.Or(w.err, w.checkGridShape(len(w.rows), len(w.columns)), w.limits.checkUnzipped(w.nameSize))
	}
	for len(w.pending) < f.column {
		w.pending = append(w.pending, "")
	}
	w.pending[f.column-1], f.filled = cell, f.filled || cell != ""
}

func (w *recordWriter) endRow() error {
	cells := w.pending
	w.pending = w.pending[:0]
	return cmp.Or(w.err, w.add(len(w.rows)+1, cells))
}

// isBareMatrix reports whether the rows were plain arrays, the first of which may be a header.
func (w *recordWriter) isBareMatrix() bool { return len(w.root.items) == len(w.columns) }

// layout returns the rows under the names of their fields.
func (w *recordWriter) layout() *layout {
	g := w.padded()
	l := &layout{grid: g, shape: shapeOf(g.sample(g.rows)), names: make([]string, len(w.columns))}
	for j, f := range w.columns {
		// A null in place of a list or an object is no column of its own: empty and unnamed, it is dropped.
		if f.filled || f.members == nil && f.items == nil {
			l.names[j] = f.name
		}
	}
	return l
}

func (w *recordWriter) describe() []string {
	notes := w.notes
	if len(w.skippedKeys) > 0 {
		notes = append(notes, fmt.Sprintf("The JSON also holds %s, which does not have a value for each row and was skipped.", table.List(w.skippedKeys)))
	}
	if w.ragged != nil {
		notes = append(notes, describeRagged(w.ragged.name))
	}
	return notes
}

func describeRagged(name string) string {
	return fmt.Sprintf("The lists in %s differ in length, and the ends of the shorter ones are missing values.", table.List([]string{name}))
}
