package adr

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// Titled returns the records that have this title. It reads only the files that are named after it.
func (f *Folder) Titled(title string) ([]Record, error) {
	wanted, hyphenate := slug(title, "-"), strings.NewReplacer(" ", "-", "_", "-")
	records, err := f.read(slices.DeleteFunc(slices.Clone(f.names), func(name string) bool {
		return !strings.Contains(hyphenate.Replace(strings.ToLower(name)), wanted)
	}))
	return slices.DeleteFunc(records, func(record Record) bool { return slug(text.Clean(record.Title), "-") != wanted }), err
}
