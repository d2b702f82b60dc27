// Package pending is what the hooks keep in the git directory between their runs: the commits whose entries
// are not written yet, and those that have been seen to. None of it is committed, and `sync` works without it.
package pending

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"ctxjournal/internal/git"
	"ctxjournal/journal"
)

// Commit is a commit whose entries are due. It is saved before the commit is rewritten, and
// stays while that is unsafe, so that a later commit on the same branch can take them.
type Commit struct {
	journal.CommitChange
	Branch string    // a ref; for a detached HEAD, the work tree's git directory
	Saved  time.Time // which also orders them
}

// List is the folder of pending commits. Each has its own file, so work trees need no lock on it.
type List struct {
	repo *git.Repo
	dir  string
}

// In returns the list of a clone.
func In(repo *git.Repo) List { return List{repo, filepath.Join(repo.StateDir(), "pending")} }

// All lists the pending commits, oldest first. A file that a kill cut short is left to `sync`.
func (l List) All() []Commit {
	names, _ := os.ReadDir(l.dir) // usually there is no folder
	var all []Commit
	for _, name := range names {
		var c Commit
		data, err := os.ReadFile(filepath.Join(l.dir, name.Name()))
		if err == nil && json.Unmarshal(data, &c) == nil && c.Commit == name.Name() {
			all = append(all, c)
		}
	}
	slices.SortStableFunc(all, func(a, b Commit) int { return a.Saved.Compare(b.Saved) })
	return all
}

// IsEmpty reports whether no commit is pending, on any branch.
func (l List) IsEmpty() bool { return len(l.All()) == 0 }

// Add saves changes for a branch, passes what is due to a rewritten commit on to its successor, and returns the whole list.
func (l List) Add(changes []journal.CommitChange, rewritten []git.Rewritten, branch string, now time.Time) (all []Commit, err error) {
	all = l.All()
	add := func(change journal.CommitChange) {
		i := slices.IndexFunc(all, func(other Commit) bool { return other.Commit == change.Commit })
		if i < 0 {
			i, all = len(all), append(all, Commit{})
		}
		all[i] = Commit{combine(all[i].CommitChange, change), branch, now.Add(time.Duration(len(all)))} // later ones sort later
		err = errors.Join(err, l.save(all[i]))
	}
	for _, change := range changes {
		add(change)
	}
	for _, c := range slices.Clone(all) {
		for _, pair := range rewritten {
			if pair.Old == c.Commit && pair.Old != pair.New {
				c.Commit, c.Missed = pair.New, nil // its ancestors may be others now
				add(c.CommitChange)
			}
		}
	}
	return all, err
}

// combine is all that two changes ask for one commit.
func combine(known, added journal.CommitChange) journal.CommitChange {
	union := func(a, b []string) []string { return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))) }
	both := journal.CommitChange{
		Commit: added.Commit, Missed: known.Missed,
		Reverts: cmp.Or(known.Reverts, added.Reverts), Former: cmp.Or(known.Former, added.Former), Reset: cmp.Or(known.Reset, added.Reset),
		Replaces: union(known.Replaces, added.Replaces), Absorbs: union(known.Absorbs, added.Absorbs),
		Merged: known.Merged || added.Merged, ResetSideways: known.ResetSideways || added.ResetSideways,
	}
	if both.Missed == nil {
		both.Missed = added.Missed
	}
	return both
}

func (l List) save(c Commit) error {
	data, err := json.Marshal(c)
	if err == nil {
		err = os.MkdirAll(l.dir, 0o777)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(l.dir, c.Commit), data, 0o666)
}

// Remove takes a commit off the list. It may fail unheard, since applying a change twice changes nothing.
func (l List) Remove(commit string) { _ = os.Remove(filepath.Join(l.dir, commit)) }

// ContainedIn picks those of the pending commits that tip contains.
func (l List) ContainedIn(tip string, all []Commit) ([]Commit, error) {
	var others []string
	for _, c := range all {
		if c.Commit != tip {
			others = append(others, c.Commit)
		}
	}
	if len(others) == 0 {
		return all, nil
	}
	ancestors, err := l.repo.Ancestors(tip, others)
	return slices.DeleteFunc(slices.Clone(all), func(c Commit) bool {
		return c.Commit != tip && !slices.ContainsFunc(ancestors, func(ancestor *git.Commit) bool { return ancestor.ID == c.Commit })
	}), err
}

// ApplyDeferred applies the changes that are pending for the commits of HEAD, and returns how many those are.
// Some of what they hold is nowhere in history: a withdrawal, or the target of a revert.
func (l List) ApplyDeferred(tx *journal.Transaction) (int, error) {
	all := l.All()
	if len(all) == 0 {
		return 0, nil
	}
	head, err := l.repo.Commit("HEAD")
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	due, err := l.ContainedIn(head.ID, all)
	for _, c := range due {
		if err == nil {
			err = tx.Apply(c.CommitChange)
		}
	}
	return len(due), err
}
