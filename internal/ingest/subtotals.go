package ingest

import (
	"regexp"
	"slices"
	"strings"
)

var subtotalCaption = regexp.MustCompile(`(?i)^(.* )?(sub-?|zwischen)?(totals?|summe)\b`)

// dropSubtotals removes a total above the data and the totals of groups within it, and reports whether there were any.
func (l *layout) dropSubtotals(s *scan) bool {
	if s.numbers == nil {
		return false
	}
	var totals []int
	if s.beginsWithTotal() {
		totals = append(totals, 0)
	}
	// Between two of these lies a group.
	bounds := slices.Concat([]int{-1}, s.captionedRows(), []int{len(s.rows)})
	for k := 1; k+1 < len(bounds); k++ {
		if i := bounds[k]; s.isTotalOf(i, span{bounds[k-1] + 1, i}) || s.isTotalOf(i, span{i + 1, bounds[k+1]}) {
			totals = append(totals, i)
		}
	}
	return l.dropTotals(slices.Compact(totals))
}

// beginsWithTotal reports whether the first row is the sum of the others.
func (s *scan) beginsWithTotal() bool {
	rest := span{1, len(s.rows)}
	return rest.to > 2 && (s.isBareTotal(0, rest) || s.hasCaption(s.rows[0], totalCaption) && s.isTotalOf(0, rest))
}

// isTotalOf asks more of a group than of the whole table, since the sums of few rows are met by chance.
func (s *scan) isTotalOf(i int, group span) bool {
	share := s.shareMatching(i, group, columnSum.total)
	return group.to-group.from > 1 && share > 0.5 || share == 1 && s.numbers.RawMatrix().Cols > 2
}

// captionedRows returns the rows that call themselves a total, unless there are so many that the word is a class.
func (s *scan) captionedRows() []int {
	var rows []int
	for _, column := range s.texts {
		for i, cell := range column {
			if mayBeCaption(cell) && subtotalCaption.MatchString(strings.TrimSpace(cell)) {
				rows = append(rows, i)
			}
		}
	}
	slices.Sort(rows)
	if rows = slices.Compact(rows); 2*len(rows) > len(s.rows) {
		return nil
	}
	return rows
}

// mayBeCaption spares nearly every cell the regular expression.
func mayBeCaption(cell string) bool {
	const longestCaption = 60
	return len(cell) <= longestCaption && (strings.Contains(cell, "otal") || strings.Contains(cell, "OTAL") || strings.Contains(cell, "umme"))
}

// dropTotals sets aside the rows at the given rising indexes, and reports whether there were any.
func (l *layout) dropTotals(indexes []int) bool {
	if len(indexes) == 0 {
		return false
	}
	kept := make([]row, 0, len(l.rows))
	for i, r := range l.rows {
		if _, isTotal := slices.BinarySearch(indexes, i); isTotal {
			l.totals = append(l.totals, r)
		} else {
			kept = append(kept, r)
		}
	}
	l.rows = kept
	return true
}
