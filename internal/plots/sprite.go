package plots

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/vector"
)

// phases is the number of positions within a pixel, each way, that a sprite is drawn for.
const phases = 4

// speck is a pixel that a marker covers: its offset within the image, and the marker's alpha there.
type speck struct {
	offset int
	alpha  uint32
}

// stamp calls paint for each dot with the pixels that it covers, as offsets from a base that counts
// pixels row by row. Each marker is rasterised once for each phase rather than once for each dot.
func (s sheet) stamp(l layer, paint func(class, base int, sprite []speck)) {
	var (
		sprites [markers][phases][phases][]speck
		bounds  = s.pixels()
		density = float64(s.density)
		margin  = int(math.Ceil(l.radius * density))
		side    = 2*margin + 1
	)
	for _, d := range l.dots {
		x, y := int(float64(d.at.X)*density*phases), int(s.fromTop(d.at.Y)*density*phases)
		left, top := x/phases-margin, y/phases-margin
		if !image.Rect(left, top, left+side, top+side).In(bounds) {
			continue // The margins of a figure are wider than a dot, so this only guards the image.
		}
		m := markerOf(d.class)
		sprite := &sprites[m][x%phases][y%phases]
		if *sprite == nil {
			centre := func(v int) float64 { return float64(margin) + (float64(v%phases)+0.5)/phases }
			*sprite = specks(rasterise(m.outline(l.radius*density), centre(x), centre(y), side), l.opacity, bounds.Dx())
		}
		paint(d.class, top*bounds.Dx()+left, *sprite)
	}
}

// rasterise fills an outline centred on (x, y) in a square mask.
func rasterise(outline [][2]float64, x, y float64, side int) *image.Alpha {
	r := vector.NewRasterizer(side, side)
	last := outline[len(outline)-1]
	r.MoveTo(float32(x+last[0]), float32(y+last[1]))
	for _, v := range outline {
		r.LineTo(float32(x+v[0]), float32(y+v[1]))
	}
	mask := image.NewAlpha(r.Bounds())
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

// specks lists the covered pixels of a mask, for an image of the given width.
func specks(mask *image.Alpha, opacity float64, width int) (sprite []speck) {
	for i, coverage := range mask.Pix {
		if alpha := uint32(float64(coverage)*opacity + 0.5); alpha > 0 {
			sprite = append(sprite, speck{offset: i/mask.Stride*width + i%mask.Stride, alpha: alpha})
		}
	}
	return sprite
}

// over lays a channel with the given alpha over another.
func over(top, beneath uint8, alpha uint32) uint8 {
	return uint8((uint32(top)*alpha + uint32(beneath)*(0xff-alpha) + 0x7f) / 0xff)
}

// blend paints the layers onto an image of the whole sheet.
func (s sheet) blend(img *image.RGBA, layers []layer) {
	for _, l := range layers {
		s.stamp(l, func(class, base int, sprite []speck) {
			c := s.theme.classColor(class)
			for _, k := range sprite {
				p := img.Pix[4*(base+k.offset):][:4]
				p[0], p[1] = over(c.R, p[0], k.alpha), over(c.G, p[1], k.alpha)
				p[2], p[3] = over(c.B, p[2], k.alpha), over(c.A, p[3], k.alpha)
			}
		})
	}
}

// indexed paints the layers as a transparent image of the whole sheet in which each pixel has the colour
// of one class, at one of a few opacities. That is a fraction of the bytes of mixed colours.
func (s sheet) indexed(layers []layer) *image.Paletted {
	const shades = 0xff / (hues + 2)
	palette := color.Palette{color.Transparent}
	for _, hue := range s.theme.palette {
		for shade := range shades {
			palette = append(palette, translucent(rgb(hue), float64(shade+1)/shades))
		}
	}

	img := image.NewPaletted(s.pixels(), palette)
	alphas := make([]uint8, len(img.Pix))
	for _, l := range layers {
		s.stamp(l, func(class, base int, sprite []speck) {
			hue := uint8(hueOf(class))
			for _, k := range sprite {
				i := base + k.offset
				alphas[i] = over(0xff, alphas[i], k.alpha)
				// A third is enough to take the pixel, so that the faintest dots still show over a solid crowd.
				if 3*k.alpha >= uint32(alphas[i]) {
					img.Pix[i] = hue
				}
			}
		})
	}
	for i, alpha := range alphas {
		if shade := uint8((int(alpha)*shades + 0x7f) / 0xff); shade > 0 {
			img.Pix[i] = img.Pix[i]*shades + shade
		} else {
			img.Pix[i] = 0
		}
	}
	return img
}
