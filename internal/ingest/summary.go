package ingest

import (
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
	for first > max(2, last-mostSummaries) && l.hasCaption(l.rows[first-1], totalCaption, meanCaption, otherCaption) {
		first--
	}
	for first <= last && !s.beginsSummary(first) {
		first++
	}
	if first > last {
		if first = last; !s.isBareTotal(last, span{0, last}) {
			return false
		}
	}
	l.totals, l.rows = append(l.totals, l.rows[first:]...), l.rows[:first]
	return true
}

func (l *layout) hasCaption(r row, captions ...*regexp.Regexp) bool {
	return slices.ContainsFunc(l.cells(r), func(cell string) bool {
		return isWord(cell) && slices.ContainsFunc(captions, func(caption *regexp.Regexp) bool { return caption.MatchString(strings.TrimSpace(cell)) })
	})
}

// beginsSummary reports whether a row from first on is captioned as the total or the mean of those before first, and is so.
func (s *scan) beginsSummary(first int) bool {
	for i := first; i < len(s.rows); i++ {
		// Some cells of a total row may be averages or rates.
		if s.hasCaption(s.rows[i], totalCaption) && s.shareMatching(i, span{0, first}, columnSum.total) >= 1.0/3 {
			return true
		}
		// A mean is close to many ordinary values, so it must hold throughout, and "average" must not be a class.
		if s.hasCaption(s.rows[i], meanCaption) && s.shareMatching(i, span{0, first}, columnSum.mean) == 1 &&
			!slices.ContainsFunc(s.rows, func(r row) bool { return r.line != s.rows[i].line && s.hasCaption(r, meanCaption) }) {
			return true
		}
	}
	return false
}

// shareMatching returns the share of the numbers in row i that are a statistic of other rows.
func (s *scan) shareMatching(i int, of span, statistic func(columnSum) float64) float64 {
	matching, filled := 0, 0
	for slot, v := range s.numbers.RawRowView(i) {
		if sum := s.sum(of, slot); !math.IsNaN(v) && sum.terms > 0 {
			if filled++; isClose(v, statistic(sum)) {
				matching++
			}
		}
	}
	return float64(matching) / float64(max(1, filled))
}

// isBareTotal reports whether every number in a row is the sum of those in other rows.
func (s *scan) isBareTotal(i int, of span) bool {
	sums := 0
	for slot, v := range s.numbers.RawRowView(i) {
		if math.IsNaN(v) {
			continue
		}
		sum := s.sum(of, slot)
		if !isClose(v, sum.total()) {
			return false
		}
		// In a series that doubles, every value is close to the sum of the smaller ones.
		if sum.terms >= fewestTerms && v != 0 && !isClose(v, 2*s.numbers.At(min(max(i, of.from), of.to-1), slot)) {
			sums++
		}
	}
	return sums >= fewestSums
}

// A span is the rows from one index up to another.
type span struct{ from, to int }

type columnSum struct {
	sum   float64
	cells int // not missing
	terms int // nor zero
}

func (c columnSum) total() float64 { return c.sum }
func (c columnSum) mean() float64  { return c.sum / float64(c.cells) }

func (s *scan) sum(of span, slot int) columnSum {
	var c columnSum
	for i := of.from; i < of.to; i++ {
		if v := s.numbers.At(i, slot); !math.IsNaN(v) {
			c.sum += v
			c.cells++
			if v != 0 {
				c.terms++
			}
		}
	}
	return c
}

func isClose(v, exact float64) bool { return math.Abs(v-exact) <= sumTolerance*math.Abs(v) }
