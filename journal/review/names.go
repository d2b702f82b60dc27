package review

import (
	"maps"
	"slices"

	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/codename"
	"ctxjournal/internal/git"
	"ctxjournal/journal/eventlog"
)

// quickLines is the most removed lines that one reading of history takes in, when the review has a depth.
const quickLines = 5000

// users holds the entries that have each name.
type users map[string][]*eventlog.Entry

// of lists the entries that have any of the names.
func (u users) of(names []string) (entries []*eventlog.Entry) {
	for _, name := range names {
		entries = append(entries, u[name]...)
	}
	return entries
}

// pathsOf lists the files and folders that those entries were written with, which is where the names most likely are.
func (u users) pathsOf(names []string) []string {
	var paths []string
	for _, e := range u.of(names) {
		paths = append(paths, e.Paths()...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// findGoneNames doubts the entries that name something which the code has lost since they were written.
func (r *review) findGoneNames() error {
	named := users{}
	for _, e := range r.entries {
		for _, name := range codename.In(r.words[e]) {
			named[name] = append(named[name], e)
		}
	}
	removals, err := r.goneNames(named)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(removals)) {
		removal := removals[name]
		for _, e := range named[name] {
			if err := r.addIfLater(e, Doubt{Reason: NameGone, Target: name, Commit: removal.Commit, File: removal.Path}); err != nil {
				return err
			}
		}
	}
	return nil
}

// goneNames finds where the code last had each name that it lacks. That takes two searches, and the shorter goes first:
// all the files are less to read than all of history, but more than a little of it.
func (r *review) goneNames(named users) (map[string]git.RemovedLine, error) {
	names := slices.Collect(maps.Keys(named))
	if r.Staged == nil { // most are still in the files that they came with
		ownFiles := slices.DeleteFunc(named.pathsOf(names), func(name string) bool { return isFolder(name) || !codename.IsCode(name) })
		names, _ = codename.Missing(names, ownFiles, r.journal.Files().Read) // some of those files may be gone
	}
	if r.Depth == 0 {
		missing, err := r.missingNames(names, named.pathsOf(names))
		return r.removalsOf(missing, named), err
	}
	removals, likely := r.removalsOf(names, named), named.pathsOf(names)
	for _, removal := range removals {
		likely = append(likely, removal.Path)
	}
	missing, err := r.missingNames(slices.Collect(maps.Keys(removals)), likely)
	maps.DeleteFunc(removals, func(name string, _ git.RemovedLine) bool { return !slices.Contains(missing, name) })
	return removals, err
}

// removalsOf finds the latest change that took out a line with each name.
func (r *review) removalsOf(names []string, named users) map[string]git.RemovedLine {
	removals := map[string]git.RemovedLine{}
	search := func(lines codename.Lines) {
		found, err := codename.Removals(names, lines)
		maps.Copy(removals, found)
		names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return found[name].Path != "" })
		r.Partial = r.Partial || err != nil // as in a clone without old contents
	}
	search(func(visit func(git.RemovedLine) bool) error {
		return r.repo.EachUncommittedRemoval(visit, r.Staged != nil)
	})
	if r.Staged != nil {
		return removals
	}
	search(r.history(named.of(names), nil))
	if paths := named.pathsOf(names); r.Partial && r.Depth > 0 && len(paths) > 0 { // as many lines of a few files reach further back
		search(r.history(named.of(names), paths))
	}
	return removals
}

// history gives the lines that were removed since some entries were written: from these paths, or with none from any file.
func (r *review) history(entries []*eventlog.Entry, paths []string) codename.Lines {
	return func(visit func(git.RemovedLine) bool) error {
		count := 0
		return r.repo.EachRemovedLine(func(line git.RemovedLine) bool {
			count++
			if r.Depth > 0 && count > quickLines {
				r.Partial = true
				return false
			}
			return visit(line)
		}, r.commitsSince(entries), paths)
	}
}

// missingNames returns the names that no code has now. It looks first in the likely files and folders.
func (r *review) missingNames(names, likely []string) ([]string, error) {
	if len(names) == 0 {
		return nil, nil
	}
	now, err := r.files()
	if err != nil {
		return nil, err
	}
	isLikely := map[string]bool{}
	for _, name := range likely {
		isLikely[name] = true
	}
	var first, rest []string
	for _, file := range now.Files {
		switch {
		case !git.IsRegular(file.Mode) || !codename.IsCode(file.Path):
		case isLikely[file.Path] || isLikely[snapshot.Parent(file.Path)+"/"]:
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
