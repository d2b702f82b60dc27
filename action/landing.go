package action

import (
	"errors"
	"slices"

	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
)

// landing is the commits that reached the default branch together: one pull request's, or one that was pushed.
type landing struct {
	answer
	commits  []*git.Commit // oldest first
	afterGap bool          // an earlier one is still unanswered

	recovered *git.Commit       // a squash, with the messages that the squash setting dropped
	outsiders []trailer.Trailer // see findOutsiders
}

func (l *landing) last() *git.Commit { return l.commits[len(l.commits)-1] }

// newest is how many of the latest commits are read even when older ones have used up the run's calls.
const newest = 3

// scan divides unread commits into landings.
type scan struct {
	*job
	unseen   map[string]*git.Commit
	landings []*landing

	through string // the last commit up to which all are answered; "" when not even the first is
	failure error  // the first reason for no answer
	waiting int    // commits that the cap on calls leaves to a later run
}

func (j *job) scan(commits []*git.Commit, tip string) *scan {
	s := &scan{job: j, unseen: byID(commits)}
	line := firstParents(s.unseen, tip)
	reserve := min(2*newest, j.in.maxCalls/2)
	for i, c := range line {
		limit := j.in.maxCalls - reserve
		if i >= len(line)-newest {
			limit = j.in.maxCalls
		}
		if s.land(c, limit); !s.hasGap() {
			s.through = c.ID
		}
	}
	return s
}

func byID(commits []*git.Commit) map[string]*git.Commit {
	index := make(map[string]*git.Commit, len(commits))
	for _, c := range commits {
		index[c.ID] = c
	}
	return index
}

func (s *scan) hasGap() bool { return s.failure != nil || s.waiting > 0 }

// firstParents lists those of the commits that are on one's first-parent line, oldest first.
func firstParents(among map[string]*git.Commit, id string) []*git.Commit {
	var line []*git.Commit
	for c := among[id]; c != nil; c = among[c.Parents[0]] {
		if line = append(line, c); len(c.Parents) == 0 {
			break
		}
	}
	slices.Reverse(line)
	return line
}

// take returns a commit and the unseen ones that it reaches, parents first.
func (s *scan) take(id string) []*git.Commit {
	var taken []*git.Commit
	for _, c := range firstParents(s.unseen, id) {
		for _, parent := range c.Parents {
			taken = append(taken, s.take(parent)...)
		}
		delete(s.unseen, c.ID)
		taken = append(taken, c)
	}
	return taken
}

func (s *scan) land(c *git.Commit, limit int) {
	if n := len(s.landings); n > 0 && s.landings[n-1].rebased(c) && s.landings[n-1].last().ID != s.landings[n-1].pull.MergeCommit {
		s.landings[n-1].commits = append(s.landings[n-1].commits, s.take(c.ID)...)
		return
	}
	if s.isOwn(c) {
		s.take(c.ID)
		return
	}
	if _, known := s.answers[c.ID]; !known && s.api.Calls >= limit {
		s.waiting += len(s.take(c.ID))
		return
	}
	l := &landing{answer: s.ask(c)}
	if l.err == nil && l.pull == nil { // a merge made by hand may hold pull requests
		for _, parent := range c.Parents {
			for _, side := range firstParents(s.unseen, parent) {
				s.land(side, limit)
			}
		}
	}
	l.commits, l.afterGap = s.take(c.ID), s.hasGap()
	isJournal := l.pull != nil && !l.pull.FromFork() && s.isJournalBranch(l.pull.Head.Branch)
	if l.err == nil && !isJournal {
		l.err = s.complete(l)
	}
	if s.failure == nil || errors.Is(s.failure, errUnsettled) && l.err != nil {
		s.failure = l.err
	}
	if !isJournal {
		s.landings = append(s.landings, l)
	}
}

// complete adds what only some landings need the API for.
func (j *job) complete(l *landing) (err error) {
	if l.recovered, err = j.recoverSquash(l); err != nil {
		return err
	}
	l.outsiders, err = j.findOutsiders(l)
	return err
}

const whatWaits = "Descriptions, squashed commits, pins, replacements and reverts may wait for the next run."

// explain says what was left for the next run, and returns the part of it that deserves a warning.
func (s *scan) explain() []string {
	var notes []string
	if errors.Is(s.failure, errUnsettled) { // as after any `git pull --rebase` and push, so no warning
		s.say("GitHub names no pull request for a commit that was rebased or merged just now. What git shows was captured. " + whatWaits)
	} else if s.failure != nil {
		notes = append(notes, "Not every commit's pull request could be read ("+s.failure.Error()+"). What git shows was captured. "+whatWaits)
	}
	if s.waiting > 0 {
		notes = append(notes, "This run reached max-api-calls, and left "+text.Count(s.waiting, "commit", "commits")+" to the next.")
	}
	return notes
}
