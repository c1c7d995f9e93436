package table

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// A sentence stays readable with this many names, each of this many characters.
const (
	mostListed  = 8
	longestName = 40
)

// PositionalName names the column at an index when its file does not: V1, V2… as in R.
func PositionalName(index int) string { return "V" + strconv.Itoa(index+1) }

// completeNames names the unnamed columns by position, and numbers the repeats of a name.
func (t *Table) completeNames() {
	taken := make(map[string]bool, len(t.Columns))
	for j := range t.Columns {
		if t.Columns[j].Name == "" {
			t.Columns[j].Name = PositionalName(j)
		}
		taken[t.Columns[j].Name] = true
	}
	if len(taken) == len(t.Columns) {
		return
	}
	var renamed []string
	uses := make(map[string]int, len(taken))
	for j := range t.Columns {
		c := &t.Columns[j]
		name := c.Name
		if uses[name]++; uses[name] == 1 {
			continue
		}
		for n := uses[name]; taken[c.Name]; n++ {
			c.Name, uses[name] = fmt.Sprintf("%s (%d)", name, n), n
		}
		taken[c.Name] = true
		renamed = append(renamed, c.Name)
	}
	t.Notes = append(t.Notes, fmt.Sprintf("Repeated column names were numbered: %s.", List(renamed)))
}

// words splits a name such as "PassengerId" or "sample_no." into lower-case words.
func words(name string) []string {
	var spaced strings.Builder
	afterLower := false
	for _, r := range name {
		if afterLower && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		afterLower = unicode.IsLower(r)
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.Fields(spaced.String())
}

// List quotes names for a sentence, and counts those that would make it too long.
func List(names []string) string {
	var items []string
	for _, name := range names[:min(len(names), mostListed)] {
		items = append(items, quote(name))
	}
	if more := len(names) - len(items); more > 0 {
		items = append(items, count(more)+" more")
	}
	return english.WordSeries(items, "and")
}

func quote(name string) string {
	if letters := []rune(name); len(letters) > longestName {
		name = string(letters[:longestName]) + "…"
	}
	return "“" + name + "”"
}

func count(n int) string { return humanize.Comma(int64(n)) }
