package compute

import (
	"fmt"

	"gonum.org/v1/gonum/mat"
)

// Result is what a fit found. Views are chosen by the parts that are present, never by the method's name.
type Result struct {
	// Coordinates has a row per input row and a column per axis.
	Coordinates *mat.Dense `json:"-"`
	// Axes describes the columns of Coordinates.
	Axes Axes `json:"axes"`
	// Spectrum holds the share of the total variance along each component, largest first.
	// It goes on past the axes kept, and sums to one unless only its start was computed.
	Spectrum []float64 `json:"spectrum,omitempty"`
	// Loadings has a row per axis, holding the weight of each feature.
	Loadings *mat.Dense `json:"-"`
	// Params holds the values that were used, after defaults adapted to the table.
	Params Params `json:"params"`
	// Approximation is a few words that label a result which is not exact, such as "5,000 landmarks".
	Approximation string `json:"approximation,omitempty"`
	// Notes reports, in whole sentences, every approximation and adjustment.
	Notes []string `json:"notes,omitempty"`
	// Place maps new rows onto the axes. Methods with the PlacesRows trait set it. It is not stored.
	Place func(x *mat.Dense) *mat.Dense `json:"-"`
}

// Axes says what the coordinates mean.
type Axes struct {
	// Prefix names the axes: "PC" gives PC 1, PC 2 and so on.
	Prefix string `json:"prefix"`
	// Shares holds each axis's part of a whole, where there is one.
	Shares []float64 `json:"shares,omitempty"`
	// ShareOf names that whole: "variance" or "class separation".
	ShareOf string `json:"share_of,omitempty"`
	// Arbitrary is set when the numbers along the axes mean nothing.
	Arbitrary bool `json:"arbitrary,omitempty"`
}

// Notef adds a sentence to the notes.
func (r *Result) Notef(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}
