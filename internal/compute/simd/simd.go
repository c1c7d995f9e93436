// Package simd holds the inner loops that decide the speed of everything else.
//
// Each kernel has a twin in plain Go, which defines it, is its oracle in tests, finishes the
// numbers that do not fill a vector, and serves processors without AVX2. The assembly is generated
// by the program in gen, and the widest set that the processor has is chosen at start-up.
// GODEBUG=cpu.avx512f=off,cpu.avx2=off turns the sets off.
//
// Assembly cannot be preempted, so callers hand over bounded blocks.
package simd

//go:generate go run -C gen . -pkg simd -out ../kernels_amd64.s -stubs ../kernels_amd64.go

// Float is either precision.
type Float interface{ float32 | float64 }

// kernels is one implementation of everything. Its slices hold whole vectors.
type kernels struct {
	name         string
	tiler32      Tiler[float32]
	tiler64      Tiler[float64]
	dot          func(x, y []float64) float64
	axpy         func(y []float64, alpha float64, x []float64)
	reflectRow   func(row, v, w, next, product []float64, vi, wi, nexti float64) float64
	survey       func(sum, reach, x, origin []float64)
	centre32     func(dst []float32, x, origin []float64, scale float64)
	centre64     func(dst, x, origin []float64, scale float64)
	standardise  func(dst, x, origin, scales []float64)
	exp          func(x []float32, scale float32)
	rootProducts func(x, y []float32) (xx, yy, xy float64)
	countBelow   func(x []float32, limit float32) int
	collectBelow func(found []int32, x []float32, limit float32) int
	repel        func(fx, fy, z, x, y []float32, bodies []Body)
	attract      func(forces, own, points []Point, starts []int, others []int32, weights []float32)
}

var portable = kernels{
	name:    "portable",
	tiler32: portableTiler[float32](),
	tiler64: portableTiler[float64](),
	dot:     dot, axpy: axpy, reflectRow: reflectRow, survey: survey,
	centre32: centre[float32], centre64: centre[float64], standardise: standardise,
	exp: exp[float32], rootProducts: rootProducts, countBelow: countBelow, collectBelow: collectBelow,
	repel: repel, attract: attract,
}

// available lists the sets that this processor runs, fastest first.
var available = append(accelerated(), portable)

var active = available[0]

// Name says which set of kernels is in use.
func Name() string { return active.name }

// Lanes is the number of float32 values in the widest vector. It is a multiple of every other width.
const Lanes = 16

// whole32 and whole64 round a length down to whole vectors.
func whole32(n int) int { return n &^ (Lanes - 1) }
func whole64(n int) int { return n &^ (Lanes/2 - 1) }
