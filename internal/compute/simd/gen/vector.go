package main

import (
	"fmt"
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func dot(u unit) {
	u.begin("dot", "func(x, y []float64) float64")
	x, y := base("x"), base("y")
	u.sweepSum("x", func(at position, sum vector) {
		u.mulAdd(sum, u.load(at.in(x, 8)), at.in(y, 8))
	})
}

func axpy(u unit) {
	u.begin("axpy", "func(y []float64, alpha float64, x []float64)")
	y, alpha, x := base("y"), u.scalar("alpha"), base("x")
	u.sweep("y", func(at position) {
		sum := u.load(at.in(y, 8))
		u.mulAdd(sum, alpha, at.in(x, 8))
		u.store(sum, at.in(y, 8))
	})
	end()
}

func reflectRow(u unit) {
	u.begin("reflectRow", "func(row, v, w, next, product []float64, vi, wi, nexti float64) float64")
	row, v, w, next, product := base("row"), base("v"), base("w"), base("next"), base("product")
	vi, wi, nexti := u.scalar("vi"), u.scalar("wi"), u.scalar("nexti")
	u.sweepSum("row", func(at position, sum vector) {
		a, p := u.load(at.in(row, 8)), u.load(at.in(product, 8))
		u.mulSub(a, vi, at.in(w, 8))
		u.mulSub(a, wi, at.in(v, 8))
		u.mulAdd(sum, a, at.in(next, 8))
		u.mulAdd(p, a, nexti)
		u.store(a, at.in(row, 8))
		u.store(p, at.in(product, 8))
	})
}

func survey(u unit) {
	u.begin("survey", "func(sum, reach, x, origin []float64)")
	sum, reach, x, origin, zero := base("sum"), base("reach"), base("x"), base("origin"), u.zero()
	u.sweep("x", func(at position) {
		gap := u.sub(u.load(at.in(x, 8)), at.in(origin, 8))
		u.store(u.add(gap, at.in(sum, 8)), at.in(sum, 8))
		u.store(u.max(u.max(gap, u.sub(zero, gap)), at.in(reach, 8)), at.in(reach, 8))
	})
	end()
}

func centre(u, to unit) {
	u.begin(fmt.Sprint("centre", 8*to.size), fmt.Sprintf("func(dst []%s, x, origin []float64, scale float64)", to.goType()))
	dst, x, origin, scale := base("dst"), base("x"), base("origin"), u.scalar("scale")
	u.sweep("x", func(at position) {
		v := u.mul(u.sub(u.load(at.in(x, 8)), at.in(origin, 8)), scale)
		switch {
		case to == u:
			u.store(v, at.in(dst, 8))
		case u.isa == avx512:
			asm.VCVTPD2PS(v, v.AsY())
			asm.VMOVUPS(v.AsY(), at.in(dst, 4))
		default:
			asm.VCVTPD2PSY(v, v.AsX())
			asm.VMOVUPS(v.AsX(), at.in(dst, 4))
		}
	})
	end()
}

func standardise(u unit) {
	u.begin("standardise", "func(dst, x, origin, scales []float64)")
	dst, x, origin, scales := base("dst"), base("x"), base("origin"), base("scales")
	u.sweep("x", func(at position) {
		u.store(u.mul(u.sub(u.load(at.in(x, 8)), at.in(origin, 8)), at.in(scales, 8)), at.in(dst, 8))
	})
	end()
}

// exp writes eᵗ as 2ⁿ·eʳ with |r| ≤ ln(2)/2, where a Taylor series of degree 6 is good to a rounding or two.
func exp(u unit) {
	u.begin("exp", "func(x []float32, scale float32)")
	x, scale := base("x"), u.scalar("scale")
	lowest, highest := u.constant(-87), u.constant(87)
	log2e, ln2 := u.constant(math.Log2E), u.constant(math.Ln2)
	var series []vector
	for _, factorial := range []float32{720, 120, 24, 6, 2, 1} {
		series = append(series, u.constant(1/factorial))
	}
	series = append(series, series[len(series)-1])

	u.sweep("x", func(at position) {
		r, n, whole := u.min(u.max(u.mul(scale, at.in(x, 4)), lowest), highest), u.vector(), u.vector()
		asm.VCVTPS2DQ(u.mul(r, log2e), n)
		asm.VCVTDQ2PS(n, whole)
		u.mulSub(r, whole, ln2)
		sum := u.load(series[0])
		for _, coefficient := range series[1:] {
			asm.VFMADD213PS(coefficient, r, sum)
		}
		asm.VPSLLD(operand.U8(23), n, n) // into the exponent's bits
		asm.VPADDD(n, sum, sum)
		u.store(sum, at.in(x, 4))
	})
	end()
}

func rootProducts(u unit) {
	u.begin("rootProducts", "func(x, y []float32) (xx, yy, xy float64)")
	x, y, zero := base("x"), base("y"), u.zero()
	sums := []vector{u.zero(), u.zero(), u.zero()}
	widen := func(from op) vector {
		v := u.vector()
		asm.VCVTPS2PD(from, v)
		return u.max(v, zero)
	}
	u.sweep("x", func(at position) {
		a, b := widen(at.in(x, 4)), widen(at.in(y, 4))
		for i, term := range []vector{a, b, u.into(asm.VSQRTPS, asm.VSQRTPD, u.mul(a, b))} {
			u.addTo(sums[i], term)
		}
	})
	for i, sum := range sums {
		result, err := asm.ReturnIndex(i).Resolve()
		if err != nil {
			panic(err)
		}
		asm.VMOVSD(u.total(sum), result.Addr)
	}
	end()
}

func countBelow(u unit) {
	u.begin("countBelow", "func(x []float32, limit float32) int")
	x, limit, count := base("x"), u.scalar("limit"), zeroed()
	u.sweep("x", func(at position) {
		bits := u.below(u.load(at.in(x, 4)), limit)
		asm.POPCNTQ(bits, bits)
		asm.ADDQ(bits, count)
	})
	asm.Store(count, asm.ReturnIndex(0))
	end()
}

// collectBelow branches once for each 64 numbers, since nearly all of them are passed over.
func collectBelow(u unit) {
	const span = 64
	u.begin("collectBelow", "func(found []int32, x []float32, limit float32) int")
	found, x, limit, count, index := base("found"), base("x"), u.scalar("limit"), zeroed(), zeroed()
	loop("span", index, length("x"), span, func() {
		hits := zeroed()
		for offset := 0; offset < span; offset += u.lanes() {
			bits := u.below(u.load(position{index: index, offset: offset}.in(x, 4)), limit)
			asm.SHLQ(operand.U8(offset), bits)
			asm.ORQ(bits, hits)
		}
		asm.JZ(operand.LabelRef("none"))
		asm.Label("hit")
		place := asm.GP64()
		asm.TZCNTQ(hits, place)
		asm.ADDQ(index, place)
		asm.MOVL(place.As32(), operand.Mem{Base: found, Index: count, Scale: 4})
		asm.INCQ(count)
		asm.BLSRQ(hits, hits)
		asm.JNZ(operand.LabelRef("hit"))
		asm.Label("none")
	})
	asm.Store(count, asm.ReturnIndex(0))
	end()
}
