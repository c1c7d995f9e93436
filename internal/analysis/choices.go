package analysis

import (
	"cmp"

	"lowdim/internal/compute/prep"
	"lowdim/internal/table"
)

// Setup is what all the runs of a comparison share, apart from the label.
type Setup struct {
	Roles  map[string]table.Role `json:"roles,omitempty" doc:"By column: feature, annotation, identifier or ignored. Text as a feature is encoded one-hot."`
	OneHot bool                  `json:"one_hot,omitempty" doc:"Make a feature of every text column whose values repeat."`
	Fill   string                `json:"fill,omitempty" doc:"What a missing cell gets: median, mean or zero."`
	Scale  string                `json:"scale,omitempty" doc:"auto, none, zscore, minmax, robust or pareto."`
	Seed   uint64                `json:"seed,omitempty" doc:"Fixes every random choice."`
}

// Choices is what a user asks for. Its zero value leaves everything to the defaults.
type Choices struct {
	Label *string `json:"label,omitempty" nullable:"true" doc:"The column that holds the classes. Absent for the likely one, empty for none."`
	Setup
}

// Settings is Choices with the defaults filled in and the columns named exactly, so that equal requests are equal.
type Settings struct {
	Label string `json:"label" doc:"The column that holds the classes; empty for none."`
	Setup
}

// Choices returns the choices that lead to these settings.
func (s Settings) Choices() Choices { return Choices{&s.Label, s.Setup} }

// Settle gives the table's columns their roles, and returns the settings. Doing so twice changes nothing more.
func (c Choices) Settle(t *table.Table) (Settings, error) {
	s := Settings{Setup: c.Setup}
	s.Fill, s.Scale = cmp.Or(s.Fill, prep.Fills[0]), cmp.Or(s.Scale, prep.Auto)
	var err error
	if s.Roles, err = t.Assign(c.Roles); err != nil {
		return s, err
	}
	if c.Label != nil {
		s.Label = *c.Label
	} else if likely := t.LikelyLabel(); s.Roles[likely] == "" {
		s.Label = likely
	}
	if s.OneHot {
		t.EncodeText(func(name string) bool { return name == s.Label || s.Roles[name] != "" })
	}
	return s, nil
}
