package table

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	// likeRatio is how far apart two spreads in one unit can plausibly be.
	likeRatio = 10
	// spreadRows are enough to show the order of magnitude of a column.
	spreadRows = 1000
)

// HasLikeSpreads reports whether the features span ranges of one order of magnitude, as pixels and embeddings do.
// It ignores the narrowest quarter, for the dark borders of images, and the widest twentieth, for an embedding's outliers.
func (t *Table) HasLikeSpreads() bool {
	var spreads []float64
	step := max(1, t.Rows/spreadRows)
	for _, c := range t.Columns {
		if c.Role != Feature {
			continue
		}
		low, high := math.Inf(1), math.Inf(-1)
		for i := 0; i < t.Rows; i += step {
			if v := t.Numbers.At(i, c.Slot); !math.IsNaN(v) {
				low, high = min(low, v), max(high, v)
			}
		}
		if high > low {
			spreads = append(spreads, high-low)
		}
	}
	slices.Sort(spreads)
	last := len(spreads) - 1
	return last >= 0 && spreads[last-last/20] <= likeRatio*spreads[last/4]
}

// ItemName names the column for one place in a list: embedding[0], embedding[1]…
func ItemName(list string, index int) string { return list + "[" + strconv.Itoa(index) + "]" }

// IsOneEmbedding reports whether the features, apart from a numeric label, are the places of a single list.
func (t *Table) IsOneEmbedding() bool {
	var list, other string
	for _, c := range t.Columns {
		switch name, index, _ := strings.Cut(c.Name, "["); {
		case c.Role != Feature:
		case list == "" && strings.HasPrefix(index, "0]"):
			list = name
		case name == list && index != "":
		case other != "":
			return false
		default:
			other = c.Name
		}
	}
	return list != "" && (other == "" || other == t.LikelyLabel())
}
