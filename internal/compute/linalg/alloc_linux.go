package linalg

import (
	"syscall"
	"unsafe"

	"lowdim/internal/compute/simd"
)

// hugePage is the size from which one page fault can do the work of 512.
const hugePage = 2 << 20

// Alloc returns n zeros. It asks for huge pages, without which first touching
// a large matrix can take longer than multiplying it.
func Alloc[T simd.Float | int32](n int) []T {
	data := make([]T, n)
	if size := n * int(unsafe.Sizeof(T(0))); size >= hugePage {
		// This is only advice: a kernel that declines it gives ordinary pages.
		_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&data[0])), size), syscall.MADV_HUGEPAGE)
	}
	return data
}
