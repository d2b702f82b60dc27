package recall

import (
	"slices"

	"ctxjournal/internal/words"
	"ctxjournal/journal"
)

// Bounds on a search for many files at once.
const (
	maxChangedFiles = 3000
	changeReach     = 5000 // commits
)

// AboutFiles is Find for the files that a change touches, in the journal of the commit that it builds on.
// It follows no renames, so it needs no work tree and little history.
func AboutFiles(j *journal.Journal, commit string, paths []string, limit int) (hits []Hit, total int, err error) {
	paths = slices.DeleteFunc(slices.Clone(paths), j.Owns)
	s := Search{Paths: paths[:min(len(paths), maxChangedFiles)]}
	all, err := searchable(j, s)
	if err != nil {
		return nil, 0, err
	}
	certain, doubtful := s.concerning(all, s.Paths)
	commits := findCommits(j, commit, Entries(doubtful), changeReach)
	hits = slices.Concat(certain, confirmed(j, doubtful, commits, s.Paths, changeReach))
	return presentAll(j, hits, words.NewQuery(""), limit), len(hits), nil
}
