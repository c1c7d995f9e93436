package ingest

import (
	"regexp"
	"slices"
	"strings"
)

// The separator is judged on sniffRows rows, or on fewer, down to fewestSampled, when they pass sniffBytes.
const (
	sniffRows  = 200
	sniffBytes = 32 << 10
)

// separatorLine is how a file tells Excel its separator.
var separatorLine = regexp.MustCompile(`(?i)^"?sep=([,;|\t])"?[,;\t ]*$`)

// chooseDialect returns the dialect that the separator option names, or else the one that suits text.
func chooseDialect(text, separator string) dialect {
	if separator == "" {
		return sniff(text)
	}
	d := namedDialects[slices.Index(Separators, separator)]
	if d == spaces {
		if wide := wideSpaces.fit(text); wide.agreement > 0 && !spaces.fit(text).repairs(wide) {
			return wideSpaces
		}
	}
	return d
}

// sniff finds the dialect of text.
func sniff(text string) dialect {
	first, _, _ := strings.Cut(text, "\n")
	if match := separatorLine.FindStringSubmatch(first); match != nil {
		return dialect(match[1])
	}
	best := fit{dialect: oneColumn}
	// Ties go to the earlier, which is the less likely to occur inside a cell.
	for _, d := range []dialect{tabs, semicolons, pipes, commas} {
		if f := d.fit(text); f.score() > best.score() {
			best = f
		}
	}
	for _, d := range []dialect{wideSpaces, spaces} {
		if f := d.fit(text); f.repairs(best) {
			best = f
		}
	}
	return best.dialect
}

// A fit measures how well a dialect splits a text.
type fit struct {
	dialect   dialect
	agreement float64 // the share of rows that have the commonest width
	numbers   float64 // numbers in such a row, on average
	unsplit   bool    // its last row has a cell that holds several numbers
}

// score leaves something for a table with no numbers, which must still be split.
func (f fit) score() float64 { return f.agreement * f.agreement * (0.1 + f.numbers) }

// repairs reports whether f mends a fault of the other fit. Finding more numbers is not enough
// for spaces, since they would find one in "Store 12" and two in "31 Jan 2024".
func (f fit) repairs(other fit) bool {
	return f.numbers >= other.numbers && (f.agreement > other.agreement || f.agreement == other.agreement && other.unsplit)
}

func (d dialect) fit(text string) fit {
	head := d.head(text)
	// Titles can outnumber the rows of a short table, so the width comes from the lower half.
	width := head[len(head)/2:].commonWidth()
	if width < 2 {
		return fit{dialect: d}
	}
	var agreeing, numbers int
	var last []string
	for _, cells := range head {
		if len(cells) == width {
			last = cells[:min(width, sampleCells)]
			n, _ := tally(last)
			agreeing, numbers = agreeing+1, numbers+n
		}
	}
	return fit{
		dialect:   d,
		agreement: float64(agreeing) / float64(len(head)),
		numbers:   float64(numbers) / float64(agreeing),
		unsplit:   slices.ContainsFunc(last, holdsSeveralNumbers),
	}
}

// head splits the first rows of text.
func (d dialect) head(text string) sample {
	var head sample
	size := 0
	for r := range d.rows(text) {
		if r.isBlank() || r.isComment() {
			continue
		}
		head = append(head, d.split(nil, r.text))
		if size += len(r.text); len(head) == sniffRows || size > sniffBytes && len(head) >= fewestSampled {
			break
		}
	}
	return head
}

func holdsSeveralNumbers(cell string) bool {
	numbers, words := tally(spaces.split(nil, cell))
	return isWord(cell) && numbers >= 2 && numbers > 2*words
}
