package ingest

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// A cellKind is what a cell holds, seen from a numeric column.
type cellKind int

const (
	blank cellKind = iota // missing or infinite
	number
	percentage
	word
)

const decimalDigits = "0123456789"

// longestNumber spares long text a close look. It fits the largest float64 written out in full.
const longestNumber = 400

// missingNumbers is in lower case and without minus signs, so that the empty spelling also covers dashes.
var missingNumbers = []string{
	"", "?", ".", "na", "n/a", "n.a.", "<na>", "nan", "null", "none", "nil", "missing", `\n`,
	"inf", "+inf", "infinity", "+infinity", "∞",
	"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!",
}

// readCell returns a cell's value, which is NaN unless it is a number or a percentage.
// The decimal mark settles only those numbers, such as 1,234, that do not show their own.
func readCell(cell string, decimalMark byte) (float64, cellKind) {
	cell = strings.TrimSpace(cell)
	if v, ok := readPlain(cell, decimalMark); ok {
		return v, number
	}
	if len(cell) > longestNumber {
		return math.NaN(), word
	}
	if n, ok := undress(cell); ok {
		return n.value(decimalMark)
	}
	if slices.Contains(missingNumbers, strings.ToLower(strings.TrimLeft(cell, "-−–—"))) {
		return math.NaN(), blank
	}
	return math.NaN(), word
}

func isWord(cell string) bool {
	_, kind := readCell(cell, '.')
	return kind == word
}

// A numeral is a number as people write it, taken apart.
type numeral struct {
	digits   string // with their decimal and thousands marks
	exponent string // with its "e"
	negative bool
	percent  bool
}

// undress takes the sign, the currency and the percent sign off a cell, and reports whether digits are left.
func undress(cell string) (n numeral, ok bool) {
	s := trimCurrency(strings.Map(plainRune, width.Fold.String(cell)))
	for _, sign := range [...]struct{ before, after string }{{"-", ""}, {"(", ")"}, {"", "-"}, {"+", ""}} {
		rest, opens := strings.CutPrefix(s, sign.before)
		if rest, closes := strings.CutSuffix(rest, sign.after); opens && closes {
			s, n.negative = trimCurrency(rest), sign.before != "+"
			break
		}
	}
	s, n.percent = strings.CutSuffix(s, "%")
	n.digits = strings.TrimSpace(s)
	if e := strings.IndexAny(n.digits, "eE"); e >= 0 {
		n.digits, n.exponent = n.digits[:e], n.digits[e:]
	}
	return n, strings.Trim(n.digits, decimalDigits+".,' ") == "" && strings.ContainsAny(n.digits, decimalDigits) && !strings.HasSuffix(n.digits, ",")
}

// plainRune replaces typographic minus signs, apostrophes and spaces.
func plainRune(r rune) rune {
	switch {
	case r == '−' || r == '–':
		return '-'
	case r == '’':
		return '\''
	case r == 0 || r == '\u200b' || r == '\ufeff' || unicode.IsSpace(r):
		return ' '
	}
	return r
}

func trimCurrency(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return r == ' ' || unicode.Is(unicode.Sc, r) })
}

// The evidence that a numeral gives of its decimal mark is '.', ',' or one of these.
const (
	noMark     = 0
	eitherMark = '?'
)

// decimalMark returns what the numeral shows of its own decimal mark.
func (n numeral) decimalMark() byte {
	last := strings.LastIndexAny(n.digits, ".,")
	if last < 0 {
		return noMark
	}
	mark, before, after := n.digits[last], n.digits[:last], n.digits[last+1:]
	switch {
	case strings.IndexByte(before, mark) >= 0: // only a thousands mark repeats
		return '.' + ',' - mark
	case len(after) == 3 && isLeadingGroup(before) && n.exponent == "":
		return eitherMark
	}
	return mark
}

func (n numeral) value(decimalMark byte) (float64, cellKind) {
	if own := n.decimalMark(); own == '.' || own == ',' {
		decimalMark = own
	}
	whole, fraction, _ := strings.Cut(n.digits, string(rune(decimalMark)))
	whole, grouped := ungroup(whole)
	kind, exponent := number, n.exponent
	if n.percent {
		kind, exponent = percentage, exponent+"e-2"
	}
	v, err := strconv.ParseFloat(whole+"."+fraction+exponent, 64)
	switch {
	case !grouped || err != nil && !math.IsInf(v, 0):
		return math.NaN(), word
	case err != nil:
		return math.NaN(), blank
	case n.negative:
		return -v, kind
	}
	return v, kind
}

// ungroup removes thousands marks, and reports whether they stood where such marks do. Dates and versions fail here.
func ungroup(whole string) (string, bool) {
	first := strings.IndexAny(whole, ".,' ")
	if first < 0 {
		return whole, true
	}
	mark := whole[first : first+1]
	groups := strings.Split(whole, mark)
	for i, group := range groups[1:] {
		isLakh := len(group) == 2 && mark == "," && i+2 < len(groups) // 12,34,567
		if len(group) != 3 && !isLakh {
			return "", false
		}
	}
	return strings.Join(groups, ""), isLeadingGroup(groups[0])
}

func isLeadingGroup(s string) bool {
	return 1 <= len(s) && len(s) <= 3 && s[0] != '0' && isDigits(s)
}

func isDigits(s string) bool { return strings.Trim(s, decimalDigits) == "" }
