package check

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// unreadFiles is the files of a snapshot that could not be read, and why. It is safe for concurrent use.
type unreadFiles struct {
	sync.Mutex
	causes map[string]error
}

func (u *unreadFiles) note(name string, err error) {
	u.Lock()
	defer u.Unlock()
	if u.causes == nil {
		u.causes = map[string]error{}
	}
	u.causes[name] = err
}

// gaps says what a check could not see. It fails if git did, since the findings may then be wrong.
func (c *checker) gaps(documents []*document) ([]string, error) {
	if err := c.trail.Err(); err != nil {
		return nil, fmt.Errorf("reading history: %w; `git fsck` shows whether the repository is damaged", err)
	}
	var notes []string
	for _, name := range slices.Sorted(maps.Keys(c.now.unread.causes)) {
		isDocument := slices.ContainsFunc(documents, func(d *document) bool { return d.name == name })
		err := c.now.unread.causes[name]
		var failure *git.Error
		switch {
		case errors.As(err, &failure):
			return nil, fmt.Errorf("reading %s: %w", name, err)
		case isDocument && (errors.Is(err, fs.ErrPermission) || errors.Is(err, files.ErrTooLarge)): // it has a finding
		default:
			notes = append(notes, name+" was not checked: "+strings.TrimPrefix(err.Error(), name+": "))
		}
	}
	if c.repo.Shallow && c.Base == "" {
		notes = append(notes, "history is incomplete: this clone is shallow, so older moves are not seen; run `git fetch --unshallow`")
	}
	if c.trail.Incomplete() {
		notes = append(notes, "history is incomplete: objects are missing from this clone, so some routes were not traced; `git fetch --refetch --no-filter` brings them")
	}
	return notes, nil
}
