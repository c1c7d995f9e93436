// Package parallel spreads independent tasks over the processors.
//
// Callers cut their work by its size alone, never by the number of processors,
// so that a result has the same bytes at any thread count.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// For calls do(0) … do(tasks-1) and returns when all have finished.
// A task that panics makes For panic, so that a server can recover from it.
func For(tasks int, do func(task int)) {
	With(tasks, func(_ *struct{}, task int) { do(task) })
}

// With is For with a scratch value for each thread, which starts as zero and passes from task to task.
func With[S any](tasks int, do func(scratch *S, task int)) {
	var (
		next    atomic.Int64
		helpers sync.WaitGroup
		failure atomic.Pointer[error]
	)
	work := func() {
		var scratch S
		for task := int(next.Add(1)) - 1; task < tasks; task = int(next.Add(1)) - 1 {
			do(&scratch, task)
		}
	}
	for range min(tasks, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(new(fmt.Errorf("%v\n%s", cause, debug.Stack())))
				}
			}()
			work()
		})
	}
	defer func() {
		helpers.Wait()
		if err := failure.Load(); err != nil {
			panic(*err)
		}
	}()
	work()
}

// Ranges cuts [0, n) into runs of the given size and calls do on each.
func Ranges(n, size int, do func(from, to int)) {
	RangesWith(n, size, func(_ *struct{}, from, to int) { do(from, to) })
}

// RangesWith is Ranges with a scratch value for each thread.
func RangesWith[S any](n, size int, do func(scratch *S, from, to int)) {
	With(Count(n, size), func(scratch *S, task int) {
		do(scratch, task*size, min(n, (task+1)*size))
	})
}

// Count returns how many runs of the given size cover n items.
func Count(n, size int) int { return (n + size - 1) / size }
