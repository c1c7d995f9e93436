package compute

import "gonum.org/v1/gonum/mat"

// Unlabelled is the code of a row whose label is missing.
const Unlabelled = -1

// Labels gives each row a class.
type Labels struct {
	// Column names the column that the classes came from.
	Column string `json:"column"`
	// Classes holds the names in legend order. A class keeps its index, and so its colour, in every chart.
	Classes []string `json:"classes"`
	// Codes holds an index into Classes for each row, or Unlabelled.
	Codes []int32 `json:"codes"`
}

// Counts returns the number of rows in each class.
func (l *Labels) Counts() []int {
	counts := make([]int, len(l.Classes))
	for _, code := range l.Codes {
		if code != Unlabelled {
			counts[code]++
		}
	}
	return counts
}

// Members returns the rows of each class.
func (l *Labels) Members() [][]int {
	members := make([][]int, len(l.Classes))
	for row, code := range l.Codes {
		if code != Unlabelled {
			members[code] = append(members[code], row)
		}
	}
	return members
}

// Data is the part of a table that is analysed, before any preparation.
type Data struct {
	// X has a row per observation and a column per feature. NaN marks a missing cell; nothing is infinite.
	X *mat.Dense
	// Features names the columns of X.
	Features []string
	// SharedUnit is set for bare matrices, embeddings and images, whose columns need no scaling to be compared.
	SharedUnit bool
	// Labels is nil when there is no label.
	Labels *Labels
	// IDs identifies the rows. When it is nil they go by their number, from 1.
	IDs []string
	// Notes lists, in whole sentences, the decisions made on the way here.
	Notes []string
}

// Input is what a method is fitted on. A method never writes to it.
type Input struct {
	// X is finite, and has at least two rows that differ.
	X *mat.Dense
	// Labels is given to supervised methods only.
	Labels *Labels
	// Seed fixes every random choice.
	Seed uint64
}

// Shape returns the size of the data.
func (d *Data) Shape() Shape {
	var shape Shape
	shape.Rows, shape.Features = d.X.Dims()
	if d.Labels != nil {
		shape.Classes = len(d.Labels.Classes)
	}
	return shape
}
