package pending

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/git"
)

// Checked is the latest commits that the hooks have seen to, along with all their ancestors.
// A commit on top of one of them has nothing to catch up on. Losing the list only costs a search.
type Checked struct {
	file string
	ids  []string // oldest first
}

// keepChecked is how many commits are left when the list is cut, which happens at four times that.
const keepChecked = 64

// ReadChecked reads the list of a clone.
func ReadChecked(repo *git.Repo) (*Checked, error) {
	file := filepath.Join(repo.StateDir(), "checked")
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return &Checked{file: file, ids: strings.Fields(string(data))}, err
}

// Has reports whether a commit is on the list.
func (l *Checked) Has(id string) bool { return slices.Contains(l.ids, id) }

// IsLatest reports whether HEAD was at this commit when the hooks last ran, and they left nothing to look at again.
func (l *Checked) IsLatest(id string) bool { return len(l.ids) > 0 && l.ids[len(l.ids)-1] == id }

// Latest lists the newest commits, which are enough to bound a search.
func (l *Checked) Latest() []string {
	return slices.DeleteFunc(slices.Clone(l.ids[max(0, len(l.ids)-keepChecked):]), func(id string) bool { return id == LookAgain })
}

// LookAgain is added after a commit to keep it from being the latest.
const LookAgain = "-"

// Add puts commits on the list, in its file.
func (l *Checked) Add(ids ...string) error {
	mode := os.O_APPEND
	if len(l.ids) >= 4*keepChecked {
		mode, ids = os.O_TRUNC, slices.Concat(l.Latest(), ids)
	}
	if len(l.ids) == 0 {
		if err := os.MkdirAll(filepath.Dir(l.file), 0o777); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(l.file, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(strings.Join(ids, "\n") + "\n")
	return errors.Join(err, file.Close())
}
