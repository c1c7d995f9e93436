package order

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestKeysSortAsTheirValues(t *testing.T) {
	values := []float32{-3e38, -1, -1e-45, 0, 1e-45, 0.5, 0.5, 3e38}
	var keys []Key
	for i, v := range values {
		key := KeyOf(v, int32(i))
		if key.Value() != v || key.Index() != int32(i) {
			t.Errorf("(%v, %d) came back as (%v, %d)", v, i, key.Value(), key.Index())
		}
		keys = append(keys, key)
	}
	if !slices.IsSorted(keys) {
		t.Errorf("the keys of %v are out of order", values)
	}
}

func TestSelectAgreesWithSorting(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for size := 1; size < 300; size++ {
		keys, n := make([]Key, size), rng.IntN(size)
		for i := range keys {
			keys[i] = KeyOf(float32(rng.IntN(1+size%20)), int32(i))
		}
		want := slices.Sorted(slices.Values(keys))
		Select(keys, n)
		slices.Sort(keys[:n])
		slices.Sort(keys[n+1:])
		if !slices.Equal(keys, want) {
			t.Fatalf("rank %d of %d was not put in its place", n, size)
		}
	}
}
