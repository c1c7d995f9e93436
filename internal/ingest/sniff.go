package ingest

import (
	"regexp"
	"strings"
)

const (
	// The separator is judged on this many rows, or on fewer, down to fewestSampled, when they pass sniffBytes.
	sniffRows  = 200
	sniffBytes = 64 << 10
	// spaceHandicap allows for spaces being in ordinary text too: they split "Store 12" into a word and a number.
	spaceHandicap = 0.75
)

// separatorLine is how a file tells Excel its separator.
var separatorLine = regexp.MustCompile(`(?i)^"?sep=([,;|\t])"?[,;\t ]*$`)

// sniff finds the dialect of text.
func sniff(text string) dialect {
	first, _, _ := strings.Cut(text, "\n")
	if match := separatorLine.FindStringSubmatch(first); match != nil {
		return dialect(match[1])
	}
	// Ties go to the earlier, which is the less likely to occur inside a cell.
	marked, markedFit := bestOf(text, tabs, semicolons, pipes, commas)
	aligned, alignedFit := bestOf(text, wideSpaces, spaces)
	tidier := alignedFit.agreement > markedFit.agreement && alignedFit.numbers >= markedFit.numbers && alignedFit.numbers > 0
	if tidier && marked == tabs || spaceHandicap*alignedFit.score() > markedFit.score() {
		return aligned
	}
	return marked
}

func bestOf(text string, candidates ...dialect) (dialect, fit) {
	best, bestFit := oneColumn, fit{}
	for _, d := range candidates {
		if f := d.fit(text); f.score() > bestFit.score() {
			best, bestFit = d, f
		}
	}
	return best, bestFit
}

// fit measures how well a dialect splits a text.
type fit struct {
	agreement float64 // the share of rows that have the commonest width
	numbers   float64 // the share of cells that are not words
}

// score leaves something for a table with no numbers, which must still be split.
func (f fit) score() float64 { return f.agreement * f.agreement * (0.1 + f.numbers) }

func (d dialect) fit(text string) fit {
	var (
		sample sample
		size   int
	)
	for r := range d.rows(text) {
		if r.isBlank() || r.isComment() {
			continue
		}
		sample = append(sample, d.split(nil, r.text))
		if size += len(r.text); len(sample) == sniffRows || size > sniffBytes && len(sample) >= fewestSampled {
			break
		}
	}
	// Titles can outnumber the rows of a short table, so the width comes from the lower half.
	width := sample[len(sample)/2:].commonWidth()
	if width < 2 {
		return fit{}
	}
	var agreeing, numbers, cells float64
	for _, row := range sample {
		if len(row) != width {
			continue
		}
		agreeing++
		for _, cell := range row[:min(width, sampleCells/fewestSampled)] {
			if cells++; !isWord(cell) {
				numbers++
			}
		}
	}
	return fit{agreement: agreeing / float64(len(sample)), numbers: numbers / cells}
}
