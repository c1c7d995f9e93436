package main

import (
	"fmt"
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// isa is an instruction set.
type isa struct {
	name  string
	bytes int // in a vector
	// tileRows is as many rows of stripVectors accumulators as leave registers for the operands.
	tileRows int
}

var (
	avx2   = isa{"AVX2", 32, 4}
	avx512 = isa{"AVX512", 64, 8}
)

// unit is an instruction set at one precision. Its methods hide the differences between them.
type unit struct {
	isa
	size int // bytes in a number
}

type (
	op     = operand.Op
	vector = reg.VecVirtual
)

func (u unit) lanes() int { return u.bytes / u.size }

func (u unit) goType() string { return fmt.Sprint("float", 8*u.size) }

func (u unit) begin(name, signature string) {
	asm.TEXT(name+u.name, asm.NOSPLIT, signature)
	asm.Pragma("noescape")
}

func end() {
	asm.VZEROUPPER()
	asm.RET()
}

func (u unit) vector() vector {
	if u.isa == avx512 {
		return asm.ZMM()
	}
	return asm.YMM()
}

// emit writes the instruction that suits the precision.
func (u unit) emit(single, double func(...op), operands ...op) {
	if u.size == 4 {
		single(operands...)
	} else {
		double(operands...)
	}
}

// into is emit with a new register as the last operand, the destination.
func (u unit) into(single, double func(...op), sources ...op) vector {
	v := u.vector()
	u.emit(single, double, append(sources, v)...)
	return v
}

func (u unit) zero() vector {
	v := u.vector()
	asm.VXORPS(v, v, v)
	return v
}

func (u unit) load(from op) vector        { return u.into(asm.VMOVUPS, asm.VMOVUPD, from) }
func (u unit) store(v vector, to op)      { u.emit(asm.VMOVUPS, asm.VMOVUPD, v, to) }
func (u unit) broadcast(from op) vector   { return u.into(asm.VBROADCASTSS, asm.VBROADCASTSD, from) }
func (u unit) add(a vector, b op) vector  { return u.into(asm.VADDPS, asm.VADDPD, b, a) }
func (u unit) sub(a vector, b op) vector  { return u.into(asm.VSUBPS, asm.VSUBPD, b, a) }
func (u unit) mul(a vector, b op) vector  { return u.into(asm.VMULPS, asm.VMULPD, b, a) }
func (u unit) max(a vector, b op) vector  { return u.into(asm.VMAXPS, asm.VMAXPD, b, a) }
func (u unit) min(a vector, b op) vector  { return u.into(asm.VMINPS, asm.VMINPD, b, a) }
func (u unit) addTo(sum vector, a op)     { u.emit(asm.VADDPS, asm.VADDPD, a, sum, sum) }
func (u unit) mulAdd(sum, a vector, b op) { u.emit(asm.VFMADD231PS, asm.VFMADD231PD, b, a, sum) }
func (u unit) mulSub(sum, a vector, b op) { u.emit(asm.VFNMADD231PS, asm.VFNMADD231PD, b, a, sum) }

// reciprocal is good to 12 bits with AVX2 and 14 with AVX-512. It is for float32.
func (u unit) reciprocal(a vector) vector {
	v := u.vector()
	if u.isa == avx512 {
		asm.VRCP14PS(a, v)
	} else {
		asm.VRCPPS(a, v)
	}
	return v
}

// constant fills a register with one float32.
func (u unit) constant(value float32) vector {
	bits, v := asm.GP32(), u.vector()
	asm.MOVL(operand.U32(math.Float32bits(value)), bits)
	asm.VMOVD(bits, v.AsX())
	asm.VBROADCASTSS(v.AsX(), v)
	return v
}

// scalar fills a register with a parameter.
func (u unit) scalar(name string) vector {
	param, err := asm.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return u.broadcast(param.Addr)
}

// total adds up the lanes of v and returns a register with the sum in its lowest lane.
func (u unit) total(v vector) reg.Register {
	other := u.vector()
	if u.isa == avx512 {
		asm.VEXTRACTF64X4(operand.U8(1), v, other.AsY())
		u.emit(asm.VADDPS, asm.VADDPD, other.AsY(), v.AsY(), v.AsY())
	}
	asm.VEXTRACTF128(operand.U8(1), v.AsY(), other.AsX())
	u.emit(asm.VADDPS, asm.VADDPD, other.AsX(), v.AsX(), v.AsX())
	asm.VMOVHLPS(v.AsX(), v.AsX(), other.AsX())
	u.emit(asm.VADDPS, asm.VADDPD, other.AsX(), v.AsX(), v.AsX())
	if u.size == 4 {
		asm.VMOVSHDUP(v.AsX(), other.AsX())
		asm.VADDSS(other.AsX(), v.AsX(), v.AsX())
	}
	return v.AsX()
}

// below returns a bit for each float32 lane in which a < b.
func (u unit) below(a, b vector) reg.GPVirtual {
	const lessThan = operand.U8(1)
	bits := asm.GP64()
	if u.isa == avx512 {
		mask := asm.K()
		asm.VCMPPS(lessThan, b, a, mask)
		asm.KMOVW(mask, bits.As32())
	} else {
		mask := u.vector()
		asm.VCMPPS(lessThan, b, a, mask)
		asm.VMOVMSKPS(mask, bits.As32())
	}
	return bits
}

func base(slice string) reg.Register   { return asm.Load(asm.Param(slice).Base(), asm.GP64()) }
func length(slice string) reg.Register { return asm.Load(asm.Param(slice).Len(), asm.GP64()) }
func integer(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

func zeroed() reg.GPVirtual {
	r := asm.GP64()
	asm.XORQ(r, r)
	return r
}

// loop repeats body while index < limit, adding step to index each time.
func loop(name string, index, limit reg.Register, step int, body func()) {
	asm.JMP(operand.LabelRef(name + "_test"))
	asm.Label(name)
	body()
	asm.ADDQ(operand.U32(step), index)
	asm.Label(name + "_test")
	asm.CMPQ(index, limit)
	asm.JL(operand.LabelRef(name))
}

// position is one vector's place in a sweep.
type position struct {
	index reg.Register
	// slot tells the unrolled copies of a body apart, so that each can have its own accumulator.
	slot   int
	offset int // numbers past index
}

// in addresses this position in a slice whose numbers have the given size.
func (p position) in(slice reg.Register, size int) operand.Mem {
	return operand.Mem{Base: slice, Index: p.index, Scale: uint8(size), Disp: p.offset * size}
}

// unroll is enough independent sums to hide the latency of a fused multiply-add.
const unroll = 4

// sweep runs body on each vector of the named slice, whose length is a whole number of vectors.
func (u unit) sweep(slice string, body func(at position)) {
	index, limit, unrolled := zeroed(), length(slice), length(slice)
	asm.ANDQ(operand.I8(-unroll*u.lanes()), unrolled)
	loop("unrolled", index, unrolled, unroll*u.lanes(), func() {
		for slot := range unroll {
			body(position{index, slot, slot * u.lanes()})
		}
	})
	loop("single", index, limit, u.lanes(), func() { body(position{index: index}) })
}

// sweepSum is sweep for a body that adds to a sum, which becomes the function's result.
func (u unit) sweepSum(slice string, body func(at position, sum vector)) {
	var sums [unroll]vector
	for i := range sums {
		sums[i] = u.zero()
	}
	u.sweep(slice, func(at position) { body(at, sums[at.slot]) })
	for _, sum := range sums[1:] {
		u.addTo(sums[0], sum)
	}
	total := u.total(sums[0])
	asm.VZEROUPPER()
	asm.Store(total, asm.ReturnIndex(0))
	asm.RET()
}
