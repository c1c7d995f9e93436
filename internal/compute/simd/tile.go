package simd

// stripVectors is the width of a packed strip, in vectors.
const stripVectors = 3

// Bounds on the shape of any Tiler's tile.
const (
	MaxTileRows   = 8
	MaxStripWidth = stripVectors * Lanes
)

// Tiler multiplies a few rows by a packed strip of columns: the heart of a matrix product.
type Tiler[T Float] struct {
	// Rows is the height of a tile. It divides StripWidth.
	Rows int
	// Lanes is the step in which a tile's width varies.
	Lanes   int
	byWidth [stripVectors]tileFunc[T]
}

type tileFunc[T Float] func(c []T, cRow int, a []T, aRow, aStep int, strip []T, depth int, add bool)

// TilerOf returns the tiler for a precision.
func TilerOf[T Float]() *Tiler[T] {
	if t, ok := any(&active.tiler32).(*Tiler[T]); ok {
		return t
	}
	return any(&active.tiler64).(*Tiler[T])
}

// StripWidth is the number of columns in a packed strip. It divides MaxStripWidth.
func (t *Tiler[T]) StripWidth() int { return stripVectors * t.Lanes }

// Multiply sets, or adds to, a tile of Rows rows and vectors × Lanes columns:
//
//	c[i·cRow + j] = Σₚ a[i·aRow + p·aStep] · strip[p·StripWidth + j],  0 ≤ p < depth
func (t *Tiler[T]) Multiply(vectors int, c []T, cRow int, a []T, aRow, aStep int, strip []T, depth int, add bool) {
	// The assembly checks no bounds.
	_ = c[(t.Rows-1)*cRow+vectors*t.Lanes-1]
	_ = a[(t.Rows-1)*aRow+(depth-1)*aStep]
	_ = strip[depth*t.StripWidth()-1]
	t.byWidth[vectors-1](c, cRow, a, aRow, aStep, strip, depth, add)
}

const portableRows, portableLanes = 2, 4

func portableTiler[T Float]() Tiler[T] {
	t := Tiler[T]{Rows: portableRows, Lanes: portableLanes}
	for v := range t.byWidth {
		t.byWidth[v] = func(c []T, cRow int, a []T, aRow, aStep int, strip []T, depth int, add bool) {
			for j := 0; j <= v*portableLanes; j += portableLanes {
				tile(c[j:], cRow, a, aRow, aStep, strip[j:], depth, add)
			}
		}
	}
	return t
}

// tile computes 2 × 4 sums, each in a variable of its own so that it stays in a register.
func tile[T Float](c []T, cRow int, a []T, aRow, aStep int, strip []T, depth int, add bool) {
	var s0, s1, s2, s3, t0, t1, t2, t3 T
	for p := range depth {
		b := (*[portableLanes]T)(strip[p*stripVectors*portableLanes:])
		upper, lower := a[p*aStep], a[p*aStep+aRow]
		s0, s1, s2, s3 = s0+upper*b[0], s1+upper*b[1], s2+upper*b[2], s3+upper*b[3]
		t0, t1, t2, t3 = t0+lower*b[0], t1+lower*b[1], t2+lower*b[2], t3+lower*b[3]
	}
	for i, sums := range [portableRows][portableLanes]T{{s0, s1, s2, s3}, {t0, t1, t2, t3}} {
		for j, sum := range sums {
			if add {
				sum += c[i*cRow+j]
			}
			c[i*cRow+j] = sum
		}
	}
}
