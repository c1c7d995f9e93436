package ingest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"lowdim/internal/fault"
)

// A member is a key of an object, or an empty one for an item of an array, and its value's JSON.
type member struct{ key, value string }

// members lists what an object or an array holds.
func (w *recordWriter) members(container gjson.Result) (list []member, err error) {
	container.ForEach(func(key, value gjson.Result) bool {
		list = append(list, member{key.Str, value.Raw})
		// Whether these are rows or columns is not yet known.
		if int64(len(list)) > max(w.limits.Rows, w.limits.Columns)+mostPreamble {
			err = w.limits.checkShape(len(list), 1)
		}
		return err == nil
	})
	return list, err
}

func (m member) isArray() bool  { return m.value[0] == '[' }
func (m member) isObject() bool { return m.value[0] == '{' }
func (m member) isScalar() bool { return !m.isArray() && !m.isObject() }

// addDocument finds the rows in a lone JSON value.
func (w *recordWriter) addDocument(document gjson.Result, depth int) error {
	members, err := w.members(document)
	containers := slices.DeleteFunc(slices.Clone(members), member.isScalar)
	switch {
	case err != nil:
		return err
	case document.IsArray():
		return w.addItems(members)
	case len(containers) == 0 || depth == deepestNesting:
		return w.addRows([]string{document.Raw})
	case len(containers) == 1: // a wrapper around the table
		w.skipOthers(members, containers)
		return w.addDocument(gjson.Parse(containers[0].value), depth+1)
	case all(containers, member.isObject):
		w.skipOthers(members, containers)
		return w.addObjects(containers)
	case document.Get("columns").IsArray() && document.Get("data.0").IsArray():
		return w.addSplit(document)
	}
	return w.addArrays(members)
}

func (w *recordWriter) skipOthers(members, used []member) {
	for _, m := range members {
		if len(used) > 0 && used[0] == m {
			used = used[1:]
		} else if m.key != "schema" { // pandas' description of its own columns
			w.skippedKeys = append(w.skippedKeys, m.key)
		}
	}
}

func (w *recordWriter) addItems(items []member) error {
	values := make([]string, len(items))
	for i, item := range items {
		values[i] = item.value
	}
	return w.addRows(values)
}

// addRows reads records, rows of values or lone values.
func (w *recordWriter) addRows(values []string) error {
	for _, value := range values {
		w.put(w.root, gjson.Parse(value))
		if err := w.endRow(); err != nil {
			return err
		}
	}
	return nil
}

// addSplit reads pandas' "split" form, which has the names, the index and the values apart.
func (w *recordWriter) addSplit(document gjson.Result) error {
	names, err1 := w.members(document.Get("columns"))
	index, err2 := w.members(document.Get("index"))
	rows, err3 := w.members(document.Get("data"))
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	fields := make([]*field, len(names))
	for j, name := range names {
		fields[j] = &field{name: gjson.Parse(name.value).String(), depth: 1}
	}
	for i, row := range rows {
		if len(index) == len(rows) {
			w.put(w.root, gjson.Parse(index[i].value))
		}
		values, err := w.members(gjson.Parse(row.value))
		if err == nil && len(values) != len(fields) {
			err = fault.New(fault.Invalid, "The JSON names %d columns, but record %d has %d values. Give it one for each column.", len(fields), i+1, len(values))
		}
		if err != nil {
			return err
		}
		for j, value := range values {
			w.put(fields[j], gjson.Parse(value.value))
		}
		if err := w.endRow(); err != nil {
			return err
		}
	}
	return nil
}

// addArrays reads an object whose longest arrays are the columns.
func (w *recordWriter) addArrays(members []member) error {
	var (
		used    []member
		columns [][]member
	)
	for _, m := range members {
		if !m.isArray() {
			continue
		}
		items, err := w.members(gjson.Parse(m.value))
		if len(used) == 0 || len(items) > len(columns[0]) {
			used, columns = []member{m}, [][]member{items}
		} else if len(items) == len(columns[0]) {
			used, columns = append(used, m), append(columns, items)
		}
		if err := cmp.Or(err, w.checkFileShape(len(columns[0]), len(columns))); err != nil {
			return err
		}
	}
	if w.skipOthers(members, used); len(used) == 1 && !slices.ContainsFunc(columns[0], member.isScalar) {
		return w.addItems(columns[0])
	}
	for i := range columns[0] {
		for j, m := range used {
			w.put(w.root.member(m.key), gjson.Parse(columns[j][i].value))
		}
		if err := w.endRow(); err != nil {
			return err
		}
	}
	return nil
}

// addObjects reads an object of objects, which pandas writes both by column and by row.
func (w *recordWriter) addObjects(outer []member) error {
	first, err := w.members(gjson.Parse(outer[0].value))
	if err != nil {
		return err
	}
	byRow, sure := keysAreRows(outer, first)
	if !sure {
		w.notes = append(w.notes, fmt.Sprintf("The JSON does not show whether its outer keys name rows or columns. "+
			"They were read as %s; the transpose option changes that.", map[bool]string{true: "rows", false: "columns"}[byRow]))
	}
	var (
		keys  []string
		rows  = map[string][]member{}
		cells int
	)
	for _, object := range outer {
		inner, err := w.members(gjson.Parse(object.value))
		for _, m := range inner {
			row, column := m.key, object.key
			if byRow {
				row, column = column, row
			}
			if rows[row] == nil {
				keys = append(keys, row)
			}
			rows[row] = append(rows[row], member{column, m.value})
		}
		cells += len(inner)
		if err := cmp.Or(err, w.checkFileShape(len(keys), cells/max(1, len(keys)))); err != nil {
			return err
		}
	}
	for _, key := range keys {
		w.putCell(w.root, key)
		for _, m := range rows[key] {
			w.put(w.root.member(m.key), gjson.Parse(m.value))
		}
		if err := w.endRow(); err != nil {
			return err
		}
	}
	return nil
}

// keysAreRows judges the outer keys by the first object: a row mixes types, an index is numbers, and rows outnumber columns.
func keysAreRows(outer, first []member) (byRow, sure bool) {
	isText := func(m member) bool { return m.value[0] == '"' }
	isNumbered := func(m member) bool { return isDigits(m.key) }
	isMeasured := func(m member) bool { return !isText(m) && m.value != "null" }
	switch outerNumbered, innerNumbered := all(outer, isNumbered), all(first, isNumbered); {
	case outerNumbered != innerNumbered:
		return outerNumbered, true
	case slices.ContainsFunc(first, isText):
		return slices.ContainsFunc(first, isMeasured), true
	}
	return len(outer) > len(first), false
}
