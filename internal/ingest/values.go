package ingest

import (
	"encoding/binary"
	"io"
	"math"
	"slices"

	"lowdim/internal/compute/parallel"
)

// valuesPerRead keeps the raw bytes in cache while the threads convert them.
const valuesPerRead = 256 << 10

var le = binary.LittleEndian

// converters reads one little-endian value of each type, under its name in NumPy. The digit is the size in bytes.
var converters = map[string]func([]byte) float64{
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

// A valueType says how a binary format stores a number.
type valueType struct {
	size      int
	convert   func([]byte) float64
	bigEndian bool
}

func (t valueType) readValues(r io.Reader, values []float64) error {
	buffer := make([]byte, min(len(values), valuesPerRead)*t.size)
	for chunk := range slices.Chunk(values, valuesPerRead) {
		if _, err := io.ReadFull(r, buffer[:len(chunk)*t.size]); err != nil {
			return err
		}
		parallel.Ranges(len(chunk), cellsPerBlock, func(from, to int) {
			t.convertValues(chunk[from:to], buffer[from*t.size:])
		})
	}
	return nil
}

func (t valueType) convertValues(values []float64, raw []byte) {
	for i := range values {
		value := raw[i*t.size:][:t.size]
		if t.bigEndian {
			slices.Reverse(value)
		}
		values[i] = finite(t.convert(value))
	}
}

// finite makes an infinite value missing.
func finite(v float64) float64 {
	if math.IsInf(v, 0) {
		return math.NaN()
	}
	return v
}
