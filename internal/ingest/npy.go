package ingest

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute/parallel"
	"lowdim/internal/fault"
	"lowdim/internal/table"
)

const (
	npyMagic = "\x93NUMPY"
	// longestNPYHeader is far beyond any header that describes plain numbers.
	longestNPYHeader = 1 << 16
)

var errDamagedNPY = fault.New(fault.Invalid, "This .npy file is damaged or cut short: its header does not match its contents. Save it again with numpy.save.")

// The header is a Python dictionary with these three keys.
var (
	npyType    = regexp.MustCompile(`['"]descr['"]\s*:\s*['"]([<>|=]?)([a-zA-Z])([1-9]\d{0,6})['"]`)
	npyFortran = regexp.MustCompile(`['"]fortran_order['"]\s*:\s*(True|False)`)
	npyShape   = regexp.MustCompile(`['"]shape['"]\s*:\s*\(([\d\s,L]*)\)`)
)

// An npyArray is what the header of a .npy file declares. It holds numbers, text or neither.
type npyArray struct {
	valueType
	rows, columns int   // with all axes after the first flattened into the columns
	axes          []int // those later axes
	fortran       bool
	letterSize    int // in bytes, if the values are text
}

func (a npyArray) isNumbers() bool { return a.convert != nil }
func (a npyArray) isText() bool    { return a.letterSize > 0 && a.columns == 1 }

func (r *reader) readNPY(content *io.SectionReader) (*table.Table, error) {
	r.reading.Format, r.reading.CanTranspose = "NumPy array", true
	return r.readArray(content, content.Size())
}

// readArray reads the size bytes of a .npy file.
func (s settings) readArray(r io.Reader, size int64) (*table.Table, error) {
	limited := &io.LimitedReader{R: r, N: size}
	a, err := readNPYHeader(limited)
	if err != nil {
		return nil, err
	}
	switch err := s.checkFileShape(a.rows, a.columns); {
	case !a.isNumbers() && !a.isText():
		return nil, fault.New(fault.Invalid, "This array holds objects, records, dates, complex numbers or a grid of text, and only plain numbers or one list of text are read. "+
			"Save it with numpy.save(file, array.astype(float)), or as CSV.")
	case err != nil:
		return nil, err
	case a.rows*a.columns == 0:
		return nil, errNoRows
	case limited.N%int64(a.size) != 0 || limited.N/int64(a.size) != int64(a.rows*a.columns):
		return nil, errDamagedNPY
	case a.isText():
		return a.readText(limited)
	}
	m := newMatrix(a.rows, a.columns)
	if err := a.readValues(limited, m.RawMatrix().Data); err != nil {
		return nil, err
	}
	if a.fortran {
		m = fromFortran(m.RawMatrix().Data, a.rows, a.axes)
	}
	var notes []string
	if len(a.axes) > 1 {
		notes = append(notes, fmt.Sprintf("The array has %d axes, and all but the first were flattened.", 1+len(a.axes)))
	}
	if s.options.Transpose {
		m, notes = fromFortran(m.RawMatrix().Data, a.columns, []int{a.rows}), append(notes, transposedNote)
	}
	t := table.FromMatrix(m)
	t.Notes = notes
	return t, nil
}

// readText reads strings that are padded with zeros to one length.
func (a npyArray) readText(r io.Reader) (*table.Table, error) {
	letters := unicode.UTF8.NewDecoder()
	if a.letterSize > 1 {
		order := utf32.LittleEndian
		if a.bigEndian {
			order = utf32.BigEndian
		}
		letters = utf32.UTF32(order, utf32.IgnoreBOM).NewDecoder()
	}
	r = bufio.NewReader(r)
	cells, raw := make([]string, a.rows), make([]byte, a.size)
	for i := range cells {
		if err := readFull(r, raw); err != nil {
			return nil, err
		}
		cell, err := letters.Bytes(raw)
		if err != nil {
			return nil, err
		}
		cells[i] = string(bytes.TrimRight(cell, "\x00"))
	}
	return table.New(a.rows, []table.Column{{Text: table.NewText(cells)}}, nil), nil
}

func readNPYHeader(r io.Reader) (npyArray, error) {
	// After the magic come two bytes of version, then the header's length: two bytes in version 1, four since.
	start := make([]byte, len(npyMagic)+2)
	if err := readFull(r, start); err != nil {
		return npyArray{}, err
	}
	length := make([]byte, 4)
	lengthSize := 4
	if start[len(npyMagic)] == 1 {
		lengthSize = 2
	}
	if err := readFull(r, length[:lengthSize]); err != nil {
		return npyArray{}, err
	}
	if le.Uint32(length) > longestNPYHeader {
		return npyArray{}, errDamagedNPY
	}
	header := make([]byte, le.Uint32(length))
	if err := readFull(r, header); err != nil {
		return npyArray{}, err
	}
	return parseNPYHeader(string(header))
}

func parseNPYHeader(header string) (npyArray, error) {
	kind, fortran, shape := npyType.FindStringSubmatch(header), npyFortran.FindStringSubmatch(header), npyShape.FindStringSubmatch(header)
	if fortran == nil || shape == nil {
		return npyArray{}, errDamagedNPY
	}
	a := npyArray{rows: 1, columns: 1, fortran: fortran[1] == "True"}
	for axis, digits := range strings.FieldsFunc(shape[1], func(r rune) bool { return r < '0' || r > '9' }) {
		n, err := strconv.Atoi(digits)
		if err != nil {
			return npyArray{}, errDamagedNPY
		}
		// The bound is past every limit, and safe to multiply.
		if n = min(n, math.MaxInt32); axis == 0 {
			a.rows = n
		} else {
			a.axes, a.columns = append(a.axes, n), min(a.columns*n, math.MaxInt32)
		}
	}
	if kind != nil {
		length, _ := strconv.Atoi(kind[3]) // the pattern allows only a few digits
		a.letterSize = map[string]int{"S": 1, "U": 4}[kind[2]]
		a.valueType = valueType{size: length * max(1, a.letterSize), convert: converters[kind[2]+kind[3]], bigEndian: kind[1] == ">"}
	}
	return a, nil
}

// fromFortran reorders values whose first axis varies fastest into rows whose last axis does.
func fromFortran(values []float64, rows int, axes []int) *mat.Dense {
	starts, stride := []int{0}, rows
	for _, n := range axes {
		if n == 1 {
			continue
		}
		next := make([]int, 0, len(starts)*n)
		for _, start := range starts {
			for k := range n {
				next = append(next, start+k*stride)
			}
		}
		starts, stride = next, stride*n
	}
	m := newMatrix(rows, len(starts))
	parallel.Ranges(rows, max(1, cellsPerBlock/len(starts)), func(from, to int) {
		for i := from; i < to; i++ {
			row := m.RawRowView(i)
			for j, start := range starts {
				row[j] = values[start+i]
			}
		}
	})
	return m
}

// readFull blames the file for an early end, and the reader for anything else.
func readFull(r io.Reader, p []byte) error {
	_, err := io.ReadFull(r, p)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errDamagedNPY
	}
	return err
}
