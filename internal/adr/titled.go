package adr

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"ctxjournal/internal/text"
)

// Titled returns the records that have this title. It reads only the files that are named after it.
func (f *Folder) Titled(title string) ([]Record, error) {
	var records []Record
	wanted := slug(title, "-")
	for _, name := range f.names {
		if !strings.Contains(strings.NewReplacer(" ", "-", "_", "-").Replace(strings.ToLower(name)), wanted) {
			continue
		}
		name = path.Join(f.Dir, name)
		content, err := f.from.Read(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		if record := Parse(name, content); slug(text.Clean(record.Title), "-") == wanted {
			records = append(records, record)
		}
	}
	return records, nil
}
