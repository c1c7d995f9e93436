// Package order finds the smallest few of many values without sorting them all.
package order

import (
	"math"
	"slices"
)

// Key packs a value with the index that it belongs to. Keys compare as their values do, and then by
// index, so no two are equal and ties fall the same way every time.
type Key uint64

const signBit = 1 << 31

// KeyOf packs a value and its index.
func KeyOf(value float32, index int32) Key {
	bits := math.Float32bits(value)
	// Setting the sign of a positive float, or inverting a negative one, makes its bits sort as integers.
	bits ^= uint32(int32(bits)>>31) | signBit
	return Key(bits)<<32 | Key(uint32(index))
}

// Value returns the value that was packed.
func (k Key) Value() float32 {
	bits := uint32(k >> 32)
	return math.Float32frombits(bits ^ (uint32(int32(^bits)>>31) | signBit))
}

// Index returns the index that was packed.
func (k Key) Index() int32 { return int32(uint32(k)) }

// Select moves the key of rank n to keys[n], with the smaller keys before it and the larger after.
func Select(keys []Key, n int) {
	for rounds := 0; len(keys) > 1; rounds++ {
		if rounds == 64 { // a run of bad pivots: sorting bounds the time
			slices.Sort(keys)
			return
		}
		switch pivot := partition(keys); {
		case n < pivot:
			keys = keys[:pivot]
		case n > pivot:
			keys, n = keys[pivot+1:], n-pivot-1
		default:
			return
		}
	}
}

// partition splits the keys around a median of three, and returns its place.
// It swaps on every step, which is cheaper than a branch that cannot be predicted.
func partition(keys []Key) int {
	a, b, c, last := len(keys)/4, len(keys)/2, len(keys)*3/4, len(keys)-1
	pivot := max(min(keys[a], keys[b]), min(max(keys[a], keys[b]), keys[c]))
	place := c
	switch pivot {
	case keys[a]:
		place = a
	case keys[b]:
		place = b
	}
	keys[place] = keys[last]

	smaller := 0
	for i, key := range keys[:last] {
		keys[i], keys[smaller] = keys[smaller], key
		step := 0
		if key < pivot {
			step = 1
		}
		smaller += step
	}
	keys[last], keys[smaller] = keys[smaller], pivot
	return smaller
}
