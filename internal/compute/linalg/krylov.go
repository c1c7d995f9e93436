package linalg

import (
	"context"
	"math"
	"math/rand/v2"

	"lowdim/internal/compute/simd"
)

// Operator is a symmetric matrix, known only by what it does to vectors.
type Operator struct {
	Size int
	// Apply returns the product with each row of x, as rows.
	Apply func(x Matrix[float64]) Matrix[float64]
	// Noise is the rounding error of Apply, relative to the largest eigenvalue.
	Noise float64
}

// OperatorOf wraps a symmetric matrix that is stored whole.
func OperatorOf(a Matrix[float64]) Operator {
	return Operator{a.Rows, func(x Matrix[float64]) Matrix[float64] { return Product(x, a) }, 1e-13}
}

// Leading holds the largest eigenvalues of an operator, in descending order, and their eigenvectors as rows.
type Leading struct {
	Values    []float64
	Vectors   Matrix[float64]
	Converged bool
}

const (
	// basisBlocks is how many blocks the search space grows to before it restarts from its best two.
	basisBlocks = 8
	maxSteps    = 300
	// tolerance bounds |A·v − λ·v| / |λ|. The eigenvalue's error is about its square.
	tolerance = 1e-7
)

// blockSize adds spare vectors, which speed convergence when the kth eigenvalue is close to the next.
func blockSize(k int) int { return roundUp(k+max(4, k/4), simd.Lanes) }

// LeadingMemory estimates the bytes that FindLeading needs.
func LeadingMemory(size, k int) int64 {
	return 8 * int64(size) * int64(min(3*size, (2*basisBlocks+8)*blockSize(k)))
}

// FindLeading finds the k algebraically largest eigenpairs by block Lanczos iteration with thick restarts.
// Each step takes the best vectors in the space so far (Rayleigh–Ritz), and widens it by their residuals.
func FindLeading(ctx context.Context, a Operator, k int) (Leading, error) {
	block := blockSize(k)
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
		converged := true
		for i, value := range eigen.Values[:block] {
			r := residuals.Row(i)
			simd.Axpy(r, -value, vectors.Row(i))
			if i < k && math.Sqrt(simd.Dot(r, r)) > tolerance*math.Abs(value)+a.Noise*norm {
				converged = false
			}
		}
		if converged || step == maxSteps {
			return Leading{eigen.Values[:k], vectors.RowRange(0, k), converged}, nil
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
	return Leading{eigen.Values[:k], eigen.Vectors(k), true}, nil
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
