package ingest

import (
	"cmp"
	"regexp"
	"strings"
)

// fewestQuantities different values make a measurement. Fewer, as in "24h" and "48h", more likely name groups.
const fewestQuantities = 8

// quantity matches "5.1 V" and "12kg", but not a code such as "12T".
var quantity = regexp.MustCompile(`^[^\pL]*\d(?:\pZ+(\pL[\pL/²³]{0,7})|\pZ*([\p{Ll}°℃][\pL/²³]{0,7}))$`)

// commonUnit returns the unit, such as "cm" or "kr", that follows the number in each of the words among cells, or "".
func commonUnit(cells []string) string {
	var (
		unit       string
		quantities []string
	)
	for _, cell := range cells {
		if !isWord(cell) {
			continue
		}
		match := quantity.FindStringSubmatch(cell)
		if match == nil {
			return ""
		}
		if unit = cmp.Or(unit, match[1], match[2]); isWord(withoutUnit(cell, unit)) {
			return ""
		}
		quantities = append(quantities, cell)
	}
	if distinct(quantities) < fewestQuantities {
		return ""
	}
	return unit
}

func withoutUnit(cell, unit string) string {
	return strings.TrimSuffix(strings.TrimSpace(cell), unit)
}
