package compute

import (
	"sync"
	"time"
)

// Progress hears what a fit is doing and how much of that stage is done, from 0 to 1.
// It may be called from several goroutines at once.
type Progress func(stage string, done float64)

// Quietly is the Progress of a caller that does not listen.
func Quietly(string, float64) {}

// Stage returns the Progress of one stage.
func (p Progress) Stage(name string) func(done float64) {
	return func(done float64) { p(name, done) }
}

// Throttled returns a Progress that calls p from one goroutine at a time, and within a stage at most once an interval.
func (p Progress) Throttled(interval time.Duration) Progress {
	var (
		mu      sync.Mutex
		current string
		last    time.Time
	)
	return func(stage string, done float64) {
		mu.Lock()
		defer mu.Unlock()
		if stage != current || time.Since(last) >= interval {
			current, last = stage, time.Now()
			p(stage, done)
		}
	}
}
