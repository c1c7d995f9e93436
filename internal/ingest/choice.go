package ingest

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"lowdim/internal/fault"
	"lowdim/internal/table"
)

// describeChoice says which sheet or array was read. It does not name the others, since notes travel in links.
func (r *reader) describeChoice(noun string, others []string) string {
	return fmt.Sprintf("%s %s was read, and %s not.%s",
		noun, table.List([]string{r.reading.Sheet}), english.Plural(len(others), "other was", "others were"), r.advice("The sheet option chooses another."))
}

func (r *reader) noSuchSheet(noun string) error {
	return fault.New(fault.Invalid, "There is no %s named %q. The sheet option can be chosen from %s.", noun, r.options.Sheet, table.List(r.reading.Sheets))
}
