package ingest

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"lowdim/internal/fault"
	"lowdim/internal/table"
)

// The encodings of samples that are read.
const (
	wavPCM        = 1
	wavFloat      = 3
	wavExtensible = 0xfffe // the true encoding follows
)

// wavFormat is the "fmt " chunk. Its last four fields are there only if it is extensible.
type wavFormat struct {
	Encoding, Channels      uint16
	SampleRate, BytesPerSec uint32
	FrameSize, Bits         uint16
	_, _                    uint16
	_                       uint32
	TrueEncoding            uint16
}

func beginsWAV(head string) bool {
	return len(head) >= 12 && head[:4] == "RIFF" && head[8:12] == "WAVE"
}

// readWAV makes a column of each channel and a row of each instant, with full scale at ±1.
func (r *reader) readWAV(content *io.SectionReader) (*table.Table, error) {
	r.reading.Format = "WAV audio"
	format, samples, declared, err := findSamples(content)
	if err != nil {
		return nil, err
	}
	sample, ok := format.sampleType()
	if !ok {
		return nil, fault.New(fault.Invalid, "The sound in this WAV file is compressed, or its header is damaged. Export it as PCM or floating-point WAV.")
	}
	rows, channels := int(samples.Size())/int(format.FrameSize), int(format.Channels)
	if rows == 0 {
		return nil, errNoRows
	}
	if err := r.limits.checkShape(rows, channels); err != nil {
		return nil, err
	}
	m := newMatrix(rows, channels)
	if err := sample.readValues(samples, m.RawMatrix().Data); err != nil {
		return nil, err
	}
	t := table.FromMatrix(m)
	for j := range t.Columns {
		t.Columns[j].Name = fmt.Sprint("channel ", j+1)
	}
	t.SampleRate = int(format.SampleRate)
	if samples.Size() < declared {
		t.Notes = append(t.Notes, "The sound ends sooner than its header says, and was read as far as it goes.")
	}
	return t, nil
}

// findSamples walks the chunks up to the one with the sound. A recorder that streams declares more of it than there is.
func findSamples(content *io.SectionReader) (format wavFormat, samples *io.SectionReader, declared int64, err error) {
	header := make([]byte, 8)
	for at := int64(len("RIFFsizeWAVE")); ; {
		if _, err := content.ReadAt(header, at); err != nil {
			return format, nil, 0, err
		}
		at += int64(len(header))
		size := int64(le.Uint32(header[4:]))
		body := io.NewSectionReader(content, at, min(size, content.Size()-at))
		switch string(header[:4]) {
		case "data":
			return format, body, size, nil
		case "fmt ":
			raw := make([]byte, binary.Size(format))
			if _, err := io.ReadFull(body, raw[:min(int64(len(raw)), size)]); err != nil {
				return format, nil, 0, err
			}
			if _, err := binary.Decode(raw, le, &format); err != nil {
				return format, nil, 0, err
			}
		}
		at += size + size%2
	}
}

func (f wavFormat) sampleType() (t valueType, ok bool) {
	if f.Channels == 0 || f.FrameSize%f.Channels != 0 {
		return t, false
	}
	if f.Encoding == wavExtensible {
		f.Encoding = f.TrueEncoding
	}
	switch t.size = int(f.FrameSize / f.Channels); {
	case f.Encoding == wavFloat:
		t.convert = converters[fmt.Sprint("f", t.size)]
	case f.Encoding == wavPCM && t.size == 1:
		t.convert = func(b []byte) float64 { return (float64(b[0]) - 128) / 128 } // only bytes are unsigned
	case f.Encoding == wavPCM && 2 <= t.size && t.size <= 4:
		t.convert = signedFraction
	}
	return t, t.convert != nil
}

// signedFraction reads up to four bytes as the top of a 32-bit number, so that all widths have one scale.
func signedFraction(b []byte) float64 {
	var bits uint32
	for _, next := range b {
		bits = bits>>8 | uint32(next)<<24
	}
	return float64(int32(bits)) / -math.MinInt32
}
