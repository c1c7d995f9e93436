// Package catalog is the one list of methods, and reads the specs that name them.
package catalog

import (
	"strings"

	"lowdim/internal/compute"
	"lowdim/internal/compute/kernelpca"
	"lowdim/internal/compute/linear"
	"lowdim/internal/compute/tsne"
	"lowdim/internal/fault"
)

// Methods lists every method, in the order in which they are offered.
var Methods = []*compute.Method{
	linear.PCA,
	kernelpca.Method,
	linear.LDA,
	tsne.Method,
}

// Find returns the method of that name.
func Find(name string) (*compute.Method, error) {
	var names []string
	for _, m := range Methods {
		if strings.EqualFold(m.Name, name) {
			return m, nil
		}
		names = append(names, m.Name)
	}
	return nil, fault.New(fault.Invalid, "There is no method %q. Choose one of %s.", name, strings.Join(names, ", "))
}

// Parse reads a spec: name, or name:key=value,key=value.
func Parse(text string) (compute.Spec, error) {
	name, list, _ := strings.Cut(text, ":")
	method, err := Find(strings.TrimSpace(name))
	if err != nil {
		return compute.Spec{}, err
	}
	settings := map[string]string{}
	for setting := range strings.FieldsFuncSeq(strings.TrimSpace(list), func(r rune) bool { return r == ',' }) {
		key, value, ok := strings.Cut(setting, "=")
		key = strings.ToLower(strings.TrimSpace(key))
		if _, repeated := settings[key]; !ok || repeated {
			return compute.Spec{}, fault.New(fault.Invalid,
				"Cannot read %q in %q. Write each parameter once, as key=value, with a point for decimals.", setting, text)
		}
		settings[key] = value
	}
	return method.With(settings)
}

// ParseAll reads several specs.
func ParseAll(texts []string) ([]compute.Spec, error) {
	specs := make([]compute.Spec, len(texts))
	for i, text := range texts {
		var err error
		if specs[i], err = Parse(text); err != nil {
			return nil, err
		}
	}
	return specs, nil
}

// Defaults returns each method that can take data of this shape, with its default parameters.
func Defaults(shape compute.Shape) []compute.Spec {
	var specs []compute.Spec
	for _, m := range Methods {
		if m.Accepts(shape) == nil {
			specs = append(specs, m.Default())
		}
	}
	return specs
}
