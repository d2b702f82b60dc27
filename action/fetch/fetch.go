// Package fetch gets as much of a remote's history as a question needs. A shallow repository is deepened in steps,
// without files' content, until it shows the answer.
package fetch

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
)

// Depths of history, in commits.
const (
	FirstDepth  = 32      // of the first fetch
	SearchDepth = 2048    // ends the search for a commit that may not be in this history at all
	AnyDepth    = 1 << 24 // for what must be there

	depthFactor = 8
)

// Fetcher fetches into one repository, and remembers how deep it has gone.
type Fetcher struct {
	Repo *git.Repo

	depth    int
	followed []string // the refspecs that Deepen fetches
}

// Fetch fetches refspecs or commits, and follows them.
func (f *Fetcher) Fetch(refspecs ...string) error {
	f.Follow(refspecs...)
	f.depth = max(f.depth, FirstDepth)
	if err := f.Repo.Fetch(f.depth, refspecs...); err != nil {
		return fmt.Errorf("fetching history: %w", err)
	}
	return nil
}

// Follow names the commits whose history is deepened from now on, wherever their branches go meanwhile.
func (f *Fetcher) Follow(commits ...string) { f.followed = commits }

// Depth is that of the last fetch.
func (f *Fetcher) Depth() int { return f.depth }

// Deepen fetches more history until enough says so, there is no more, or the depth has reached limit. It returns enough's last answer.
func (f *Fetcher) Deepen(limit int, enough func() (bool, error)) (bool, error) {
	for {
		done, err := enough()
		canDeepen := f.Repo.Shallow && f.depth < limit
		if done || err != nil || !canDeepen {
			return done, err
		}
		f.depth *= depthFactor
		if err := f.Fetch(f.followed...); err != nil {
			return false, err
		}
	}
}

// Commit returns the commit with this id or at this ref, or nil if none has been fetched.
func (f *Fetcher) Commit(name string) (*git.Commit, error) {
	c, err := f.Repo.Commit(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return c, err
}

// Contains reports whether id is in the history of tip, fetching up to limit commits deep to find it.
// With a limit of 0 it fetches nothing.
func (f *Fetcher) Contains(tip, id string, limit int) (bool, error) {
	if !IsCommitID(tip) || !IsCommitID(id) {
		return false, nil
	}
	return f.Deepen(limit, func() (bool, error) {
		if c, err := f.Commit(id); c == nil {
			return false, err
		}
		return f.Repo.Reaches([]string{tip}, id)
	})
}

var objectID = text.Pattern(`^(?:[0-9a-f]{40}|[0-9a-f]{64})$`)

// IsCommitID reports whether id is a full id. Nothing else from an event or a checkpoint may reach git's command line.
func IsCommitID(id string) bool { return objectID().MatchString(id) && strings.Trim(id, "0") != "" }
