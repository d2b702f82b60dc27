package hooks

import (
	"errors"
	"io/fs"
	"slices"
	"strconv"

	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/statement"
)

// catchUpReach is how many commits a hook reads to find those that ran no hooks. Older ones are left to `sync`.
const catchUpReach = 1000

// missedCommits lists, newest first, head and those of its ancestors that the hooks have not seen to, if the journal lacks something of theirs.
func (s *session) missedCommits(head *git.Commit, checked *checkedList) ([]string, error) {
	if !slices.ContainsFunc(head.Parents, func(id string) bool { return !checked.has(id) }) || !s.hasLog(head.ID) {
		return nil, nil
	}
	commits, err := s.uncheckedCommits(head, checked)
	if err != nil {
		return nil, err
	}
	// A commit from before adoption was not written for the journal.
	commits = slices.DeleteFunc(commits, func(c *git.Commit) bool { return statement.MayState(c, s.cfg) && !s.hasLog(c.ID) })
	count, err := s.uncaptured(commits, head.ID)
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
func (s *session) uncheckedCommits(head *git.Commit, checked *checkedList) ([]*git.Commit, error) {
	below, err := s.repo.Ancestors(head.ID, checked.latest())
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

// catchUp captures what the missed ancestors of a pending commit say, in one history, so that their order counts.
func (s *session) catchUp(j *journal.Journal, p pending, user string) error {
	var commits []*git.Commit
	for _, id := range p.Missed {
		c, err := s.repo.Commit(id)
		if errors.Is(err, fs.ErrNotExist) { // a rebase replaced it long ago
			return nil
		} else if err != nil {
			return err
		}
		commits = append(commits, c)
	}
	history, err := s.readAncestors(commits, commits[0].ID)
	if err != nil {
		return err
	}
	history.User = user
	j.Merged()
	for _, c := range history.Commits {
		if j.AwaitsRevert(c) {
			if err := j.PutBack(s.repo.At(firstParent(c.Commit)), s.repo.At(c.ID)); err != nil {
				return err
			}
		}
	}
	return j.Capture(history)
}

// readAncestors reads what commits say, apart from tip. That one is listed only so that a merge which discards others is seen.
func (s *session) readAncestors(commits []*git.Commit, tip string) (*statement.History, error) {
	history, err := statement.Read(s.repo, s.cfg, commits)
	if err == nil {
		history.Without(tip)
	}
	return history, err
}
