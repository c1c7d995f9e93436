package linalg

import "lowdim/internal/compute/simd"

const (
	// depthStep is how far a tile runs before its sums are stored: its rows then stay in the first-level cache.
	depthStep = 256
	// bandValues is how much of the panels is reused at a time, to stay in the second-level cache.
	bandValues = 64 << 10
)

// panels is the right-hand side of a product, cut into strips of columns that the tiles read in one sweep.
type panels[T simd.Float] struct {
	depth int
	data  []T
}

// reset makes room for a depth × width matrix.
func (p *panels[T]) reset(depth, width int) {
	size := depth * roundUp(width, simd.TilerOf[T]().StripWidth())
	if cap(p.data) < size {
		p.data = Alloc[T](size)
	}
	p.depth, p.data = depth, p.data[:size]
}

// strip returns a view of the strip that starts at column j.
func (p *panels[T]) strip(j int) Matrix[T] {
	width := simd.TilerOf[T]().StripWidth()
	return Matrix[T]{p.depth, width, width, 1, p.data[j*p.depth:]}
}

// pack stores b from column j on, where a strip starts. The spare columns of a last strip
// keep whatever they held: they only reach sums that are thrown away.
func (p *panels[T]) pack(j int, b Matrix[T]) {
	width := simd.TilerOf[T]().StripWidth()
	for from := 0; from < b.Cols; from += width {
		used := min(width, b.Cols-from)
		strip, part := p.strip(j+from).Slice(0, 0, b.Rows, used), b.Slice(0, from, b.Rows, used)
		if b.ColStride != 1 {
			Copy(strip, part)
			continue
		}
		for r := range b.Rows {
			copy(strip.Row(r), part.Row(r))
		}
	}
}

// multiply sets c to, or adds to it, a times the columns of the panels from first on. A strip starts at first.
func (p *panels[T]) multiply(c, a Matrix[T], first int, add bool) {
	tiler := simd.TilerOf[T]()
	width := tiler.StripWidth()
	band := roundUp(bandValues/min(p.depth, depthStep), width)
	var edge edge[T]
	for j0 := 0; j0 < c.Cols; j0 += band {
		for p0 := 0; p0 < p.depth; p0 += depthStep {
			depth, add := min(depthStep, p.depth-p0), add || p0 > 0
			for i := 0; i < c.Rows; i += tiler.Rows {
				height := min(tiler.Rows, c.Rows-i)
				rows := edge.pad(a.Slice(i, p0, height, depth), tiler.Rows)
				for j := j0; j < min(c.Cols, j0+band); j += width {
					strip, cols := p.data[(first+j)*p.depth+p0*width:], min(width, c.Cols-j)
					if height < tiler.Rows || cols < width && cols%tiler.Lanes != 0 {
						edge.multiply(c.Slice(i, j, height, cols), rows, strip, add)
						continue
					}
					tiler.Multiply(cols/tiler.Lanes, c.Data[i*c.RowStride+j:], c.RowStride,
						rows.Data, rows.RowStride, rows.ColStride, strip, depth, add)
				}
			}
		}
	}
}

// edge is scratch for the tiles that stick out of a matrix.
type edge[T simd.Float] struct{ rows, tile Matrix[T] }

// pad gives a at least the height of a tile. What the extra rows hold does not matter.
func (e *edge[T]) pad(a Matrix[T], height int) Matrix[T] {
	if a.Rows == height {
		return a
	}
	padded := e.rows.Reuse(height, a.Cols)
	Copy(padded.RowRange(0, a.Rows), a)
	return padded
}

// multiply computes a whole tile, and keeps the part that c has room for.
func (e *edge[T]) multiply(c, rows Matrix[T], strip []T, add bool) {
	tiler := simd.TilerOf[T]()
	tile := e.tile.Reuse(tiler.Rows, roundUp(c.Cols, tiler.Lanes))
	tiler.Multiply(tile.Cols/tiler.Lanes, tile.Data, tile.RowStride,
		rows.Data, rows.RowStride, rows.ColStride, strip, rows.Cols, false)
	if add {
		AddTo(c, tile)
	} else {
		Copy(c, tile)
	}
}
