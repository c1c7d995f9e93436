package ingest

import (
	"math"
	"math/bits"
)

// mostPlaces is the largest n for which 5ⁿ fits in 64 bits.
const mostPlaces = 27

var powersOfFive = func() (powers [mostPlaces + 1]uint64) {
	powers[0] = 1
	for n := 1; n < len(powers); n++ {
		powers[n] = 5 * powers[n-1]
	}
	return powers
}()

// readPlain reads the numbers that programs usually write, such as -12.5 and 1.25e-03, and declines the rest.
// Its results equal those of strconv.ParseFloat, where reading a file would otherwise spend most of its time.
func readPlain(s string, decimalMark byte) (v float64, ok bool) {
	negative := len(s) > 0 && s[0] == '-'
	if negative {
		s = s[1:]
	}
	digits, end := appendDigits(0, s, 0)
	seen, places := end, 0
	if end < len(s) && s[end] == decimalMark {
		digits, end = appendDigits(digits, s, end+1)
		places = end - seen - 1
	}
	if seen+places == 0 {
		return 0, false
	}
	if end < len(s) {
		exponent, ok := readExponent(s[end:])
		if !ok {
			return 0, false
		}
		places -= exponent
	}
	if places < 0 || places > mostPlaces {
		return 0, false
	}
	if v = shiftPoint(digits, places); negative {
		v = -v
	}
	return v, true
}

// appendDigits appends to n the digits of s from an offset on, for as long as they fit, and returns where it stopped.
func appendDigits(n uint64, s string, at int) (uint64, int) {
	for at+8 <= len(s) && n < 1e11 {
		eight, ok := eightDigits(s[at : at+8])
		if !ok {
			break
		}
		n, at = n*1e8+eight, at+8
	}
	for ; at < len(s) && s[at]-'0' <= 9 && n < 1e18; at++ {
		n = n*10 + uint64(s[at]-'0')
	}
	return n, at
}

// eightDigits reads eight digits in one word, by joining neighbours into pairs, fours and then the whole.
func eightDigits(s string) (n uint64, ok bool) {
	const eachByte = 0x0101010101010101
	_ = s[7]
	n = uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
	n ^= '0' * eachByte
	ok = (n|(n+6*eachByte))&(0xf0*eachByte) == 0
	n = (n*10 + n>>8) & 0x00ff00ff00ff00ff
	n = (n*100 + n>>16) & 0x0000ffff0000ffff
	return (n*10000 + n>>32) & 0xffffffff, ok
}

// readExponent reads exactly the form that printf writes: e-03, E+12.
func readExponent(s string) (exponent int, ok bool) {
	if len(s) != 4 || s[0] != 'e' && s[0] != 'E' || s[2]-'0' > 9 || s[3]-'0' > 9 {
		return 0, false
	}
	exponent = int(s[2]-'0')*10 + int(s[3]-'0')
	if s[1] == '-' {
		return -exponent, true
	}
	return exponent, s[1] == '+'
}

// shiftPoint returns digits / 10^places, correctly rounded.
//
// As 10ⁿ is 5ⁿ·2ⁿ, it takes one integer division and a change of exponent. The quotient has at least 62 bits,
// and its lowest is set if anything remains, so converting it rounds as the exact value would.
func shiftPoint(digits uint64, places int) float64 {
	if digits == 0 || places == 0 {
		return float64(digits)
	}
	divisor := powersOfFive[places]
	up, down := bits.LeadingZeros64(digits), bits.LeadingZeros64(divisor)
	digits <<= up
	quotient, remainder := bits.Div64(digits>>2, digits<<62, divisor<<down)
	const bias, fractionBits = 1023, 52
	scale := math.Float64frombits(uint64(bias+down-up-62-places) << fractionBits)
	return float64(int64(quotient|min(remainder, 1))) * scale
}
