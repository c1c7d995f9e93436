package ingest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute/parallel"
	"lowdim/internal/fault"
	"lowdim/internal/table"
)

const (
	npyMagic = "\x93NUMPY"
	// longestNPYHeader is far beyond any header that describes plain numbers.
	longestNPYHeader = 1 << 16
	// valuesPerRead keeps the raw bytes in cache while the threads convert them.
	valuesPerRead = 256 << 10
)

var errDamagedNPY = fault.New(fault.Invalid, "This .npy file is damaged or cut short: its header does not match its contents. Save it again with numpy.save.")

// The header is a Python dictionary with these three keys.
var (
	npyType    = regexp.MustCompile(`['"]descr['"]\s*:\s*['"]([<>|=]?)(\w+)['"]`)
	npyFortran = regexp.MustCompile(`['"]fortran_order['"]\s*:\s*(True|False)`)
	npyShape   = regexp.MustCompile(`['"]shape['"]\s*:\s*\(([\d\s,L]*)\)`)
)

var le = binary.LittleEndian

// npyTypes converts one little-endian value of each type. The digit in a name is the size in bytes.
var npyTypes = map[string]func([]byte) float64{
	"b1": func(b []byte) float64 { return float64(min(b[0], 1)) },
	"u1": func(b []byte) float64 { return float64(b[0]) },
	"u2": func(b []byte) float64 { return float64(le.Uint16(b)) },
	"u4": func(b []byte) float64 { return float64(le.Uint32(b)) },
	"u8": func(b []byte) float64 { return float64(le.Uint64(b)) },
	"i1": func(b []byte) float64 { return float64(int8(b[0])) },
	"i2": func(b []byte) float64 { return float64(int16(le.Uint16(b))) },
	"i4": func(b []byte) float64 { return float64(int32(le.Uint32(b))) },
	"i8": func(b []byte) float64 { return float64(int64(le.Uint64(b))) },
	"f2": func(b []byte) float64 { return float16(le.Uint16(b)) },
	"f4": func(b []byte) float64 { return float64(math.Float32frombits(le.Uint32(b))) },
	"f8": func(b []byte) float64 { return math.Float64frombits(le.Uint64(b)) },
}

// float16 widens an IEEE half: a sign, five bits of exponent and ten of fraction.
func float16(half uint16) float64 {
	const exponentBits = 0x7c00
	if half&exponentBits == exponentBits {
		return math.NaN()
	}
	// In a float32's bit positions it lacks only the difference between the two exponent biases.
	return float64(math.Float32frombits(uint32(half&0x8000)<<16|uint32(half&0x7fff)<<13)) * 0x1p112
}

// An npyArray is what the header of a .npy file declares.
type npyArray struct {
	shape     []int
	valueSize int
	convert   func([]byte) float64
	bigEndian bool
	fortran   bool
}

// readNPY reads a NumPy array. Its first axis is the rows, and any others are flattened into the columns.
func readNPY(r io.Reader, size int64, transpose bool) (*table.Table, error) {
	limited := &io.LimitedReader{R: r, N: size}
	a, err := readNPYHeader(limited)
	if err != nil {
		return nil, err
	}
	rows, columns := a.shape[0], 1
	for _, n := range a.shape[1:] {
		columns = min(columns*n, maxCells+1)
	}
	if transpose {
		err = checkShape(columns, rows)
	} else {
		err = checkShape(rows, columns)
	}
	switch {
	case err != nil:
		return nil, err
	case rows*columns == 0:
		return nil, errNoRows
	case int64(rows*columns)*int64(a.valueSize) != limited.N:
		return nil, errDamagedNPY
	}
	values := make([]float64, rows*columns)
	if err := a.readValues(limited, values); err != nil {
		return nil, err
	}
	m := mat.NewDense(rows, columns, values)
	if a.fortran {
		m = fromFortran(values, rows, a.shape[1:])
	}
	if transpose {
		m = mat.DenseCopyOf(m.T())
	}
	t := table.FromMatrix(m)
	if len(a.shape) > 2 {
		t.Notes = append(t.Notes, fmt.Sprintf("The array has %d axes, and all but the first were flattened.", len(a.shape)))
	}
	return t, nil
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
	if kind == nil || npyTypes[kind[2]] == nil {
		return npyArray{}, fault.New(fault.Invalid, "This .npy file holds objects, records, text, dates or complex numbers, and only plain numbers are read. "+
			"Save it with numpy.save(file, array.astype(float)), or as CSV.")
	}
	a := npyArray{valueSize: int(kind[2][1] - '0'), convert: npyTypes[kind[2]], bigEndian: kind[1] == ">", fortran: fortran[1] == "True"}
	for _, digits := range strings.FieldsFunc(shape[1], func(r rune) bool { return r < '0' || r > '9' }) {
		n, err := strconv.Atoi(digits)
		if err != nil {
			return npyArray{}, errDamagedNPY
		}
		a.shape = append(a.shape, min(n, maxCells+1)) // still past every limit, and safe to multiply
	}
	if len(a.shape) == 0 {
		a.shape = []int{1} // a lone number
	}
	return a, nil
}

func (a npyArray) readValues(r io.Reader, values []float64) error {
	buffer := make([]byte, min(len(values), valuesPerRead)*a.valueSize)
	for chunk := range slices.Chunk(values, valuesPerRead) {
		if err := readFull(r, buffer[:len(chunk)*a.valueSize]); err != nil {
			return err
		}
		parallel.Ranges(len(chunk), cellsPerBlock, func(from, to int) {
			a.convertValues(chunk[from:to], buffer[from*a.valueSize:])
		})
	}
	return nil
}

func (a npyArray) convertValues(values []float64, raw []byte) {
	for i := range values {
		value := raw[i*a.valueSize:][:a.valueSize]
		if a.bigEndian {
			slices.Reverse(value)
		}
		v := a.convert(value)
		if math.IsInf(v, 0) {
			v = math.NaN()
		}
		values[i] = v
	}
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
	m := mat.NewDense(rows, len(starts), nil)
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
