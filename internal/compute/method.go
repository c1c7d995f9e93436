// Package compute is the contract between the methods and everything that runs them.
//
// A method is described once, by a [Method]. Forms, validation,
// command help and the keys of stored results all derive from that description.
package compute

import (
	"context"

	"lowdim/internal/fault"
)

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

// Accepts returns nil if the method can take data of this shape, and otherwise says why not.
func (m *Method) Accepts(shape Shape) error {
	if m.Traits.Supervised && shape.Classes == 0 {
		return fault.New(fault.Invalid, "%s learns from classes, so it needs a label. Choose a label column.", m.Title)
	}
	return nil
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
