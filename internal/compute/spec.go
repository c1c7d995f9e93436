package compute

import (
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

// With makes a spec from settings as they were typed. An empty value stands for the default.
func (m *Method) With(settings map[string]string) (Spec, error) {
	spec := Spec{m, Params{}}
	names := make([]string, len(m.Params))
	for i, p := range m.Params {
		names[i] = p.Name
		value := p.Default
		if text := strings.TrimSpace(settings[p.Name]); text != "" {
			var err error
			if value, err = p.Parse(text); err != nil {
				return Spec{}, fault.New(fault.Invalid, "For %s, %v", m.Title, err)
			}
		}
		if value != nil {
			spec.Params[p.Name] = value
		}
	}
	for name := range settings {
		if !slices.Contains(names, name) {
			return Spec{}, fault.New(fault.Invalid, "%s has no parameter %q. It has %s.", m.Title, name, strings.Join(names, ", "))
		}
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
