package linalg

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"lowdim/internal/compute/simd"
)

// Leading holds the largest eigenvalues of an operator, in descending order, and their eigenvectors as rows.
type Leading struct {
	Values    []float64
	Vectors   Matrix[float64]
	Converged bool
	// Further holds the next eigenvalues, as far as they came out to about four digits along the way.
	Further []float64
}

const (
	// basisBlocks is how many blocks the search space grows to before it restarts from its best two.
	basisBlocks = 8
	// tolerance bounds |A·v − λ·v| / |λ|. The eigenvalue's error is about its square.
	tolerance = 1e-7
)

// BlockSize is how many vectors a step multiplies. It adds spare ones, which speed convergence
// when the kth eigenvalue is close to the next.
func BlockSize(k int) int { return roundUp(k+max(4, k/4), simd.Lanes) }

// LeadingMemory estimates the bytes that FindLeading needs.
func LeadingMemory(size, k int) int64 {
	return 8 * int64(size) * int64(min(3*size, (2*basisBlocks+8)*BlockSize(k)))
}

// FindLeading finds the k algebraically largest eigenpairs by block Lanczos iteration with thick restarts.
// Each step takes the best vectors in the space so far (Rayleigh–Ritz), and widens it by their residuals.
func FindLeading(ctx context.Context, a Operator, k, mostSteps int) (Leading, error) {
	block := BlockSize(k)
	if a.Size <= (basisBlocks+2)*block {
		return findDirectly(ctx, a, k)
	}
	space, rng := newSubspace(a, basisBlocks*block), rand.New(rand.NewPCG(0, 0))
	directions := New[float64](block, a.Size)
	randomise(directions.Data, rng)
	for step := 1; ; step++ {
		space.widen(directions, rng)
		eigen, err := space.decompose(ctx)
		if err != nil {
			return Leading{}, err
		}
		vectors, residuals := space.combine(eigen.Vectors(block))
		norm := max(eigen.Values[0], -eigen.Values[space.size-1])
		for i, value := range eigen.Values[:block] {
			simd.Axpy(residuals.Row(i), -value, vectors.Row(i))
		}
		// within counts the leading pairs whose residuals are small.
		within := func(tolerance float64) (i int) {
			for i < block && floats.Norm(residuals.Row(i), 2) <= tolerance*math.Abs(eigen.Values[i])+a.Noise*norm {
				i++
			}
			return i
		}
		if converged := within(tolerance) >= k; converged || step >= mostSteps {
			return Leading{eigen.Values[:k], vectors.RowRange(0, k), converged, eigen.Values[k:max(k, within(1e-3))]}, nil
		}
		if space.size == space.basis.Rows {
			space.restart(eigen.Vectors(2 * block))
		}
		directions = residuals
	}
}

// findDirectly is for an operator so small that the search space would nearly fill it.
func findDirectly(ctx context.Context, a Operator, k int) (Leading, error) {
	identity := New[float64](a.Size, a.Size)
	for i := range a.Size {
		identity.Row(i)[i] = 1
	}
	eigen, err := Decompose(ctx, a.Apply(identity))
	if err != nil {
		return Leading{}, err
	}
	return Leading{eigen.Values[:k], eigen.Vectors(k), true, eigen.Values[k:]}, nil
}

// subspace is an orthonormal basis Q, as rows, with its images Q·A and the projection Q·A·Qᵀ.
type subspace struct {
	a                         Operator
	size                      int
	basis, images, projection Matrix[float64]
}

func newSubspace(a Operator, most int) *subspace {
	return &subspace{a: a, basis: New[float64](most, a.Size), images: New[float64](most, a.Size), projection: New[float64](most, most)}
}

// widen adds the given directions, which it overwrites. One that the space already holds is replaced at random.
func (s *subspace) widen(directions Matrix[float64], rng *rand.Rand) {
	// Orthonormalising within the block can magnify what rounding left of the basis, so go round twice.
	for range 2 {
		if s.size > 0 {
			basis := s.basis.RowRange(0, s.size)
			AddProduct(directions, scaled{Product(basis, directions.T()).T(), -1}, basis)
		}
		for i := range directions.Rows {
			x, earlier := directions.Row(i), directions.RowRange(0, i)
			for orthonormalise(x, earlier) < 1e-8 {
				randomise(x, rng)
				orthonormalise(x, s.basis.RowRange(0, s.size))
			}
		}
	}
	s.add(directions, s.a.Apply(directions))
}

func (s *subspace) add(vectors, images Matrix[float64]) {
	from := s.size
	s.size += vectors.Rows
	copy(s.basis.RowRange(from, s.size).Data, vectors.Data)
	copy(s.images.RowRange(from, s.size).Data, images.Data)
	Copy(s.projection.Slice(from, 0, vectors.Rows, s.size), Product(s.basis.RowRange(0, s.size), images.T()).T())
}

func (s *subspace) decompose(ctx context.Context) (*Eigen, error) {
	projection := New[float64](s.size, s.size)
	Copy(projection, s.projection)
	return Decompose(ctx, projection)
}

// combine returns the vectors that have the given weights on the basis, and their images.
func (s *subspace) combine(weights Matrix[float64]) (vectors, images Matrix[float64]) {
	return Product(weights, s.basis.RowRange(0, s.size)), Product(weights, s.images.RowRange(0, s.size))
}

func (s *subspace) restart(weights Matrix[float64]) {
	vectors, images := s.combine(weights)
	s.size = 0
	s.add(vectors, images)
}
