package prune

import (
	"cmp"
	"fmt"
	"slices"

	"ctxjournal/internal/git"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// deletionReach bounds the commits that are read to learn whether an entry's files were deleted or renamed.
const deletionReach = 1000

// readDeletions asks git which commits deleted the files of the entries that may leave, for those whose files are all absent.
func (p *pruner) readDeletions() (err error) {
	var absent []string
	for _, n := range p.units(p.root) {
		if e := p.entryOf(n); e != nil && e.PathList != "" && !slices.ContainsFunc(e.Paths(), p.listing.Exists) {
			absent = append(absent, e.Paths()...)
		}
	}
	if len(absent) == 0 || p.Repo == nil {
		return nil
	}
	tip := cmp.Or(git.CommitOf(p.Draft), "HEAD")
	p.deletions, err = pathhistory.Deletions(p.Repo, tip, absent, p.listing.Exists, deletionReach)
	if err != nil {
		return fmt.Errorf("cannot tell which entries in %s are about deleted files: %w", p.Location.Memory, err)
	}
	return nil
}

// filesAreDeleted reports whether git saw all of an entry's files deleted by later commits. A rename is no deletion,
// and a lesson from the very commit that deleted the files is about their absence.
func (p *pruner) filesAreDeleted(e *eventlog.Entry) bool {
	stands := func(file string) bool {
		commit := p.deletions[file]
		return commit == nil || eventlog.Day(commit.When) <= e.Day && statement.IsSubject(commit, e.Subject)
	}
	return len(p.deletions) > 0 && e.PathList != "" && !slices.ContainsFunc(e.Paths(), stands)
}
