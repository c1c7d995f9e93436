// Command gen writes the vector kernels of package simd, for AVX2 and AVX-512 from one description.
//
// What each kernel computes is stated by its plain Go twin in that package.
package main

import asm "github.com/mmcloughlin/avo/build"

func main() {
	asm.ConstraintExpr("amd64")
	for _, set := range []isa{avx2, avx512} {
		single, double := unit{set, 4}, unit{set, 8}
		for vectors := 1; vectors <= stripVectors; vectors++ {
			tile(single, vectors)
			tile(double, vectors)
		}
		dot(double)
		axpy(double)
		reflectRow(double)
		survey(double)
		centre(double, single)
		centre(double, double)
		standardise(double)
		exp(single)
		rootProducts(double)
		countBelow(single)
		collectBelow(single)
		repel(single)
		attract(single)
	}
	asm.Generate()
}
