package compute

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"lowdim/internal/fault"
)

// Param describes one setting of a method: a choice if it has Choices, and otherwise a number.
type Param struct {
	// Name is the key in a spec.
	Name string
	// Title labels the field in a form.
	Title string
	// Help says what the setting does.
	Help string
	// Default is a float64 or a string. It is nil when the method works the value out from the data.
	Default any
	Choices []string
	// Min and Max bound a number, inclusively.
	Min, Max float64
	// Positive excludes a Min of zero.
	Positive bool
	// Whole admits integers only.
	Whole bool
}

// Dimensions is the parameter k, which every method has.
func Dimensions(least, most float64) Param {
	return Param{
		Name: "k", Title: "Dimensions", Help: "How many coordinates each row gets.",
		Default: 2.0, Min: least, Max: most, Whole: true,
	}
}

// Parse turns the text of a value into a float64 or a string.
func (p Param) Parse(text string) (any, error) {
	if p.Choices != nil {
		if choice := strings.ToLower(text); slices.Contains(p.Choices, choice) {
			return choice, nil
		}
	} else if number, err := strconv.ParseFloat(text, 64); err == nil && p.admits(number) {
		return number, nil
	}
	return nil, fault.New(fault.Invalid, "%s must be %s, not %q.", p.Name, p.Range(), text)
}

func (p Param) admits(number float64) bool {
	return p.Min <= number && number <= p.Max &&
		(!p.Positive || number > 0) &&
		(!p.Whole || number == math.Trunc(number))
}

// Fixed reports whether the parameter has only one possible value.
func (p Param) Fixed() bool { return p.Choices == nil && p.Min == p.Max }

// Range says in words which values are allowed.
func (p Param) Range() string {
	switch {
	case p.Choices != nil:
		return "one of " + strings.Join(p.Choices, ", ")
	case p.Fixed():
		return FormatValue(p.Min)
	case p.Whole:
		return fmt.Sprintf("a whole number from %.0f to %.0f", p.Min, p.Max)
	case p.Positive && p.Max == math.MaxFloat64:
		return "a number above 0"
	case p.Positive:
		return fmt.Sprintf("a number above 0, up to %g", p.Max)
	default:
		return fmt.Sprintf("a number from %.15g to %.15g", p.Min, p.Max)
	}
}

// Resolve fits a numeric parameter to a table that allows no more than most, for the reason given.
// The default adapts, with a note in r. Any other value was asked for on purpose, so it is refused.
func (p Param) Resolve(r *Result, most float64, reason string) (float64, error) {
	value := r.Params.Float(p.Name)
	if value <= most {
		return value, nil
	}
	if p.Default != value {
		return 0, fault.New(fault.Invalid, "%s=%s is too large: %s. Use %s or less.",
			p.Name, FormatValue(value), reason, FormatValue(most))
	}
	r.Params[p.Name] = most
	r.Notef("%s was lowered from %s to %s: %s.", p.Name, FormatValue(value), FormatValue(most), reason)
	return most, nil
}

// Params holds values by name. Each is a float64 or a string, so they survive JSON unchanged.
type Params map[string]any

// Has reports whether the parameter has a value.
func (p Params) Has(name string) bool { return p[name] != nil }

// Float returns a numeric parameter, or 0 if it has no value.
func (p Params) Float(name string) float64 {
	value, _ := p[name].(float64)
	return value
}

// Int returns a whole parameter, or 0 if it has no value.
func (p Params) Int(name string) int { return int(p.Float(name)) }

// Text returns any parameter as a spec writes it, or "" if it has no value.
func (p Params) Text(name string) string { return FormatValue(p[name]) }

// FormatValue writes a parameter's value so that Parse reads it back exactly.
func FormatValue(value any) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}
