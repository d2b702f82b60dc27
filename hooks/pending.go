package hooks

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"

	"ctxjournal/internal/git"
)

// pending is what the journal owes to one commit. It is saved before the commit is rewritten, and
// stays while that is unsafe, so a later commit on the same branch can settle it.
type pending struct {
	Commit   string
	Branch   string    // a ref; for a detached HEAD, the work tree's git directory
	Saved    time.Time // which also orders them
	Reverts  string    `json:",omitempty"` // a commit that the message may not name
	Replaces []string  `json:",omitempty"` // commits that an amend or a reword replaced
	Absorbs  []string  `json:",omitempty"` // commits whose messages were copied into its own, where they could be edited
	Former   string    `json:",omitempty"` // what it was before a rebase
	Reset    string    `json:",omitempty"` // the commit that HEAD was at before a reset, whose changes it may hold
	Missed   []string  `json:",omitempty"` // itself and its ancestors, newest first, when some of those ran no hooks
	Stale    bool      `json:",omitempty"` // that reset went sideways, so its files may lack entries that its parent has
	Merged   bool      `json:",omitempty"` // git merged the journal's files to make it
}

// keepPending is how long a commit on some other branch is waited for. After that, `sync` still finds it.
const keepPending = 90 * 24 * time.Hour

// ledger is the folder of pending commits. Each has its own file, so work trees need no lock on it.
type ledger string

func ledgerOf(repo *git.Repo) ledger { return ledger(filepath.Join(repo.StateDir(), "pending")) }

// all lists the pending commits, oldest first. A file that a kill cut short is left to `sync`.
func (l ledger) all() []pending {
	names, _ := os.ReadDir(string(l)) // usually there is no folder
	var list []pending
	for _, name := range names {
		var p pending
		data, err := os.ReadFile(filepath.Join(string(l), name.Name()))
		if err == nil && json.Unmarshal(data, &p) == nil && p.Commit == name.Name() {
			list = append(list, p)
		}
	}
	slices.SortStableFunc(list, func(a, b pending) int { return a.Saved.Compare(b.Saved) })
	return list
}

func (l ledger) save(p pending) error {
	data, err := json.Marshal(p)
	if err == nil {
		err = os.MkdirAll(string(l), 0o777)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(string(l), p.Commit), data, 0o666)
}

// remove may fail unheard: settling a commit twice changes nothing.
func (l ledger) remove(commit string) { _ = os.Remove(filepath.Join(string(l), commit)) }

// containedIn picks the pending commits that tip contains.
func containedIn(repo *git.Repo, tip string, list []pending) ([]pending, error) {
	var others []string
	for _, p := range list {
		if p.Commit != tip {
			others = append(others, p.Commit)
		}
	}
	if len(others) == 0 {
		return list, nil
	}
	ancestors, err := repo.Ancestors(tip, others)
	return slices.DeleteFunc(slices.Clone(list), func(p pending) bool {
		return p.Commit != tip && !slices.ContainsFunc(ancestors, func(c *git.Commit) bool { return c.ID == p.Commit })
	}), err
}

// inherit takes over what was owed to a commit that this one replaces.
func (p *pending) inherit(old pending) {
	union := func(a, b []string) []string { return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))) }
	p.Reverts, p.Former, p.Merged = cmp.Or(p.Reverts, old.Reverts), cmp.Or(p.Former, old.Former), p.Merged || old.Merged
	if p.Reset = cmp.Or(p.Reset, old.Reset); p.Missed == nil {
		p.Missed = old.Missed
	}
	p.Stale = p.Stale || old.Stale
	p.Replaces, p.Absorbs = union(p.Replaces, old.Replaces), union(p.Absorbs, old.Absorbs)
}

// withdraws reports whether settling it may take entries back.
func (p pending) withdraws() bool { return len(p.Replaces)+len(p.Absorbs) > 0 }
