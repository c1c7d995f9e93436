package table

import (
	"fmt"
	"math"
	"slices"
)

// An omission is a reason to leave a column out of the features.
type omission int

const (
	used omission = iota
	isIdentifier
	isText
	isDate
	isAnnotation
	isIgnored
	isEmpty
	isConstant
	isAllRare
)

// omissionPhrases says each reason of one column and of several.
var omissionPhrases = [...]struct{ one, many string }{
	isIdentifier: {"is an identifier", "are identifiers"},
	isText:       {"holds text", "hold text"},
	isDate:       {"holds dates", "hold dates"},
	isAnnotation: {"is an annotation", "are annotations"},
	isIgnored:    {"is ignored", "are ignored"},
	isEmpty:      {"is empty", "are empty"},
	isConstant:   {"is constant", "are constant"},
	isAllRare:    {"has no common value to encode", "have no common value to encode"},
}

// reasonToOmit judges a column by its role, and a numeric feature also by its variation.
func (t *Table) reasonToOmit(c Column, variation []omission) omission {
	switch {
	case c.Role == Identifier:
		return isIdentifier
	case c.Role == Ignored:
		return isIgnored
	case c.Role == Feature && c.Text == nil:
		return variation[c.Slot]
	case c.Role == Feature:
		return c.Text.variation()
	case c.Text != nil:
		return isText
	case t.holdsDates(c):
		return isDate
	default:
		return isAnnotation
	}
}

func (o omission) describe(names []string) []string {
	switch len(names) {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("Column %s %s and was not used.", List(names), omissionPhrases[o].one)}
	default:
		return []string{fmt.Sprintf("Columns %s %s and were not used.", List(names), omissionPhrases[o].many)}
	}
}

// variation says of each slot whether it is empty, constant or used.
// It goes by rows, as the memory does, and stops watching a column once that has varied.
func (t *Table) variation() []omission {
	if t.Numbers == nil {
		return nil
	}
	width := t.Numbers.RawMatrix().Cols
	state, first, watched := make([]omission, width), make([]float64, width), make([]int, width)
	for slot := range width {
		state[slot], watched[slot] = isEmpty, slot
	}
	for i := 0; i < t.Rows && len(watched) > 0; i++ {
		row := t.Numbers.RawRowView(i)
		watched = slices.DeleteFunc(watched, func(slot int) bool {
			switch v := row[slot]; {
			case math.IsNaN(v):
			case state[slot] == isEmpty:
				state[slot], first[slot] = isConstant, v
			case v != first[slot]:
				state[slot] = used
			}
			return state[slot] == used
		})
	}
	return state
}

// variation says whether encoding the column would tell any rows apart.
func (t *Text) variation() omission {
	switch {
	case len(t.Levels) == 0:
		return isEmpty
	case len(t.Levels) == 1 && t.filled() == len(t.Codes):
		return isConstant
	case !t.isCommon(slices.Max(t.counts())):
		return isAllRare
	default:
		return used
	}
}
