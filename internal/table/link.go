package table

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"lowdim/internal/fault"
)

// mostTried bounds the columns of either table that are compared by their values.
const mostTried = 8

var fileExtension = regexp.MustCompile(`(?i)\.(png|jpe?g|txt)$`)

// A link pairs the rows of the data with those of a second table, through a column of ids in each.
type link struct {
	ours, theirs Column
	source       []int32 // for each row of the data, its row in the second table, or missing
	matched      int     // rows of the data that have one
	used         int     // rows of the second table that are one
	repeated     string  // an id that stands on several rows of the second table
}

// findLink returns the best pair of id columns, or nil if the tables have none in common.
func (t *Table) findLink(labels *Table) (*link, error) {
	if len(labels.Columns) < 2 {
		return nil, nil
	}
	var best *link
	for _, l := range t.candidateLinks(labels) {
		if best == nil || slices.Compare(t.rank(l), t.rank(best)) > 0 {
			best = l
		}
	}
	switch {
	case best == nil:
		return nil, nil
	case best.matched == 0:
		return nil, fault.New(fault.Invalid, "No value of column %s is in both the data and the labels file. "+
			"Spell the ids alike in both; or, to join the rows by position, take that column out of the labels file.", quote(best.ours.Name))
	case best.repeated != "":
		return nil, fault.New(fault.Invalid, "The id %s is on more than one row of column %s, so it is not clear which label it has. Keep one row for each id.",
			quote(best.repeated), quote(best.theirs.Name))
	}
	return best, nil
}

// rank puts last a mere count of the rows, since two tables that were sorted apart are still numbered alike.
func (t *Table) rank(l *link) []int {
	one := map[bool]int{true: 1}
	isCount := l.ours.Text == nil && t.countsRows(l.ours)
	return []int{one[!isCount], one[l.matched > 0], one[l.repeated == ""], l.used}
}

// candidateLinks returns the pairs of columns that are the same id by their name or by their values.
func (t *Table) candidateLinks(labels *Table) []*link {
	var links []*link
	for _, theirs := range labels.Columns[:min(len(labels.Columns), mostTried*mostTried)] {
		for j, ours := range t.Columns {
			// Names that were made up for want of one are no evidence.
			if ours.Name != PositionalName(j) && strings.EqualFold(ours.Name, theirs.Name) && (ours.Role == Identifier || ours.Text != nil && ours.Text.isUnique()) {
				links = append(links, t.match(ours, labels, theirs))
			}
		}
	}
	for _, ours := range t.identifiers() {
		for _, theirs := range labels.Columns[:min(len(labels.Columns), mostTried)] {
			if ours.Text == nil && theirs.Role != Identifier {
				continue
			}
			// Numbers overlap by chance: counting from 0 and from 1 gives nearly the same ids to different rows.
			l := t.match(ours, labels, theirs)
			if ours.Text != nil && 2*l.used > min(len(ours.Text.Levels), labels.Rows) ||
				ours.Text == nil && l.matched == t.Rows && (l.used == labels.Rows || !t.countsRows(ours)) {
				links = append(links, l)
			}
		}
	}
	return links
}

func (t *Table) identifiers() []Column {
	var ids []Column
	for _, c := range t.Columns {
		if c.Role == Identifier && len(ids) < mostTried {
			ids = append(ids, c)
		}
	}
	return ids
}

func (t *Table) match(ours Column, labels *Table, theirs Column) *link {
	l := &link{ours: ours, theirs: theirs, source: make([]int32, t.Rows)}
	ourIDs, theirIDs := t.asText(ours, t.Rows), labels.asText(theirs, labels.Rows)
	rowOf, isRepeated := make(map[string]int32, labels.Rows), map[string]bool{}
	inStep := t.Rows == labels.Rows // the same ids in the same order need not be unique
	for i := range labels.Rows {
		id := theirIDs.at(i)
		if number, err := strconv.ParseFloat(id, 64); ours.Text == nil && err == nil {
			id = spellNumber(number) // 7.0 is 7
		}
		if _, seen := rowOf[id]; seen {
			isRepeated[id] = true
		}
		rowOf[id], inStep = int32(i), inStep && id == ourIDs.at(i)
	}
	isUsed := make([]bool, labels.Rows)
	for i := range l.source {
		id := ourIDs.at(i)
		row, found := rowOf[id]
		if !found { // a list of pictures or documents often leaves off their extension
			id = fileExtension.ReplaceAllString(id, "")
			row, found = rowOf[id]
		}
		switch {
		case inStep:
			row = int32(i)
		case !found || id == "":
			l.source[i] = missing
			continue
		case isRepeated[id]:
			l.repeated = id
		}
		if !isUsed[row] {
			l.used++
		}
		l.source[i], l.matched, isUsed[row] = row, l.matched+1, true
	}
	return l
}

func (l *link) describe(labelRows int) []string {
	notes := []string{fmt.Sprintf("The labels file was joined by the ids in column %s.", quote(l.ours.Name))}
	if n := len(l.source) - l.matched; n > 0 {
		notes = append(notes, fmt.Sprintf("The labels file has nothing for %s of the data, left unlabelled.", english.Plural(n, "row", "")))
	}
	if n := labelRows - l.used; n > 0 {
		notes = append(notes, fmt.Sprintf("The data has nothing for %s of the labels file, which went unused.", english.Plural(n, "row", "")))
	}
	if l.used < l.matched {
		notes = append(notes, "Some ids stand on several rows of the data, which all got the same labels.")
	}
	return notes
}
