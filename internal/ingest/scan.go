package ingest

import (
	"cmp"
	"math"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/parallel"
	"lowdim/internal/table"
)

// cellsPerBlock is enough work to outweigh handing it to a thread.
const cellsPerBlock = 16 << 10

// A columnType is how the cells of a column are read.
type columnType uint8

const (
	asNothing columnType = iota // no name and no values: what a trailing separator leaves
	asNumbers
	asText
)

// A columnReader holds the decisions about one column.
type columnReader struct {
	as          columnType
	decimalMark byte
	unit        string
	mixed       bool // text only because it has too many words among its numbers
}

// A scan is one reading of every cell.
type scan struct {
	*layout
	readers []columnReader
	slots   []int // each column's place in numbers or in texts
	numbers *mat.Dense
	texts   [][]string
	percent []atomic.Bool

	mu         sync.Mutex
	strays     []int // for each column, the cells that its type has no place for
	firstStray int   // the first row that has one
}

// scan reads the rows in parallel. Each must have at least required cells.
func (l *layout) scan(readers []columnReader, required int) (*scan, error) {
	if err := l.limits.checkShape(len(l.rows), l.width); err != nil {
		return nil, err
	}
	s := &scan{
		layout: l, readers: readers, firstStray: len(l.rows) - 1,
		slots: make([]int, l.width), percent: make([]atomic.Bool, l.width), strays: make([]int, l.width),
	}
	numeric := 0
	for j, reader := range readers {
		switch reader.as {
		case asNumbers:
			s.slots[j] = numeric
			numeric++
		case asText:
			s.slots[j] = len(s.texts)
			s.texts = append(s.texts, make([]string, len(l.rows)))
		}
	}
	if numeric > 0 {
		s.numbers = newMatrix(len(l.rows), numeric)
	}

	block := max(1, cellsPerBlock/l.width)
	errs := make([]error, parallel.Count(len(l.rows), block))
	parallel.RangesWith(len(l.rows), block, func(cells *[]string, from, to int) {
		for i := from; i < to; i++ {
			*cells = l.dialect.split((*cells)[:0], l.rows[i].text)
			if !l.fits(*cells, required) {
				errs[from/block] = l.wrongWidth(l.rows[i], l.width)
				return
			}
			for len(*cells) < l.width {
				*cells = append(*cells, "")
			}
			s.readRow(i, (*cells)[:l.width])
		}
	})
	return s, cmp.Or(errs...)
}

func newMatrix(rows, columns int) *mat.Dense {
	return mat.NewDense(rows, columns, linalg.Alloc[float64](rows*columns))
}

// fits reports whether there is no doubt which column each cell of a row belongs to.
func (l *layout) fits(cells []string, required int) bool {
	if len(cells) >= l.filled {
		return len(trimEmpty(cells)) <= l.width
	}
	_, shifted := tally(l.underNumeric(cells))
	return len(cells) >= required && shifted == 0
}

func (s *scan) readRow(i int, cells []string) {
	var numbers []float64
	if s.numbers != nil {
		numbers = s.numbers.RawRowView(i)
	}
	for j, cell := range cells {
		switch reader := &s.readers[j]; reader.as {
		case asNumbers:
			v, ok := readPlain(cell, reader.decimalMark)
			if !ok {
				v = s.readUnusual(i, j, cell)
			}
			numbers[s.slots[j]] = v
		case asText:
			s.texts[s.slots[j]][i] = cell
		case asNothing:
			if !isEmpty(cell) {
				s.addStray(i, j)
			}
		}
	}
}

func (s *scan) readUnusual(i, j int, cell string) float64 {
	if cell == "" {
		return math.NaN()
	}
	v, kind := readCell(withoutUnit(cell, s.readers[j].unit), s.readers[j].decimalMark)
	switch kind {
	case word:
		s.addStray(i, j)
	case percentage:
		s.percent[j].Store(true)
	}
	return v
}

func (s *scan) addStray(i, j int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.strays[j]++
	s.firstStray = min(s.firstStray, i)
}

func (s *scan) table() *table.Table {
	texts := make([]*table.Text, len(s.texts))
	parallel.For(len(texts), func(slot int) { texts[slot] = table.NewText(s.texts[slot]) })
	columns := make([]table.Column, 0, len(s.readers))
	for j, reader := range s.readers {
		switch reader.as {
		case asNumbers:
			columns = append(columns, table.Column{Name: s.name(j)})
		case asText:
			columns = append(columns, table.Column{Name: s.name(j), Text: texts[s.slots[j]]})
		}
	}
	return table.New(len(s.rows), columns, s.numbers)
}
