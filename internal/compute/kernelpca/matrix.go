package kernelpca

import (
	"context"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/parallel"
	"lowdim/internal/compute/simd"
)

// tileSize lets a tile stay in cache while it is used twice, once for each side of the diagonal.
const tileSize = 5 * linalg.BlockStep

// matrix is a kernel matrix, stored as the tiles on and below its diagonal.
type matrix[T simd.Float] struct {
	size  int
	tiles [][]linalg.Matrix[T]
}

func newMatrix[T simd.Float](ctx context.Context, e evaluator[T], x *mat.Dense, progress func(float64)) (*matrix[T], error) {
	size, _ := x.Dims()
	bands := parallel.Count(size, tileSize)
	m := &matrix[T]{size, make([][]linalg.Matrix[T], bands)}
	total, area := bands*(bands+1)/2, min(size, tileSize)*min(size, tileSize)
	store := linalg.Alloc[T](total * area)
	var done atomic.Int64
	parallel.With(bands, func(scratch *linalg.Matrix[T], task int) {
		band := bands - 1 - task // the longest go first, so that the threads finish together
		queries := e.queries(scratch, x, band*tileSize, min(size, (band+1)*tileSize))
		for j := 0; j <= band && ctx.Err() == nil; j++ {
			tile := linalg.Matrix[T]{Data: store[(band*(band+1)/2+j)*area:]}
			e.block(tile.Reuse(queries.Rows, min(tileSize, size-j*tileSize)), queries, j*tileSize)
			m.tiles[band] = append(m.tiles[band], tile)
		}
		progress(float64(done.Add(int64(band+1))) / float64(total))
	})
	return m, ctx.Err()
}

// operator is K, as the sum of its bands of tiles, each with its mirror image.
func (m *matrix[T]) operator() linalg.Operator {
	return linalg.Summed(m.size, len(m.tiles), func(w *linalg.Workspace[T], part int, sum, x linalg.Matrix[T]) {
		band := len(m.tiles) - 1 - part
		for across, tile := range m.tiles[band] {
			i, j := band*tileSize, across*tileSize
			w.AddProduct(sum.RowRange(i, i+tile.Rows), tile, x.RowRange(j, j+tile.Cols))
			if across < band {
				w.AddProduct(sum.RowRange(j, j+tile.Cols), tile.T(), x.RowRange(i, i+tile.Rows))
			}
		}
	})
}

// centred is H·K·H, where H subtracts the mean.
func (m *matrix[T]) centred() linalg.Operator {
	k := m.operator()
	return linalg.Operator{Size: k.Size, Noise: k.Noise, Apply: func(x linalg.Matrix[float64]) linalg.Matrix[float64] {
		centred := linalg.New[float64](x.Dims())
		linalg.Copy(centred, x)
		return centreRows(k.Apply(centreRows(centred)))
	}}
}

func centreRows(x linalg.Matrix[float64]) linalg.Matrix[float64] {
	for i := range x.Rows {
		floats.AddConst(-floats.Sum(x.Row(i))/float64(x.Cols), x.Row(i))
	}
	return x
}

// rowMeans returns the mean of each row.
func (m *matrix[T]) rowMeans() []float64 {
	weights := linalg.New[float64](1, m.size)
	floats.AddConst(1/float64(m.size), weights.Data)
	return m.operator().Apply(weights).Data
}

func (m *matrix[T]) trace() (sum float64) {
	for band, tiles := range m.tiles {
		for i := range tiles[band].Rows {
			sum += float64(tiles[band].At(i, i))
		}
	}
	return sum
}
