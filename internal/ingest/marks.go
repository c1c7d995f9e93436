package ingest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lowdim/internal/fault"
)

var (
	decimalMarks = map[string]byte{"point": '.', "comma": ','}
	decimalNames = map[byte]string{'.': "point", ',': "comma"}
)

// markVotes counts the numbers that show which decimal mark they use.
type markVotes struct{ points, commas int }

func (v *markVotes) add(mark byte) {
	switch mark {
	case '.':
		v.points++
	case ',':
		v.commas++
	}
}

func (v *markVotes) winner() byte {
	switch {
	case v.commas > v.points:
		return ','
	case v.points > 0:
		return '.'
	}
	return noMark
}

// chooseMarks decides, for each column, whether 1,234 and 1.234 are thousands or fractions:
// by the decimal option, else by the other numbers in that column, else by those in the table, else by the separator.
func (l *layout) chooseMarks(readers []columnReader) error {
	if l.decimalMark = decimalMarks[l.options.Decimal]; l.decimalMark == noMark {
		if err := l.inferMarks(readers); err != nil {
			return err
		}
	}
	for j := range readers {
		readers[j].decimalMark = cmp.Or(readers[j].decimalMark, l.decimalMark)
	}
	return nil
}

func (l *layout) inferMarks(readers []columnReader) (err error) {
	var (
		overall  markVotes
		doubtful string
	)
	sample := l.sample(l.rowsWithMarks())
	for j := range readers {
		if readers[j].as == asText {
			continue
		}
		var votes markVotes
		for _, cell := range sample.column(j) {
			mark := markShownBy(withoutUnit(cell, readers[j].unit))
			if votes.add(mark); mark == eitherMark && !strings.Contains(doubtful, ",") {
				doubtful = cell
			}
		}
		readers[j].decimalMark = votes.winner()
		overall.points, overall.commas = overall.points+votes.points, overall.commas+votes.commas
	}
	if l.decimalMark = overall.winner(); l.decimalMark == noMark {
		l.decimalMark, err = l.guessMark(doubtful)
	}
	return err
}

func markShownBy(cell string) byte {
	if _, ok := readPlain(cell, '.'); ok {
		return numeral{digits: strings.TrimPrefix(cell, "-")}.decimalMark()
	}
	if n, ok := undress(cell); ok && !isWord(cell) {
		return n.decimalMark()
	}
	return noMark
}

// rowsWithMarks lets a sample find the few fractions in a table of whole numbers.
func (l *layout) rowsWithMarks() []row {
	comma := ","
	if l.dialect == commas {
		comma = `"` // only in quotes can a comma belong to a number
	}
	var rows []row
	for _, r := range l.rows {
		if strings.Contains(r.text, ".") || strings.Contains(r.text, comma) {
			rows = append(rows, r)
		}
	}
	return rows
}

// guessMark goes by custom when no number shows its mark: where commas are decimal, semicolons separate.
func (l *layout) guessMark(doubtful string) (byte, error) {
	const note = "No number shows whether its %s marks decimals or thousands. It was read as marking %s; the decimal option changes that."
	separator := cmp.Or(l.turned, l.dialect)
	switch {
	case !strings.Contains(doubtful, ","):
		if doubtful != "" && separator == semicolons {
			l.notes = append(l.notes, fmt.Sprintf(note, "point", "decimals"))
		}
		return '.', nil
	case separator == commas:
		l.notes = append(l.notes, fmt.Sprintf(note, "comma", "thousands"))
		return '.', nil
	case separator == semicolons:
		l.notes = append(l.notes, fmt.Sprintf(note, "comma", "decimals"))
		return ',', nil
	}
	at := slices.IndexFunc(l.rows, func(r row) bool { return strings.Contains(r.text, doubtful) })
	return noMark, fault.New(fault.Invalid, "The comma in %s on %s could mark decimals or thousands, and no other number settles it. "+
		"Set the decimal option to comma if it marks decimals, or to point if it marks thousands.", doubtful, l.place(l.rows[max(at, 0)]))
}
