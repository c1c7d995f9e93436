//go:build !linux

package linalg

import "lowdim/internal/compute/simd"

// Alloc returns n zeros.
func Alloc[T simd.Float | int32](n int) []T { return make([]T, n) }
