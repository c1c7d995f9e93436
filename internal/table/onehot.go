package table

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
)

const (
	// mostLevels values of a text column get a column each, if they fill a share of rareShare of the rows.
	mostLevels = 20
	rareShare  = 0.01
)

// oneHot turns a text column into columns of zeros and ones.
type oneHot struct {
	names []string
	// places holds the column of each row's 1.
	places []int
	pooled bool
}

// encode gives a column to each common value, one to all the rare ones together, and one to the missing cells.
func encode(c Column) oneHot {
	counts := c.Text.counts()
	common := slices.DeleteFunc(byFrequency(counts), func(level int) bool { return !c.Text.isCommon(counts[level]) })
	common = common[:min(len(common), mostLevels)]

	var h oneHot
	places := map[int32]int{}
	add := func(code int32, value string) {
		places[code], h.names = len(h.names), append(h.names, fmt.Sprintf("%s = %s", c.Name, value))
	}
	for _, level := range common {
		add(int32(level), c.Text.Levels[level])
	}
	const other = missing - 1
	if h.pooled = len(common) < len(counts); h.pooled {
		add(other, "(other)")
	}
	if slices.Contains(c.Text.Codes, missing) {
		add(missing, "(missing)")
	}
	h.places = make([]int, len(c.Text.Codes))
	for i, code := range c.Text.Codes {
		place, own := places[code]
		if !own {
			place = places[other]
		}
		h.places[i] = place
	}
	return h
}

func (t *Text) isCommon(rows int) bool {
	return rows >= 2 && float64(rows) >= rareShare*float64(len(t.Codes))
}

// counts returns the number of rows with each value.
func (t *Text) counts() []int {
	counts := make([]int, len(t.Levels))
	for _, code := range t.Codes {
		if code != missing {
			counts[code]++
		}
	}
	return counts
}

// byFrequency returns the indexes of the counts, largest first.
func byFrequency(counts []int) []int {
	order := compute.All(len(counts))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	return order
}

// MostFeatures bounds the number of features that Select gives.
func (t *Table) MostFeatures() int {
	most := 0
	for _, c := range t.Columns {
		switch {
		case c.Role != Feature:
		case c.Text == nil:
			most++
		default:
			most += min(len(c.Text.Levels), mostLevels+1) + 1
		}
	}
	return most
}

// addOneHot gives data a matrix of the numeric features followed by the encoded text.
func (t *Table) addOneHot(data *compute.Data, numeric, text []Column) {
	var (
		encoded       []oneHot
		names, pooled []string
	)
	for _, c := range text {
		h := encode(c)
		encoded, names, data.Features = append(encoded, h), append(names, c.Name), append(data.Features, h.names...)
		if h.pooled {
			pooled = append(pooled, c.Name)
		}
	}
	data.Notes = append(data.Notes, fmt.Sprintf("The values of %s became %d features of zeros and ones.", List(names), len(data.Features)-len(numeric)))
	if len(pooled) > 0 {
		data.Notes = append(data.Notes, fmt.Sprintf("The rare values of %s were pooled.", List(pooled)))
	}

	data.X, data.SharedUnit = mat.NewDense(t.Rows, len(data.Features), nil), false
	for i := range t.Rows {
		row := data.X.RawRowView(i)
		for j, c := range numeric {
			row[j] = t.Numbers.At(i, c.Slot)
		}
		row = row[len(numeric):]
		for _, h := range encoded {
			row[h.places[i]] = 1
			row = row[len(h.names):]
		}
	}
}
