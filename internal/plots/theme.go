package plots

import (
	"fmt"
	"image/color"

	"lowdim/internal/compute"
)

// hues is the number of colours that classes take in turn. After them come grey and the paper's colour.
const hues = 20

// halo is the class of a dot that clears the paper around another.
const halo = compute.Unlabelled - 1

// theme holds the colours for one background.
type theme struct {
	ink, softInk, grid color.NRGBA
	// strong and faint fill bars. They are kept out of the palette so that a bar is not read as a class.
	strong, faint color.NRGBA
	// palette keeps its first ten colours apart under each kind of colour blindness,
	// and likewise any two that share a marker. A class has the same hue in both themes.
	palette [hues + 2]uint32
}

var (
	lightTheme = theme{
		ink: rgb(0x272c35), softInk: rgb(0x606875), grid: rgb(0xe7e9ed),
		strong: rgb(0x3b4a6b), faint: rgb(0xb3bdd0),
		palette: [...]uint32{
			0x1e67a9, 0xf79d00, 0x039d7c, 0xdc5116, 0xc87bba, 0x6bb8f5, 0x443399, 0x790c41, 0x94c377, 0x745222,
			0x9966dd, 0x145949, 0xe36d6f, 0x27cabe, 0x264371, 0xbb33aa, 0x778811, 0xa19beb, 0x0c7a84, 0xdbab93,
			0xa4a8ae, 0xffffff,
		},
	}
	darkTheme = theme{
		ink: rgb(0xe3e6eb), softInk: rgb(0x9fa7b4), grid: rgb(0x2d323b),
		strong: rgb(0xa3b5df), faint: rgb(0x505c75),
		palette: [...]uint32{
			0x4b95db, 0xf7a834, 0x2cceab, 0xe76f4b, 0xf3b4e8, 0xbff5ff, 0x7766ee, 0xca3f70, 0xd5e477, 0x986611,
			0xb988f0, 0x388657, 0xfe9090, 0x60eace, 0x4b72b2, 0xe060d0, 0x95aa18, 0xb7c3ff, 0x1ea8b7, 0xf0d0af,
			0x9497a1, 0x1a1d23,
		},
	}
)

func themeFor(dark bool) *theme {
	if dark {
		return &darkTheme
	}
	return &lightTheme
}

// hueOf returns the place of a class's colour in a palette.
func hueOf(class int) int {
	switch class {
	case compute.Unlabelled:
		return hues
	case halo:
		return hues + 1
	}
	return class % hues
}

func (t *theme) classColor(class int) color.NRGBA { return rgb(t.palette[hueOf(class)]) }

func (t *theme) paper() color.NRGBA { return t.classColor(halo) }

func rgb(v uint32) color.NRGBA {
	return color.NRGBA{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: 0xff}
}

func translucent(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(0xff*opacity + 0.5)
	return c
}

func hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
