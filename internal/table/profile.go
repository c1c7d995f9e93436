package table

import (
	"fmt"
	"math"
	"slices"

	"lowdim/internal/compute/parallel"
)

const (
	profileBars = 16
	previewRows = 8
)

// Profile shows a column at a glance. It quotes the table's values, so it is for the table's owner only.
type Profile struct {
	Name    string `json:"name"`
	Numeric bool   `json:"numeric"`
	Role    Role   `json:"role"`
	Missing int    `json:"missing"`
	// Bars is a histogram: of the numbers from Low to High, or of the commonest of the Distinct values of text.
	Bars     []int   `json:"bars"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
	Distinct int     `json:"distinct,omitempty"`
	// Preview holds the first few cells. A missing one is empty.
	Preview []string `json:"preview"`
}

// Profiles returns a profile of each of the given columns of t.
func (t *Table) Profiles(columns []Column) []Profile {
	profiles := make([]Profile, len(columns))
	parallel.For(len(columns), func(j int) {
		c := columns[j]
		profiles[j] = Profile{Name: c.Name, Role: c.Role, Numeric: c.Text == nil}
		if c.Text == nil {
			profiles[j].addNumbers(t.Rows, func(row int) float64 { return t.Numbers.At(row, c.Slot) })
		} else {
			profiles[j].addText(c.Text)
		}
	})
	return profiles
}

func (p *Profile) addText(text *Text) {
	counts := text.counts()
	p.Missing, p.Distinct = len(text.Codes)-text.filled(), len(counts)
	for _, level := range byFrequency(counts)[:min(len(counts), profileBars)] {
		p.Bars = append(p.Bars, counts[level])
	}
	for row := range min(len(text.Codes), previewRows) {
		p.Preview = append(p.Preview, text.at(row))
	}
}

func (p *Profile) addNumbers(rows int, at func(row int) float64) {
	p.Preview = make([]string, min(rows, previewRows))
	values, whole := make([]float64, 0, rows), true
	for row := range rows {
		v := at(row)
		if math.IsNaN(v) {
			continue
		}
		values, whole = append(values, v), whole && !isFraction(v)
		if row < previewRows {
			p.Preview[row] = fmt.Sprintf("%.12g", v)
		}
	}
	if p.Missing = rows - len(values); len(values) == 0 {
		return
	}
	p.Low, p.High = slices.Min(values), slices.Max(values)
	// Halves cannot overflow. A few whole numbers get a bar each, which leaves no false gaps.
	halfRange, bars := max(p.High/2-p.Low/2, math.SmallestNonzeroFloat64), profileBars
	if p.Low == p.High || whole && halfRange < profileBars {
		bars = int(p.High-p.Low) + 1
	}
	p.Bars = make([]int, bars)
	for _, v := range values {
		p.Bars[min(int((v/2-p.Low/2)/halfRange*float64(bars)), bars-1)]++
	}
}
