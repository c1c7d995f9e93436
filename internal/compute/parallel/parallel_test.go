package parallel

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestRangesCoverEachItemOnce(t *testing.T) {
	for _, n := range []int{0, 1, 7, 8, 1000} {
		visits := make([]int, n)
		Ranges(n, 8, func(from, to int) {
			for i := from; i < to; i++ {
				visits[i]++
			}
		})
		if !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
			t.Errorf("%d items were visited %v times", n, visits)
		}
	}
}

func TestAPanicOnAnyThreadReachesTheCaller(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	for culprit := range 2 {
		var cause any
		func() {
			defer func() { cause = recover() }()
			var both sync.WaitGroup // makes each task take a thread of its own
			both.Add(2)
			For(2, func(task int) {
				both.Done()
				if both.Wait(); task == culprit {
					panic("damaged")
				}
			})
		}()
		if !strings.Contains(fmt.Sprint(cause), "damaged") {
			t.Errorf("task %d's panic arrived as %v", culprit, cause)
		}
	}
}
