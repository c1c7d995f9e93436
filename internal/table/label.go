package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/text/unicode/norm"

	"lowdim/internal/compute"
	"lowdim/internal/fault"
)

const (
	maxClasses = 1000
	// fewClasses are taken for classes whatever they look like; the alphabet fits.
	fewClasses = 30
	maxChoices = 50
)

var decimal = regexp.MustCompile(`\d+(\.\d+)?`)

var labelName = regexp.MustCompile(`^((.* )?(labels?|class|target)|class id|species|category|cluster|group|diagnosis)$`)

// LikelyLabel names the column that most probably holds the classes, or is empty.
// Values alone never make a numeric column the label: counts and ratings look just like class codes.
func (t *Table) LikelyLabel() string {
	if slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Name == t.GivenLabel && c.Role == Annotation }) {
		return t.GivenLabel
	}
	// Labels usually come after the measurements.
	likely := ""
	for _, c := range slices.Backward(t.Columns) {
		if c.Role == Ignored || c.Role == Feature && c.Text != nil { // only a user gives these roles
			continue
		}
		if isNamed(labelName, c.Name) && t.groupsRows(c, maxClasses) {
			return c.Name
		}
		if likely == "" && c.Text != nil && t.groupsRows(c, fewClasses) && 2*c.Text.filled() > t.Rows {
			likely = c.Name
		}
	}
	return likely
}

// LabelChoices names up to 50 columns that could be the label: the likely one, other annotations, then whole-number features.
func (t *Table) LabelChoices() []string {
	var choices []string
	likely := t.LikelyLabel()
	if likely != "" {
		choices = append(choices, likely)
	}
	offer := func(suits func(Column) bool) {
		for _, c := range t.Columns {
			if len(choices) < maxChoices && c.Name != likely && suits(c) {
				choices = append(choices, c.Name)
			}
		}
	}
	offer(func(c Column) bool { return (c.Role != Feature || c.Text != nil) && t.groupsRows(c, maxClasses) })
	offer(func(c Column) bool {
		// The first row spares most columns of a wide table a closer look.
		return c.Role == Feature && c.Text == nil && !isFraction(t.Numbers.At(0, c.Slot)) && t.groupsRows(c, fewClasses) && t.isWhole(c)
	})
	return choices
}

// groupsRows reports whether a column sorts the rows into at least two and at most limit classes.
func (t *Table) groupsRows(c Column, limit int) bool {
	text := t.asText(c, limit)
	return text != nil && len(text.Levels) >= 2 && text.hasRepeats() && !isContinuous(text)
}

// isContinuous reports whether there are many values, and fractions among them.
func isContinuous(text *Text) bool {
	return len(text.Levels) > fewClasses && slices.ContainsFunc(levelNumbers(text), isFraction)
}

// levelNumbers returns the levels as numbers, or nil if any is not one.
func levelNumbers(text *Text) []float64 {
	numbers := make([]float64, len(text.Levels))
	for i, level := range text.Levels {
		var err error
		if numbers[i], err = strconv.ParseFloat(level, 64); err != nil {
			return nil
		}
	}
	return numbers
}

// find returns the column of that name, forgiving letter case and punctuation where that leaves no doubt.
func (t *Table) find(name string) (Column, error) {
	name = clean(name)
	if j := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == name }); j >= 0 {
		return t.Columns[j], nil
	}
	var (
		near  []Column
		names []string
	)
	wanted := strings.Join(words(name), "")
	for _, c := range t.Columns {
		names = append(names, c.Name)
		if wanted != "" && strings.Join(words(c.Name), "") == wanted {
			near = append(near, c)
		}
	}
	if len(near) == 1 {
		return near[0], nil
	}
	return Column{}, fault.New(fault.Invalid, "There is no column named %s. The columns are %s.", quote(name), List(names))
}

func (t *Table) suggestLabel() string {
	if choices := t.LabelChoices(); len(choices) > 0 {
		return fmt.Sprintf("The label can be chosen from %s.", List(choices))
	}
	return "No column sorts the rows into classes, so go on without a label."
}

// labels turns a column into classes in natural order.
func (t *Table) labels(c Column) (*compute.Labels, error) {
	text := t.asText(c, maxClasses)
	switch {
	case text == nil:
		return nil, fault.New(fault.Invalid, "Column %s has too many different values to be the label, which can have at most %s classes. %s",
			quote(c.Name), count(maxClasses), t.suggestLabel())
	case len(text.Levels) == 0:
		return nil, fault.New(fault.Invalid, "Column %s is empty, so it cannot be the label. %s", quote(c.Name), t.suggestLabel())
	case isContinuous(text), len(text.Levels) > fewClasses && !text.hasRepeats():
		return nil, fault.New(fault.Invalid, "Column %s has %d different values in %s rows, so it is a continuous measurement or an identifier, not a set of classes. %s",
			quote(c.Name), len(text.Levels), count(t.Rows), t.suggestLabel())
	}
	labels := &compute.Labels{Column: c.Name, Codes: slices.Clone(text.Codes)}
	classOf := make([]int32, len(text.Levels))
	for class, level := range naturalOrder(text) {
		classOf[level] = int32(class)
		labels.Classes = append(labels.Classes, text.Levels[level])
	}
	for i, level := range text.Codes {
		if level != missing {
			labels.Codes[i] = classOf[level]
		}
	}
	return labels, nil
}

// naturalOrder returns the indexes of the levels as a person would sort them: -1 before 0, "dose 2" before "dose 10".
func naturalOrder(text *Text) []int {
	order, keys := make([]int, len(text.Levels)), make([]string, len(text.Levels))
	for i, level := range text.Levels {
		order[i], keys[i] = i, sortKey(level)
	}
	numbers := levelNumbers(text)
	slices.SortStableFunc(order, func(a, b int) int {
		if numbers != nil {
			return cmp.Compare(numbers[a], numbers[b])
		}
		return cmp.Or(strings.Compare(keys[a], keys[b]), strings.Compare(text.Levels[a], text.Levels[b]))
	})
	return order
}

// sortKey pads the numbers in a name to one length, and puts case and accents second to the letters.
// The numeric order of x/text/collate will not do: it puts "0 h" after "100 h".
func sortKey(name string) string {
	return decimal.ReplaceAllStringFunc(norm.NFD.String(strings.ToLower(name)), func(number string) string {
		whole, fraction, _ := strings.Cut(number, ".")
		return fmt.Sprintf("%020s.%s", whole, fraction)
	})
}

// describeLabels says which column is the label, and points out missing labels and likely typing slips.
func describeLabels(labels *compute.Labels) []string {
	notes := []string{fmt.Sprintf("Column %s is the label and was not used as a feature.", quote(labels.Column))}
	if n := len(labels.Codes) - (&Text{Codes: labels.Codes}).filled(); n > 0 {
		notes = append(notes, fmt.Sprintf("The label is missing in %s.", english.Plural(n, "row", "")))
	}
	spellings := map[string]string{}
	for _, class := range labels.Classes {
		key := strings.TrimRight(strings.ToLower(norm.NFKC.String(class)), ".")
		if twin, ok := spellings[key]; ok {
			return append(notes, fmt.Sprintf("The classes %s are spelled almost alike, and were kept apart.", List([]string{twin, class})))
		}
		spellings[key] = class
	}
	return notes
}
