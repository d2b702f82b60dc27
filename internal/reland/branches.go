package reland

import (
	"slices"

	"ctxjournal/internal/git"
)

// A change often comes back on a branch, and is mended there until the main line would not know it by its lines.

// How far branches are searched: among so many commits after the revert, so many by one of the authors.
const (
	branchReach      = 256
	maxBranchCommits = 4
)

// onBranch finds a commit off the main line, by one of the authors, that makes a change again after its revert.
func (s *Search) onBranch(revert *git.Commit, authors []string, u Undone) (*git.Commit, error) {
	at, _ := s.graph.Find(revert.ID)
	var candidates []*git.Commit
	for i := at - 1; i >= max(0, at-branchReach) && len(candidates) < maxBranchCommits; i-- {
		c := s.graph.Commits[i]
		if len(c.Parents) == 1 && slices.Contains(authors, c.Author) && !s.line.Has(c.ID) {
			candidates = append(candidates, c)
		}
	}
	changes, err := s.repo.Changes(candidates)
	if err != nil {
		return nil, err
	}
	for _, c := range candidates {
		position, _ := s.graph.Find(c.ID)
		touches := slices.ContainsFunc(changes[c.ID], func(change git.Change) bool { return slices.Contains(u.Paths, change.Path) })
		if !touches || len(s.graph.Ancestors(position, []int{at}, 1)) == 0 {
			continue
		}
		if there, err := s.isIn(c, u); err != nil {
			return nil, err
		} else if there {
			return s.confirmed(c, u)
		}
	}
	return nil, nil
}
