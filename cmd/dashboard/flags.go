package main

import (
	"fmt"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/alecthomas/kong"
	"github.com/dustin/go-humanize"

	"lowdim/internal/compute"
	"lowdim/internal/compute/catalog"
	"lowdim/internal/compute/prep"
)

// preparations lets the flags' tags list the scalings and the fills.
func preparations() kong.Vars {
	var names []string
	for _, s := range prep.Scalings {
		names = append(names, s.Name)
	}
	return kong.Vars{"scalings": strings.Join(names, ","), "fills": strings.Join(prep.Fills, ",")}
}

// specList is a flag that may be repeated, and that takes as many specs as follow it.
type specList []compute.Spec

// Decode is called by kong each time the flag appears.
func (l *specList) Decode(ctx *kong.DecodeContext) error {
	for more := true; more; {
		var text string
		if err := ctx.Scan.PopValueInto("spec", &text); err != nil {
			return err
		}
		spec, err := catalog.Parse(text)
		if err != nil {
			return err
		}
		*l = append(*l, spec)
		name, _, _ := strings.Cut(ctx.Scan.Peek().String(), ":")
		_, err = catalog.Find(name)
		more = err == nil
	}
	return nil
}

// memorySize is a number of bytes, typed with a unit.
type memorySize int64

// UnmarshalText reads sizes such as 8GB and 512MiB.
func (m *memorySize) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	if err != nil {
		return fmt.Errorf("%q is not a size such as 8GB", text)
	}
	*m = memorySize(min(size, 1<<60))
	return nil
}

// orShareOfMachine returns the size given, or else an equal share of three quarters of the memory of the machine or container.
func (m memorySize) orShareOfMachine(sharers int) (int64, error) {
	if m > 0 {
		return int64(m), nil
	}
	total, err := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)()
	if err != nil {
		return 0, fmt.Errorf("cannot tell how much memory there is, so give --memory: %w", err)
	}
	return int64(total) / 4 * 3 / int64(sharers), nil
}
