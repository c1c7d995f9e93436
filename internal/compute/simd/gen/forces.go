package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Sizes in bytes of a point (x, y) and of a body (x, y, mass).
const (
	pointSize = 8
	bodySize  = 12
)

// cauchy returns 1 / (1 + dx² + dy²).
func (u unit) cauchy(dx, dy, one vector) vector {
	sum := u.load(one)
	u.mulAdd(sum, dx, dx)
	u.mulAdd(sum, dy, dy)
	return u.reciprocal(sum)
}

// repel holds a vector of targets in registers while every body goes by.
func repel(u unit) {
	u.begin("repel", "func(fx, fy, z, x, y []float32, bodies [][3]float32)")
	one, target := u.constant(1), position{index: zeroed()}
	last := length("bodies")
	asm.IMUL3Q(operand.U8(bodySize), last, last)
	asm.ADDQ(base("bodies"), last)

	loop("targets", target.index, length("x"), u.lanes(), func() {
		x, y := u.load(target.in(base("x"), 4)), u.load(target.in(base("y"), 4))
		fx, fy, z := u.zero(), u.zero(), u.zero()
		body := base("bodies")
		field := func(i int) vector { return u.broadcast(operand.Mem{Base: body, Disp: 4 * i}) }
		loop("bodies", body, last, bodySize, func() {
			dx, dy := u.sub(x, field(0)), u.sub(y, field(1))
			q := u.cauchy(dx, dy, one)
			weighted := u.mul(q, field(2))
			u.addTo(z, weighted)
			push := u.mul(weighted, q)
			u.mulAdd(fx, push, dx)
			u.mulAdd(fy, push, dy)
		})
		u.store(fx, target.in(base("fx"), 4))
		u.store(fy, target.in(base("fy"), 4))
		u.store(z, target.in(base("z"), 4))
	})
	end()
}

func attract(u unit) {
	u.begin("attract", "func(forces, own, points [][2]float32, starts []int, others []int32, weights []float32)")
	forces, own, points := base("forces"), base("own"), base("points")
	starts, others, weights := base("starts"), base("others"), base("weights")
	one, row := u.constant(1), position{index: zeroed()}

	loop("rows", row.index, length("forces"), 1, func() {
		x, y := u.broadcast(row.in(own, pointSize)), u.broadcast(row.in(own, pointSize).Offset(4))
		fx, fy := u.zero(), u.zero()
		edge, last := position{index: asm.GP64()}, asm.GP64()
		asm.MOVQ(row.in(starts, 8), edge.index)
		asm.MOVQ(row.in(starts, 8).Offset(8), last)
		loop("edges", edge.index, last, u.lanes(), func() {
			otherX, otherY := u.gatherPoints(points, edge.in(others, 4))
			dx, dy := u.sub(x, otherX), u.sub(y, otherY)
			pull := u.mul(u.cauchy(dx, dy, one), edge.in(weights, 4))
			u.mulAdd(fx, pull, dx)
			u.mulAdd(fy, pull, dy)
		})
		asm.VMOVSS(u.total(fx), row.in(forces, pointSize))
		asm.VMOVSS(u.total(fy), row.in(forces, pointSize).Offset(4))
	})
	end()
}

// gatherPoints fetches a vector of points by index. Plain 8-byte loads and shuffles take half as many
// accesses as two gather instructions, and are not microcoded.
func (u unit) gatherPoints(points reg.Register, indexes operand.Mem) (x, y vector) {
	point := func(lane int) operand.Mem {
		index := asm.GP64()
		asm.MOVL(indexes.Offset(4*lane), index.As32())
		return operand.Mem{Base: points, Index: index, Scale: pointSize}
	}
	// Each 128-bit block of halves[0] takes two points, and the same block of halves[1] the next two.
	halves := [2]vector{u.vector(), u.vector()}
	for h, half := range halves {
		for block := range u.bytes / 16 {
			pair := half.AsX()
			if block > 0 {
				pair = asm.XMM()
			}
			asm.VMOVSD(point(4*block+2*h), pair)
			asm.VMOVHPS(point(4*block+2*h+1), pair, pair)
			switch {
			case block == 0:
			case u.isa == avx512:
				asm.VINSERTF32X4(operand.U8(block), pair, half, half)
			default:
				asm.VINSERTF128(operand.U8(block), pair, half, half)
			}
		}
	}
	const evenLanes, oddLanes = operand.U8(0x88), operand.U8(0xdd)
	x, y = u.vector(), u.vector()
	asm.VSHUFPS(evenLanes, halves[1], halves[0], x)
	asm.VSHUFPS(oddLanes, halves[1], halves[0], y)
	return x, y
}
