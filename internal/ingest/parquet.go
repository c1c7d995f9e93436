package ingest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute/parallel"
	"lowdim/internal/table"
)

// parquetMagic includes the start of the first page, since "PAR1" also names a gene.
const parquetMagic = "PAR1\x15"

var errBadParquet = errors.New("malformed Parquet")

// A parquetColumn is a leaf of the schema. It becomes one column of text, or one of numbers for each place in its lists.
type parquetColumn struct {
	*parquet.Column
	parquetDecoder
	name   string
	width  int
	ragged bool
	slot   int
	text   *table.Text
}

func (c *parquetColumn) isList() bool { return c.MaxRepetitionLevel() > 0 }

func (r *reader) readParquet(content *io.SectionReader) (t *table.Table, err error) {
	defer recoverAs(&err)
	r.reading.Format = "Parquet"
	if err := checkFooter(content); err != nil {
		return nil, err
	}
	file, err := parquet.OpenFile(content, content.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, err
	}
	rows := int(file.NumRows())
	columns, unread := parquetColumns(file.Root(), nil)
	chooseDecoders(columns, file.Metadata().Schema)
	if err := r.limits.checkParquet(file, len(columns)); err != nil {
		return nil, err
	}
	if rows <= 0 || len(columns) == 0 {
		return nil, errNoRows
	}
	if err := eachSafely(columns, func(c *parquetColumn) error { return c.measure(rows) }); err != nil {
		return nil, err
	}
	numeric, width := 0, 0
	for _, c := range columns {
		if width += c.width; c.number != nil {
			c.slot, numeric = numeric, numeric+c.width
		}
	}
	if err := r.limits.checkShape(rows, width); err != nil {
		return nil, err
	}
	var numbers *mat.Dense
	if numeric > 0 {
		numbers = newMatrix(rows, numeric)
	}
	if err := eachSafely(columns, func(c *parquetColumn) error { return c.read(rows, numbers, r.limits) }); err != nil {
		return nil, err
	}
	t = parquetTable(rows, columns, numbers, pandasIndex(file))
	if len(unread) > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("The maps in %s were not read.", table.List(unread)))
	}
	return t, nil
}

// recoverAs turns a panic into an error, since the library trusts parts of a file that damage can reach.
func recoverAs(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: %v", errBadParquet, cause)
	}
}

// parquetColumns returns the leaves below a node, named by their path down to the first list, and the names of those it cannot read.
func parquetColumns(node *parquet.Column, path []string) (columns []*parquetColumn, unread []string) {
	for _, child := range node.Columns() {
		path := path
		// The two levels that make a list have no names of their own.
		if isListLevel := node.Repeated() || child.Repeated() && !child.Leaf(); !isListLevel || len(path) == 0 || len(node.Columns()) > 1 {
			path = append(slices.Clip(path), child.Name())
		}
		name := strings.Join(path, ".")
		switch {
		case child.Leaf():
			columns = append(columns, &parquetColumn{Column: child, name: name, width: 1})
		case isMap(child.Type()):
			unread = append(unread, name)
		default:
			below, unreadBelow := parquetColumns(child, path)
			columns, unread = append(columns, below...), append(unread, unreadBelow...)
		}
	}
	return columns, unread
}

// eachSafely works in parallel, where each task must recover for itself.
func eachSafely[T any](items []T, do func(T) error) error {
	errs := make([]error, len(items))
	parallel.For(len(items), func(i int) {
		defer recoverAs(&errs[i])
		errs[i] = do(items[i])
	})
	return cmp.Or(errs...)
}

