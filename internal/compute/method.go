// Package compute is the contract between the methods and everything that runs them.
//
// A method is described once, by a [Method]. Forms, validation, command help, the
// documentation's tables and the keys of stored results all derive from that description.
package compute

import "context"

// Method is one way of giving each row of a table a few coordinates.
type Method struct {
	// Name is what a spec calls the method.
	Name string
	// Title is what people call it.
	Title string
	// Idea explains it to a student in a sentence or two.
	Idea string
	// Revision goes up whenever the same request would give another result, so that stored results are not reused.
	Revision int
	Params   []Param
	Traits   Traits
	// Memory estimates the bytes that Fit needs beyond its input.
	Memory func(shape Shape, params Params) int64
	// Fit gets validated parameters with their defaults filled in, and may change them to what it used.
	// It gives the same bytes for the same input at any thread count.
	Fit func(ctx context.Context, in Input, params Params, progress Progress) (*Result, error)
}

// Traits are the facts about a method that its callers act on.
type Traits struct {
	// Linear methods make each axis a weighted sum of the features.
	Linear bool
	// Supervised methods learn from the labels, so they are scored on rows whose labels were hidden.
	// They must place such rows without learning from them.
	Supervised bool
	// PlacesRows methods set Result.Place.
	PlacesRows bool
}

// Shape is the size of a job.
type Shape struct {
	Rows, Features, Classes int
}

// Progress hears what a fit is doing and how much of that stage is done, from 0 to 1.
// It may be called from several goroutines at once.
type Progress func(stage string, done float64)

// Quietly is the Progress of a caller that does not listen.
func Quietly(string, float64) {}

// Stage returns the Progress of one stage.
func (p Progress) Stage(name string) func(done float64) {
	return func(done float64) { p(name, done) }
}
