package ingest

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
)

const (
	// mostSummaries rows of totals, means and the like may follow the data.
	mostSummaries = 8
	// sumTolerance allows for cells that were saved rounded.
	sumTolerance = 0.005
	// With no caption, it takes fewestSums columns of fewestTerms non-zero terms each to rule out chance.
	fewestSums  = 2
	fewestTerms = 4
)

var (
	totalCaption = regexp.MustCompile(`(?i)^((grand |column )?(totals?|sums?)( .*)?|all|totale|totaal|summe|gesamt|suma|somme|итого|合计|合計):?$`)
	meanCaption  = regexp.MustCompile(`(?i)^(mean|average|avg):?$`)
	otherCaption = regexp.MustCompile(`(?i)^(median|min|max|minimum|maximum|sd|std|stdev|count|n):?$`)
)

// dropSummary removes totals and other statistics from the end of the rows, and reports whether there were any.
// A caption is never enough, since "Total" and "Max" are also names: the arithmetic must hold.
func (l *layout) dropSummary(s *scan) bool {
	if s.numbers == nil {
		return false
	}
	last := len(l.rows) - 1
	first := last + 1
	for first > max(2, last-mostSummaries) && l.hasCaption(first-1, totalCaption, meanCaption, otherCaption) {
		first--
	}
	for first <= last && !s.beginsSummary(first) {
		first++
	}
	if first > last {
		if first = last; !s.isBareTotal(last) {
			return false
		}
	}
	l.notes = append(l.notes, fmt.Sprintf("The totals or averages on %s are not data and were left out.", l.places(l.rows[first:])))
	l.rows = l.rows[:first]
	return true
}

func (l *layout) hasCaption(i int, captions ...*regexp.Regexp) bool {
	return slices.ContainsFunc(l.cells(l.rows[i]), func(cell string) bool {
		return isWord(cell) && slices.ContainsFunc(captions, func(caption *regexp.Regexp) bool { return caption.MatchString(strings.TrimSpace(cell)) })
	})
}

// beginsSummary reports whether a row from first on is captioned as the total or the mean of those before first,
// and is so in enough of its cells. The others may be averages or rates.
func (s *scan) beginsSummary(first int) bool {
	for i := first; i < len(s.rows); i++ {
		isMean := s.hasCaption(i, meanCaption)
		if !isMean && !s.hasCaption(i, totalCaption) {
			continue
		}
		holds, filled := 0, 0
		for slot, v := range s.numbers.RawRowView(i) {
			sum := s.sumAbove(first, slot)
			if math.IsNaN(v) || sum.terms == 0 {
				continue
			}
			if filled++; isMean && isClose(v, sum.total/float64(sum.cells)) || !isMean && isClose(v, sum.total) {
				holds++
			}
		}
		// A mean is close to many ordinary values, so it must hold throughout.
		if holds > 0 && (holds == filled || !isMean && 3*holds >= filled) {
			return true
		}
	}
	return false
}

// isBareTotal reports whether every number in a row is the sum of those above it.
func (s *scan) isBareTotal(i int) bool {
	sums := 0
	for slot, v := range s.numbers.RawRowView(i) {
		if math.IsNaN(v) {
			continue
		}
		sum := s.sumAbove(i, slot)
		if !isClose(v, sum.total) {
			return false
		}
		if sum.terms >= fewestTerms && v != 0 {
			sums++
		}
	}
	return sums >= fewestSums
}

type columnSum struct {
	total float64
	cells int // not missing
	terms int // nor zero
}

func (s *scan) sumAbove(end, slot int) columnSum {
	var sum columnSum
	for i := range end {
		if v := s.numbers.At(i, slot); !math.IsNaN(v) {
			sum.total += v
			sum.cells++
			if v != 0 {
				sum.terms++
			}
		}
	}
	return sum
}

func isClose(v, exact float64) bool { return math.Abs(v-exact) <= sumTolerance*math.Abs(v) }
