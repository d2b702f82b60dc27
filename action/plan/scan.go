package plan

import (
	"errors"

	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
)

// newestCommits is how many of the latest commits are read even when older ones have used up the run's calls.
const newestCommits = 3

// callsPerMerge is what an ordinary merge costs: its pull request, its commits, its reviews, their comments and its conversation.
const callsPerMerge = 5

// Scanner groups the commits of the default branch into merged changes.
type Scanner struct {
	Lookup     *Lookup
	Config     config.Config
	MaxCalls   int // to the API, in the whole run
	TrustForks bool

	IsOwnCommit func(*git.Commit) bool // the Action's own commits are no changes
}

// Merges is what a scan found.
type Merges struct {
	Changes   []*Change // oldest first
	Through   string    // the last commit up to which all were read in full; "" when not even the first was
	Failure   error     // the first reason why a change was not
	Postponed int       // how many commits the cap on calls leaves to a later run
}

// HasGap reports whether a later run must read some of the commits again.
func (m *Merges) HasGap() bool { return m.Failure != nil || m.Postponed > 0 }

// fail keeps the first failure, but any other is more worth telling than ErrNoPullYet.
func (m *Merges) fail(err error) {
	if err != nil && (m.Failure == nil || errors.Is(m.Failure, ErrNoPullYet)) {
		m.Failure = err
	}
}

// Scan groups commits that lead up to tip.
func (s Scanner) Scan(commits []*git.Commit, tip string) Merges {
	var merges Merges
	unseen := git.NewCommitSet(commits)
	line := unseen.FirstParents(tip)
	reserved := min(callsPerMerge*newestCommits, s.MaxCalls/2)
	for i, c := range line {
		maxCalls := s.MaxCalls
		if i < len(line)-newestCommits {
			maxCalls -= reserved
		}
		s.add(&merges, unseen, c, maxCalls)
		if !merges.HasGap() {
			merges.Through = c.ID
		}
	}
	return merges
}

// add moves a commit, and all that it merged, from unseen to merges.
func (s Scanner) add(merges *Merges, unseen git.CommitSet, c *git.Commit, maxCalls int) {
	if n := len(merges.Changes); n > 0 {
		previous := merges.Changes[n-1]
		if previous.isRebased(c) && previous.last().ID != previous.pull.MergeCommit {
			previous.commits = append(previous.commits, take(unseen, c.ID)...)
			if previous.err == nil {
				previous.err = s.findOutsidersLessons(previous, []*git.Commit{c})
			}
			merges.fail(previous.err)
			return
		}
	}
	if s.IsOwnCommit(c) {
		take(unseen, c.ID)
		return
	}
	if !s.Lookup.knows(c) && s.Lookup.API.Calls >= maxCalls {
		merges.Postponed += len(take(unseen, c.ID))
		return
	}
	change := s.Lookup.change(c)
	if change.err == nil && change.pull == nil { // a merge made by hand may hold pull requests
		for _, parent := range c.Parents {
			for _, side := range unseen.FirstParents(parent) {
				s.add(merges, unseen, side, maxCalls)
			}
		}
	}
	change.commits, change.afterGap = take(unseen, c.ID), merges.HasGap()
	if !s.Lookup.isJournalPull(change.pull) {
		if change.err == nil {
			change.err = s.complete(change)
		}
		merges.Changes = append(merges.Changes, change)
	}
	merges.fail(change.err)
}

// take removes a commit and all that it reaches from unseen, and returns them, parents first.
func take(unseen git.CommitSet, id string) []*git.Commit {
	var taken []*git.Commit
	for _, c := range unseen.FirstParents(id) {
		for _, parent := range c.Parents {
			taken = append(taken, take(unseen, parent)...)
		}
		delete(unseen, c.ID)
		taken = append(taken, c)
	}
	return taken
}

// complete adds what only some changes need further calls for.
func (s Scanner) complete(change *Change) (err error) {
	change.recovered, err = recoverSquash(s.Lookup.API, s.Config, change)
	if err != nil || change.isFromFork() || s.TrustForks {
		return err
	}
	change.outsiders, err = s.outsiderSearch().in(change)
	if err != nil {
		return err
	}
	return s.findOutsidersLessons(change, change.commits)
}

// findOutsidersLessons adds to a change what outsiders wrote in the lessons that some of its commits bring.
func (s Scanner) findOutsidersLessons(change *Change, commits []*git.Commit) error {
	if change.isFromFork() || s.TrustForks {
		return nil
	}
	found, err := s.outsiderSearch().inLessons(change, commits)
	change.outsiders = append(change.outsiders, found...)
	return err
}

func (s Scanner) outsiderSearch() outsiderSearch {
	return outsiderSearch{s.Lookup.API, s.Lookup.Repo, s.Config.Trailers, s.Config.Waiting()}
}
