package review

import (
	"errors"
	"maps"
	"slices"

	"ctxjournal/internal/codename"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/git"
	"ctxjournal/journal/eventlog"
)

// pathCommitsForOnePatch is how many commits' paths git compares in the time that it takes to compare one commit's lines.
const pathCommitsForOnePatch = 10

// findGoneNames doubts the entries that name something which the code has lost since they were written.
func (r *review) findGoneNames() error {
	users := map[string][]*eventlog.Entry{}
	for _, e := range r.entries {
		for _, name := range codename.In(r.words[e]) {
			users[name] = append(users[name], e)
		}
	}
	removals, err := r.goneNames(users)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(removals)) {
		removal := removals[name]
		for _, e := range users[name] {
			if err := r.addIfLater(e, Doubt{Reason: NameGone, Target: name, Commit: removal.Commit, File: removal.Path}); err != nil {
				return err
			}
		}
	}
	return nil
}

// goneNames finds where the code last had each name that it lacks.
func (r *review) goneNames(users map[string][]*eventlog.Entry) (map[string]git.RemovedLine, error) {
	names := slices.Collect(maps.Keys(users))
	uncommitted := func(visit func(git.RemovedLine) bool) error {
		return r.repo.EachUncommittedRemoval(visit, r.Staged != nil)
	}
	if r.Staged != nil { // one patch is far less to read than all the files
		removals, err := codename.Removals(names, uncommitted)
		missing, unlisted := r.missingNames(slices.Collect(maps.Keys(removals)), users)
		maps.DeleteFunc(removals, func(name string, _ git.RemovedLine) bool { return !slices.Contains(missing, name) })
		return removals, errors.Join(err, unlisted)
	}
	missing, err := r.missingNames(names, users)
	if err != nil || len(missing) == 0 {
		return nil, err
	}
	pending, pendingErr := codename.Removals(missing, uncommitted)
	missing = slices.DeleteFunc(missing, func(name string) bool { return pending[name].Path != "" })
	var entries []*eventlog.Entry
	for _, name := range missing {
		entries = append(entries, users[name]...)
	}
	removals, historyErr := codename.Removals(missing, func(visit func(git.RemovedLine) bool) error {
		return r.repo.EachRemovedLine(visit, r.commitsSince(entries, r.Depth/pathCommitsForOnePatch)...)
	})
	maps.Copy(removals, pending)
	r.Partial = r.Partial || pendingErr != nil || historyErr != nil // as in a clone without old contents
	return removals, nil
}

// missingNames returns the names that no code has now. It looks first in the files that their entries were written with.
func (r *review) missingNames(names []string, users map[string][]*eventlog.Entry) ([]string, error) {
	if len(names) == 0 {
		return nil, nil
	}
	now, err := r.files()
	if err != nil {
		return nil, err
	}
	likely := map[string]bool{}
	for _, name := range names {
		for _, e := range users[name] {
			for _, path := range e.Paths() {
				likely[path] = true
			}
		}
	}
	var first, rest []string
	for _, file := range now.Files {
		switch {
		case !git.IsRegular(file.Mode) || !codename.IsCode(file.Path):
		case likely[file.Path] || likely[snapshot.Parent(file.Path)+"/"]:
			first = append(first, file.Path)
		default:
			rest = append(rest, file.Path)
		}
	}
	missing, unread := codename.Missing(names, append(first, rest...), now.Read)
	if unread != nil { // such a file may have any of them
		r.Partial, missing = true, nil
	}
	return missing, nil
}
