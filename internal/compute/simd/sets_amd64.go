package simd

import "golang.org/x/sys/cpu"

func accelerated() []kernels {
	x86 := cpu.X86
	switch {
	case !x86.HasAVX2 || !x86.HasFMA || !x86.HasBMI1:
		return nil
	case !x86.HasAVX512F || !x86.HasAVX512DQ || !x86.HasAVX512VL:
		return []kernels{avx2}
	default:
		return []kernels{avx512, avx2}
	}
}

var avx2 = kernels{
	name:    "AVX2",
	tiler32: Tiler[float32]{4, 8, [...]tileFunc[float32]{tile32x1AVX2, tile32x2AVX2, tile32x3AVX2}},
	tiler64: Tiler[float64]{4, 4, [...]tileFunc[float64]{tile64x1AVX2, tile64x2AVX2, tile64x3AVX2}},
	dot:     dotAVX2, axpy: axpyAVX2, reflectRow: reflectRowAVX2, survey: surveyAVX2,
	centre32: centre32AVX2, centre64: centre64AVX2, standardise: standardiseAVX2,
	exp: expAVX2, rootProducts: rootProductsAVX2, countBelow: countBelowAVX2, collectBelow: collectBelowAVX2,
	repel: repelAVX2, attract: attractAVX2,
}

var avx512 = kernels{
	name:    "AVX-512",
	tiler32: Tiler[float32]{8, 16, [...]tileFunc[float32]{tile32x1AVX512, tile32x2AVX512, tile32x3AVX512}},
	tiler64: Tiler[float64]{8, 8, [...]tileFunc[float64]{tile64x1AVX512, tile64x2AVX512, tile64x3AVX512}},
	dot:     dotAVX512, axpy: axpyAVX512, reflectRow: reflectRowAVX512, survey: surveyAVX512,
	centre32: centre32AVX512, centre64: centre64AVX512, standardise: standardiseAVX512,
	exp: expAVX512, rootProducts: rootProductsAVX512, countBelow: countBelowAVX512, collectBelow: collectBelowAVX512,
	repel: repelAVX512, attract: attractAVX512,
}
