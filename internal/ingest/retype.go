package ingest

import (
	"cmp"
	"strings"

	"lowdim/internal/table"
)

// retype gives columns the types that the user asked for.
func (r *reader) retype(t *table.Table) error {
	return t.Retype(r.options.Text, r.options.Numeric, func(words []string) []float64 {
		var votes markVotes
		for _, word := range words {
			votes.add(markShownBy(word))
		}
		mark := cmp.Or(decimalMarks[r.options.Decimal], votes.winner(), decimalMarks[r.reading.Decimal], '.')
		numbers := make([]float64, len(words))
		for i, word := range words {
			numbers[i] = forceNumber(word, mark)
		}
		return numbers
	})
}

// forceNumber reads whatever can stand for a number, truth values included.
func forceNumber(word string, decimalMark byte) float64 {
	switch strings.ToLower(word) {
	case "true":
		return 1
	case "false":
		return 0
	}
	v, _ := readCell(word, decimalMark)
	return v
}
