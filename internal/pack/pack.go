// Package pack is the stored form of tables and results: a JSON header, then matrices as raw numbers.
//
// A stream is the header's length and bytes, and for each matrix its rows, its columns and its
// values row by row. Counts are uint64, values are float64, and both are little-endian.
// An absent matrix has no rows.
package pack

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

const (
	wordSize = 8
	// wordsPerWrite keeps the conversion buffer in cache.
	wordsPerWrite = 8192
)

// Write writes the header and the matrices, any of which may be nil.
func Write(w io.Writer, header any, matrices ...*mat.Dense) error {
	text, err := json.Marshal(header)
	if err != nil {
		return fmt.Errorf("encode header: %w", err)
	}
	if _, err := w.Write(append(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text...)); err != nil {
		return fmt.Errorf("write header: %w", err)
	}
	for _, m := range matrices {
		if err := writeMatrix(w, m); err != nil {
			return fmt.Errorf("write matrix: %w", err)
		}
	}
	return nil
}

func writeMatrix(w io.Writer, m *mat.Dense) error {
	if m == nil {
		m = &mat.Dense{}
	}
	raw := m.RawMatrix()
	if raw.Stride != raw.Cols {
		raw = mat.DenseCopyOf(m).RawMatrix()
	}
	if err := binary.Write(w, binary.LittleEndian, [2]int64{int64(raw.Rows), int64(raw.Cols)}); err != nil {
		return err
	}
	buffer := make([]byte, wordsPerWrite*wordSize)
	for values := range slices.Chunk(raw.Data[:raw.Rows*raw.Cols], wordsPerWrite) {
		for i, v := range values {
			binary.LittleEndian.PutUint64(buffer[i*wordSize:], math.Float64bits(v))
		}
		if _, err := w.Write(buffer[:len(values)*wordSize]); err != nil {
			return err
		}
	}
	return nil
}

// Read reads exactly what Write wrote, and nothing past it. It is for our own streams: it trusts their counts.
func Read(r io.Reader, header any, matrices ...**mat.Dense) error {
	var length uint64
	if err := binary.Read(r, binary.LittleEndian, &length); err != nil {
		return fmt.Errorf("read header: %w", err)
	}
	text := make([]byte, length)
	if _, err := io.ReadFull(r, text); err != nil {
		return fmt.Errorf("read header: %w", err)
	}
	err := json.Unmarshal(text, header)
	if err != nil {
		return fmt.Errorf("decode header: %w", err)
	}
	for _, m := range matrices {
		if *m, err = readMatrix(r); err != nil {
			return fmt.Errorf("read matrix: %w", err)
		}
	}
	return nil
}

func readMatrix(r io.Reader) (*mat.Dense, error) {
	var shape [2]int64
	if err := binary.Read(r, binary.LittleEndian, &shape); err != nil || shape[0] == 0 {
		return nil, err
	}
	m := mat.NewDense(int(shape[0]), int(shape[1]), nil)
	buffer := make([]byte, wordsPerWrite*wordSize)
	for values := range slices.Chunk(m.RawMatrix().Data, wordsPerWrite) {
		if _, err := io.ReadFull(r, buffer[:len(values)*wordSize]); err != nil {
			return nil, err
		}
		for i := range values {
			values[i] = math.Float64frombits(binary.LittleEndian.Uint64(buffer[i*wordSize:]))
		}
	}
	return m, nil
}
