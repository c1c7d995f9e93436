package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// stripVectors is the width of a packed strip.
const stripVectors = 3

// tile keeps tileRows × vectors sums in registers for the whole depth of a product.
func tile(u unit, vectors int) {
	u.begin(fmt.Sprintf("tile%dx%d", 8*u.size, vectors), fmt.Sprintf(
		"func(c []%[1]s, cRow int, a []%[1]s, aRow, aStep int, strip []%[1]s, depth int, add bool)", u.goType()))
	c, a := u.rows("c", "cRow"), u.rows("a", "aRow")
	strip, step, depth := base("strip"), u.stride("aStep"), integer("depth")

	sums := make([]vector, u.tileRows*vectors)
	eachSum := func(do func(sum vector, cell operand.Mem)) {
		for i, sum := range sums {
			do(sum, c.at(i/vectors).Offset(i%vectors*u.bytes))
		}
	}
	for i := range sums {
		sums[i] = u.zero()
	}
	eachSum(func(_ vector, cell operand.Mem) { asm.PREFETCHT0(cell) })

	asm.Label("step")
	across := make([]vector, vectors)
	for j := range across {
		across[j] = u.load(operand.Mem{Base: strip, Disp: j * u.bytes})
	}
	for i := range u.tileRows {
		down := u.broadcast(a.at(i))
		for j := range across {
			u.mulAdd(sums[i*vectors+j], down, across[j])
		}
	}
	for _, start := range a.starts {
		asm.ADDQ(step, start)
	}
	asm.ADDQ(operand.U32(stripVectors*u.bytes), strip)
	asm.DECQ(depth)
	asm.JNZ(operand.LabelRef("step"))

	asm.CMPB(asm.Load(asm.Param("add"), asm.GP8()), operand.U8(0))
	asm.JE(operand.LabelRef("store"))
	eachSum(func(sum vector, cell operand.Mem) { u.addTo(sum, cell) })
	asm.Label("store")
	eachSum(func(sum vector, cell operand.Mem) { u.store(sum, cell) })
	end()
}

// rowSet addresses the rows of a tile with one register for every four.
type rowSet struct {
	starts         []reg.Register
	stride, triple reg.Register
}

func (u unit) stride(name string) reg.Register {
	r := integer(name)
	asm.LEAQ(operand.Mem{Base: zeroed(), Index: r, Scale: uint8(u.size)}, r)
	return r
}

func (u unit) rows(slice, stride string) rowSet {
	r := rowSet{starts: []reg.Register{base(slice)}, stride: u.stride(stride), triple: asm.GP64()}
	asm.LEAQ(operand.Mem{Base: r.stride, Index: r.stride, Scale: 2}, r.triple)
	for i := 1; i < u.tileRows/4; i++ {
		r.starts = append(r.starts, asm.GP64())
		asm.LEAQ(operand.Mem{Base: r.starts[i-1], Index: r.stride, Scale: 4}, r.starts[i])
	}
	return r
}

func (r rowSet) at(row int) operand.Mem {
	start := r.starts[row/4]
	return [...]operand.Mem{
		{Base: start},
		{Base: start, Index: r.stride, Scale: 1},
		{Base: start, Index: r.stride, Scale: 2},
		{Base: start, Index: r.triple, Scale: 1},
	}[row%4]
}
