package ingest

import (
	"fmt"

	"lowdim/internal/fault"
	"lowdim/internal/table"
)

// describeChoice says which sheet or array was read.
func (r *reader) describeChoice(noun string, others []string) string {
	return fmt.Sprintf("%s %s was read, and not %s.%s",
		noun, table.List([]string{r.reading.Sheet}), table.List(others), r.advice("The sheet option chooses another."))
}

func (r *reader) noSuchSheet(noun string) error {
	return fault.New(fault.Invalid, "There is no %s named %q. The sheet option can be chosen from %s.", noun, r.options.Sheet, table.List(r.reading.Sheets))
}
