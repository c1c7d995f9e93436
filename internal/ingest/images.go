package ingest

import (
	"archive/zip"
	"cmp"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // likewise
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/image/draw"

	"lowdim/internal/compute/parallel"
	"lowdim/internal/fault"
	"lowdim/internal/table"
)

const (
	// Images of one size keep it up to longestKeptSide. Others are brought down to longestScaledSide.
	longestKeptSide   = 256
	longestScaledSide = 128
	longestChosenSide = 1024
	// longestSide is JPEG's own bound. Scaling needs memory for each line, however short.
	longestSide = 65535
	rgbaSize    = 4
)

func beginsImage(head string) bool {
	return strings.HasPrefix(head, "\x89PNG") || strings.HasPrefix(head, "\xff\xd8\xff")
}

// readImages makes a row of each image: its pixels from 0 to 255, line by line.
func (r *reader) readImages(entries []*zip.File) (*table.Table, error) {
	r.reading.Format = "Images, zipped"
	headers, err := eachImage(entries, r.readImageHeader)
	if err != nil {
		return nil, err
	}
	size, notes := commonSize(headers, numberOrZero(r.options.ImageSide))
	r.reading.ImageSide = strconv.Itoa(max(size.X, size.Y))
	// The first image goes ahead alone, so that too many in colour are refused before they are decoded.
	var (
		images []*image.RGBA
		shape  = table.ImageShape{Width: size.X, Height: size.Y, Channels: 1}
		width  int
	)
	for _, batch := range [][]*zip.File{entries[:1], entries[1:]} {
		decoded, err := eachImage(batch, func(content io.Reader) (*image.RGBA, error) { return decodeImage(content, size) })
		if err != nil {
			return nil, err
		}
		if images = append(images, decoded...); !all(decoded, isGrey) {
			shape.Channels = 3
		}
		width = size.X * size.Y * shape.Channels
		if err := r.limits.checkShape(len(entries), width); err != nil {
			return nil, err
		}
	}
	m := newMatrix(len(images), width)
	parallel.For(len(images), func(i int) {
		row := m.RawRowView(i)[:0]
		for pixel := range slices.Chunk(images[i].Pix, rgbaSize) {
			for _, level := range pixel[:shape.Channels] {
				row = append(row, float64(level))
			}
		}
	})
	t := table.FromMatrix(m)
	t.Image, t.Notes = &shape, notes
	if slices.ContainsFunc(headers, isDeep) {
		t.Notes = append(t.Notes, "Images of 16 bits were read at 8 bits.")
	}
	nameRows(t, entries)
	return t, nil
}

// eachImage reads the entries in parallel, and names the first that fails.
func eachImage[T any](entries []*zip.File, read func(io.Reader) (T, error)) ([]T, error) {
	results, errs := make([]T, len(entries)), make([]error, len(entries))
	parallel.For(len(entries), func(i int) {
		if results[i], errs[i] = fromEntry(entries[i], read); errs[i] == nil {
			return
		}
		if kind, _ := fault.Describe(errs[i]); kind == fault.Internal {
			errs[i] = fault.New(fault.Invalid, "It is damaged or cut short. Replace it, or take it out of the archive.")
		}
		errs[i] = about("In the image", entries[i].Name, errs[i])
	})
	return results, cmp.Or(errs...)
}

func (r *reader) readImageHeader(content io.Reader) (image.Config, error) {
	header, _, err := image.DecodeConfig(content)
	switch {
	case err != nil:
		return header, err
	case min(header.Width, header.Height) < 1:
		return header, image.ErrFormat
	case int64(header.Width)*int64(header.Height) > r.limits.Pixels || max(header.Width, header.Height) > longestSide:
		return header, fault.New(fault.TooLarge, "It is past the limit of %s pixels, or of %s to a side. Make the images smaller.",
			humanize.Comma(r.limits.Pixels), humanize.Comma(longestSide))
	}
	return header, nil
}

// commonSize returns the size for all the images, and a note if that changes any. chosenSide may be 0.
func commonSize(headers []image.Config, chosenSide int) (image.Point, []string) {
	var common image.Point
	counts := map[image.Point]int{}
	for _, header := range headers {
		size := image.Pt(header.Width, header.Height)
		if counts[size]++; counts[size] > counts[common] {
			common = size
		}
	}
	longest, reason := max(common.X, common.Y), "differ in size"
	if len(counts) == 1 {
		if reason = "are large"; longest <= cmp.Or(chosenSide, longestKeptSide) {
			return common, nil
		}
	}
	if side := cmp.Or(chosenSide, longestScaledSide); longest > side {
		common = image.Pt(max(1, common.X*side/longest), max(1, common.Y*side/longest))
	}
	return common, []string{fmt.Sprintf("The images %s, so all were scaled to %d × %d pixels. The image side option sets another size.", reason, common.X, common.Y)}
}

// decodeImage draws an image at the given size on white, which shows where it is transparent.
func decodeImage(content io.Reader, size image.Point) (*image.RGBA, error) {
	source, _, err := image.Decode(content)
	if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	if source.Bounds().Size() == size {
		draw.Draw(canvas, canvas.Rect, source, source.Bounds().Min, draw.Over)
	} else {
		draw.BiLinear.Scale(canvas, canvas.Rect, source, source.Bounds(), draw.Over, nil)
	}
	return canvas, nil
}

// isGrey goes by the pixels, since grey pictures are often saved in colour.
func isGrey(m *image.RGBA) bool {
	for pixel := range slices.Chunk(m.Pix, rgbaSize) {
		if pixel[0] != pixel[1] || pixel[1] != pixel[2] {
			return false
		}
	}
	return true
}

func isDeep(header image.Config) bool {
	return header.ColorModel == color.Gray16Model || header.ColorModel == color.RGBA64Model || header.ColorModel == color.NRGBA64Model
}
