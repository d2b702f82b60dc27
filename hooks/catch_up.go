package hooks

import (
	"slices"
	"strconv"

	"ctxjournal/hooks/pending"
	"ctxjournal/internal/git"
	"ctxjournal/journal/statement"
)

// catchUpReach is how many commits a hook reads to find those that ran no hooks. Older ones are left to `sync`.
const catchUpReach = 1000

// missedCommits lists, newest first, head and those of its ancestors that the hooks have not seen to, if the journal lacks something of theirs.
func (s *session) missedCommits(head *git.Commit, checked *pending.Checked) ([]string, error) {
	if !slices.ContainsFunc(head.Parents, func(id string) bool { return !checked.Has(id) }) || !s.workspace.HasLog(head.ID) {
		return nil, nil
	}
	commits, err := s.uncheckedCommits(head, checked)
	if err != nil {
		return nil, err
	}
	// A commit from before adoption was not written for the journal.
	commits = slices.DeleteFunc(commits, func(c *git.Commit) bool { return statement.MayState(c, s.cfg) && !s.workspace.HasLog(c.ID) })
	count, err := s.workspace.Uncaptured(s.repo.At(head.ID), commits, head.ID)
	if count == 0 || err != nil {
		return nil, err
	}
	ids := make([]string, len(commits))
	for i, c := range commits {
		ids[i] = c.ID
	}
	return ids, nil
}

// uncheckedCommits lists head and its ancestors, down to those in the list. A checked commit on another branch
// does not count: what it caught up on has landed only there.
func (s *session) uncheckedCommits(head *git.Commit, checked *pending.Checked) ([]*git.Commit, error) {
	below, err := s.repo.Ancestors(head.ID, checked.Latest())
	if err != nil {
		return nil, err
	}
	selection := []string{"-n", strconv.Itoa(catchUpReach), head.ID}
	for _, c := range below {
		selection = append(selection, "^"+c.ID)
	}
	commits, err := s.repo.Log(append(selection, "--")...)
	return git.ParentsLast(commits), err
}
