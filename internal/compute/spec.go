package compute

import (
	"maps"
	"slices"
	"strings"

	"lowdim/internal/fault"
)

// Spec is a method with valid values for its parameters.
type Spec struct {
	Method *Method
	// Params holds the defaults too.
	Params Params
}

// Default returns the spec that changes nothing.
func (m *Method) Default() Spec {
	spec := Spec{m, Params{}}
	for _, p := range m.Params {
		if p.Default != nil {
			spec.Params[p.Name] = p.Default
		}
	}
	return spec
}

// With makes a spec from settings as they were typed. An empty value stands for the default.
func (m *Method) With(settings map[string]string) (Spec, error) {
	var names []string
	for _, p := range m.Params {
		names = append(names, p.Name)
	}
	spec := m.Default()
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		i, text := slices.Index(names, name), strings.TrimSpace(settings[name])
		if i < 0 {
			return Spec{}, fault.New(fault.Invalid, "%s has no parameter %q. It has %s.", m.Title, name, strings.Join(names, ", "))
		}
		if text == "" {
			continue
		}
		value, err := m.Params[i].Parse(text)
		if err != nil {
			return Spec{}, fault.New(fault.Invalid, "For %s, %v", m.Title, err)
		}
		spec.Params[name] = value
	}
	return spec, nil
}

// Changes lists, as key=value, the parameters that differ from their defaults.
func (s Spec) Changes() []string {
	var changes []string
	for _, p := range s.Method.Params {
		if s.Params[p.Name] != p.Default {
			changes = append(changes, p.Name+"="+s.Params.Text(p.Name))
		}
	}
	return changes
}

// String writes the spec in its shortest form, which is the same however it was typed.
func (s Spec) String() string {
	return strings.TrimSuffix(s.Method.Name+":"+strings.Join(s.Changes(), ","), ":")
}
