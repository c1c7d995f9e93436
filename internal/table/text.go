package table

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"lowdim/internal/compute"
)

// missing is the code of an empty text cell.
const missing = compute.Unlabelled

// missingText is matched exactly, because "None", "Na" and "-" are real classes.
var missingText = []string{"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?"}

// Text is a column of words, with each distinct value stored once.
type Text struct {
	// Levels holds the values in order of first appearance.
	Levels []string `json:"levels"`
	// Codes holds an index into Levels for each row, or -1 for a missing cell.
	Codes []int32 `json:"codes"`
}

// NewText encodes cells. Those that differ only in spacing or Unicode form become one value.
func NewText(cells []string) *Text {
	text := &Text{Codes: make([]int32, len(cells))}
	codes := map[string]int32{}
	for _, spelling := range missingText {
		codes[spelling] = missing
	}
	for i, cell := range cells {
		code, seen := codes[cell]
		if !seen {
			level := clean(cell)
			if code, seen = codes[level]; !seen {
				code = text.addLevel(level)
				codes[level] = code
			}
			codes[cell] = code
		}
		text.Codes[i] = code
	}
	return text
}

func (t *Text) addLevel(level string) int32 {
	t.Levels = append(t.Levels, level)
	return int32(len(t.Levels) - 1)
}

// at returns a row's value, which is empty if it is missing.
func (t *Text) at(row int) string {
	if t.Codes[row] == missing {
		return ""
	}
	return t.Levels[t.Codes[row]]
}

// pick returns the given rows, some of which may be missing, with only the levels that they use.
func (t *Text) pick(rows []int32) *Text {
	picked := &Text{Codes: make([]int32, len(rows))}
	recoded := map[int32]int32{missing: missing}
	for i, row := range rows {
		var code int32 = missing
		if row != missing {
			code = t.Codes[row]
		}
		if _, seen := recoded[code]; !seen {
			recoded[code] = picked.addLevel(t.Levels[code])
		}
		picked.Codes[i] = recoded[code]
	}
	return picked
}

// filled counts the rows that have a value.
func (t *Text) filled() int {
	n := 0
	for _, code := range t.Codes {
		if code != missing {
			n++
		}
	}
	return n
}

// isUnique reports whether every row has a value of its own.
func (t *Text) isUnique() bool { return len(t.Levels) == len(t.Codes) }

// hasRepeats reports whether the values sort the rows into groups, with two rows to a group on average.
func (t *Text) hasRepeats() bool { return 2*len(t.Levels) <= t.filled() }

// clean returns s in NFC with single spaces between its words.
// The result is a copy, so it does not keep the whole file in memory.
func clean(s string) string {
	words := strings.FieldsFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\u200b' || r == '\ufeff'
	})
	return strings.Clone(norm.NFC.String(strings.Join(words, " ")))
}
