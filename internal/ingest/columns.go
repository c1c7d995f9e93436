package ingest

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"lowdim/internal/table"
)

const (
	// A numeric column may have one stray word, and one more for every numbersPerWord numbers.
	numbersPerWord = 5
	// exactDigits is the length of the longest whole number that a float64 always holds exactly.
	exactDigits = 15
)

// table gives each column its type and reads the cells.
// Types are guessed from a sample; in the rare file that proves a guess wrong, the rows are read again.
func (l *layout) table() (*table.Table, error) {
	readers := l.guessTypes()
	if err := l.chooseMarks(readers); err != nil {
		return nil, err
	}
	// A row may leave out the text at its end, but a missing number would shift those after it.
	required := len(l.numeric)
	for required > 0 && !l.numeric[required-1] {
		required--
	}
	s, err := l.scan(readers, required)
	// A revision reports whether it has changed what there is to read.
	rescanIf := func(revise func(*scan) bool) (revised bool) {
		if revised = err == nil && revise(s); revised {
			s, err = l.scan(readers, required)
		}
		return revised
	}
	if !l.options.KeepTotals {
		if rescanIf(l.dropSubtotals) {
			rescanIf(l.dropSubtotals) // a grand total on top adds up only now
		}
		rescanIf(l.dropSummary)
	}
	for revised := true; revised; {
		revised = rescanIf((*scan).reviseTypes)
	}
	if len(l.options.Text) > 0 {
		rescanIf((*scan).keepSpelling)
	}
	if err != nil {
		return nil, err
	}
	t := s.table()
	t.Notes = slices.Concat(l.describe(), s.describe(), t.Notes)
	t.SharedUnit = l.names == nil && len(s.texts) == 0 && t.HasLikeSpreads()
	return t, nil
}

func (l *layout) guessTypes() []columnReader {
	sample := l.sample(l.rows)
	readers := make([]columnReader, l.width)
	for j := range readers {
		column := sample.column(j)
		readers[j].unit = commonUnit(column)
		switch numbers, words := tally(column); {
		case len(column) == 0 && l.name(j) == "":
			readers[j].as = asNothing
		case words > numbers && readers[j].unit == "":
			readers[j].as = asText
		case slices.ContainsFunc(column, isCode) && (table.NamesIdentifier(l.name(j)) || j == 0 && l.names != nil && l.name(j) == ""):
			readers[j].as = asText
		default:
			readers[j].as = asNumbers
		}
	}
	return readers
}

// isCode reports whether a cell is digits that would not survive as a number: 007, or a very long one.
func isCode(cell string) bool {
	return len(cell) > 1 && (cell[0] == '0' || len(cell) > exactDigits) && isDigits(cell)
}

// reviseTypes corrects the guesses that the scan has disproved, and reports whether there were any.
func (s *scan) reviseTypes() bool {
	revised := false
	for j := range s.readers {
		reader, words := &s.readers[j], s.strays[j]
		switch {
		case words == 0:
		case reader.as == asNothing:
			reader.as, revised = asNumbers, true
		default:
			if numbers := s.countNumbers(j); words >= numbers || words > 1+numbers/numbersPerWord {
				*reader, revised = columnReader{as: asText, mixed: numbers > 0}, true
			}
		}
	}
	return revised
}

// keepSpelling turns the columns in the text option to text while their cells are at hand, so that 007 stays 007.
// It reports whether there were any. The option has the names of the finished table.
func (s *scan) keepSpelling() bool {
	revised, columns := false, s.table().Columns
	for j := range s.readers {
		if s.readers[j].as == asNothing {
			continue
		}
		if slices.Contains(s.options.Text, columns[0].Name) {
			s.readers[j], revised = columnReader{as: asText}, true
		}
		columns = columns[1:]
	}
	return revised
}

func (s *scan) countNumbers(j int) int {
	n := 0
	for i := range s.rows {
		if !math.IsNaN(s.numbers.At(i, s.slots[j])) {
			n++
		}
	}
	return n
}

// describe returns the notes on cells that were not read as they stood.
func (s *scan) describe() []string {
	var notes []string
	note := func(format string, applies func(j int) bool) {
		var names []string
		for j := range s.readers {
			if applies(j) {
				names = append(names, cmp.Or(s.name(j), table.PositionalName(j)))
			}
		}
		if len(names) > 0 {
			notes = append(notes, fmt.Sprintf(format, table.List(names)))
		}
	}
	note("Text among the numbers of %s, first on "+s.place(s.rows[s.firstStray])+", was read as missing. The text option keeps such a column as words.", func(j int) bool { return s.strays[j] > 0 })
	note("There is too much text among the numbers of %s for them to be read as numbers. The numeric option reads that text as missing.", func(j int) bool {
		return s.readers[j].mixed && !slices.Contains(s.options.Numeric, cmp.Or(s.name(j), table.PositionalName(j)))
	})
	note("The unit after the numbers of %s was removed.", func(j int) bool { return s.readers[j].as == asNumbers && s.readers[j].unit != "" })
	note("Percentages in %s were read as fractions of one.", func(j int) bool { return s.percent[j].Load() })
	return notes
}
