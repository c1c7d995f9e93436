package compute

import (
	"math/rand/v2"
	"slices"
)

// Random returns the generator for a seed.
func Random(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// Sample picks size of the rows 0 … n−1 at random, or all if there are no more, in ascending order.
func Sample(seed uint64, n, size int) []int {
	rows := Random(seed).Perm(n)[:min(n, size)]
	slices.Sort(rows)
	return rows
}

// All lists the indexes 0 … n−1.
func All(n int) []int {
	indexes := make([]int, n)
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}
