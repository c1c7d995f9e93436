package plots

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"
)

// encodeOpaque writes a PNG without filtering its rows. image/png tries five filters on each row,
// which costs more than drawing the chart and gains nothing on flat colours.
func encodeOpaque(w io.Writer, img *image.RGBA) error {
	width, height := img.Rect.Dx(), img.Rect.Dy()
	var pixels bytes.Buffer
	deflater, err := zlib.NewWriterLevel(&pixels, zlib.BestSpeed)
	if err != nil {
		return err
	}
	// A row is a zero, for no filter, and then three bytes a pixel. Copying four at a time needs one spare.
	row := make([]byte, 1+3*width+1)
	for y := range height {
		rgba := img.Pix[y*img.Stride:]
		for x := range width {
			*(*[4]byte)(row[1+3*x:]) = [4]byte(rgba[4*x:])
		}
		if _, err := deflater.Write(row[:len(row)-1]); err != nil {
			return err
		}
	}
	if err := deflater.Close(); err != nil {
		return err
	}

	const bitDepth, trueColor = 8, 2
	header := binary.BigEndian.AppendUint32(nil, uint32(width))
	header = binary.BigEndian.AppendUint32(header, uint32(height))
	header = append(header, bitDepth, trueColor, 0, 0, 0)

	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", header)
	file = appendChunk(file, "IDAT", pixels.Bytes())
	_, err = w.Write(appendChunk(file, "IEND", nil))
	return err
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