// eachValue visits the values of a column, each with its row and its place in that row's list.
func (c *parquetColumn) eachValue(rows int, visit func(row, place int, v parquet.Value)) (err error) {
	pages := c.Pages()
	defer func() { err = errors.Join(err, pages.Close()) }()
	row, place := -1, 0
	buffer := make([]parquet.Value, min(rows, 512))
	for {
		page, err := pages.ReadPage()
		if errors.Is(err, io.EOF) && row == rows-1 {
			return nil
		}
		if err != nil {
			return err
		}
		for values := page.Values(); err == nil; {
			var n int
			n, err = values.ReadValues(buffer)
			for _, v := range buffer[:n] {
				if place++; v.RepetitionLevel() == 0 {
					row, place = row+1, 0
				}
				visit(row, place, v)
			}
			if row >= rows || n == 0 && err == nil {
				return errBadParquet
			}
		}
		if parquet.Release(page); !errors.Is(err, io.EOF) {
			return err
		}
	}
}

// measure finds the length of the longest list of numbers.
func (c *parquetColumn) measure(rows int) error {
	if !c.isList() || c.number == nil {
		return nil
	}
	lists, values := 0, 0
	err := c.eachValue(rows, func(_, place int, v parquet.Value) {
		if place == 0 && v.DefinitionLevel() < c.MaxDefinitionLevel()-1 { // no list, or an empty one
			return
		}
		if values++; place == 0 {
			lists++
		}
		c.width = max(c.width, place+1)
	})
	c.ragged = values != lists*c.width
	return err
}

func (c *parquetColumn) read(rows int, numbers *mat.Dense, limits Limits) error {
	if c.number == nil {
		return c.readText(rows, limits)
	}
	raw := numbers.RawMatrix()
	return c.eachValue(rows, func(row, place int, v parquet.Value) {
		cells := raw.Data[row*raw.Stride+c.slot:][:c.width]
		if place == 0 {
			for j := range cells {
				cells[j] = math.NaN()
			}
		}
		if !v.IsNull() {
			cells[place] = finite(c.number(v))
		}
	})
}

// readText joins a list of words into one cell. A dictionary can repeat a long string cheaply, so their size is bounded here.
func (c *parquetColumn) readText(rows int, limits Limits) error {
	var (
		cells = make([]string, rows)
		cell  []byte
		at    int
		size  int64
	)
	err := c.eachValue(rows, func(row, place int, v parquet.Value) {
		if row != at {
			cells[at], cell, at = string(cell), cell[:0], row
		}
		if v.IsNull() || size > limits.Unzipped {
			return
		}
		if place > 0 {
			cell = append(cell, ", "...)
		}
		word := c.word(v)
		cell, size = append(cell, word...), size+int64(len(word))
	})
	if err := cmp.Or(err, limits.checkUnzipped(size)); err != nil {
		return err
	}
	cells[at] = string(cell)
	c.text = table.NewText(cells)
	return nil
}

func parquetTable(rows int, leaves []*parquetColumn, numbers *mat.Dense, index []string) *table.Table {
	var (
		columns []table.Column
		notes   []string
	)
	for _, c := range leaves {
		if c.text != nil || !c.isList() {
			columns = append(columns, table.Column{Name: c.name, Text: c.text})
			continue
		}
		for place := range c.width {
			columns = append(columns, table.Column{Name: table.ItemName(c.name, place)})
		}
		if c.ragged {
			notes = append(notes, describeRagged(c.name))
		}
	}
	t := table.New(rows, columns, numbers)
	for j, c := range t.Columns {
		// The levels of an index that groups the rows are left to be labels.
		if slices.Contains(index, c.Name) && (c.Text == nil || len(c.Text.Levels) == rows) {
			t.Columns[j].Role = table.Identifier
		}
	}
	t.Notes = append(t.Notes, notes...)
	return t
}

// pandasIndex names the columns in which pandas has stored its index.
func pandasIndex(file *parquet.File) []string {
	description, _ := file.Lookup("pandas")
	var pandas struct {
		Index []string `json:"index_columns"`
	}
	if json.Unmarshal([]byte(description), &pandas) != nil { // a range is described, and not stored
		return nil
	}
	return pandas.Index
}
