// Package statement reads what commits say to the journal: their trailers and reverts, and what their diffs add to the log.
package statement

import (
	"errors"
	"fmt"
	"slices"

	"ctxjournal/internal/commitgraph"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/revert"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal/eventlog"
)

// History is what a run of commits says to the journal.
type History struct {
	Commits []*Commit // oldest first; only the commits that state something
	Notes   []string  // a line for each message that was refused

	// User is the e-mail address of whoever captures. When it is set, other authors' entries are
	// shown in full and cannot retire a pinned one. The Action has rules of its own, and leaves it empty.
	User string
	// Copied is the commits whose messages were copied into its one commit, as by a squash in a rebase.
	Copied []*git.Commit

	// Sieve, if set, keeps off the page what history holds and is no lesson.
	Sieve *Sieve

	Graph *commitgraph.Graph // of all the commits that count, whether or not they state something
	Repo  *git.Repo

	cfg     config.Config
	pairing *revert.Pairing
	read    map[string]*Commit
}

// Read reads the statements of commits, which are newest first with parents after children.
func Read(repo *git.Repo, cfg config.Config, commits []*git.Commit) (*History, error) {
	graph := commitgraph.New(commits)
	h := &History{Repo: repo, cfg: cfg, read: map[string]*Commit{}, pairing: revert.NewPairing(repo, graph)}
	h.pairing.Ignore = h.cfg.Has
	var err error
	if h.Graph, err = h.kept(graph); err != nil {
		return nil, err
	}
	for _, c := range slices.Backward(h.Graph.Commits) {
		if !MayState(c, cfg) {
			continue
		}
		stated, err := h.Read(c)
		if err != nil {
			return nil, err
		}
		if len(stated.Statements) > 0 {
			h.Commits = append(h.Commits, stated)
		}
	}
	return h, nil
}

// Without takes one commit out of the history.
func (h *History) Without(commit string) {
	h.Commits = slices.DeleteFunc(h.Commits, func(c *Commit) bool { return c.ID == commit })
	if _, has := h.Graph.Find(commit); has {
		h.Graph = h.Graph.Without(func(c *git.Commit) bool { return c.ID == commit })
	}
}

// IsOlder reports whether one commit comes before another in the history.
func (h *History) IsOlder(a, b *Commit) bool {
	ageOfA, _ := h.Graph.Find(a.ID) // one that the graph lacks counts as the newest
	ageOfB, _ := h.Graph.Find(b.ID)
	return ageOfA > ageOfB
}

// kept leaves out the commits that teach nothing, since their merge discarded or vendored them.
func (h *History) kept(graph *commitgraph.Graph) (*commitgraph.Graph, error) {
	return graph.Kept(h.Repo, func(c *git.Commit) bool { return MayState(c, h.cfg) }, h.cfg.Has)
}

// MayState is a quick test. When it is false, the commit says nothing to the journal.
func MayState(c *git.Commit, cfg config.Config) bool {
	return trailer.Mentions(c.Message, cfg.Trailers) || revert.MayRevert(c.Message)
}

// Read reads any commit, once.
func (h *History) Read(c *git.Commit) (*Commit, error) {
	if stated := h.read[c.ID]; stated != nil {
		return stated, nil
	}
	stated := &Commit{Commit: c, Stamp: StampOf(c), LoggedSubject: loggedSubject(c)}
	h.read[c.ID] = stated
	bodies, err := h.pairing.Parse(c, h.cfg.Trailers)
	if tooLong, tooMany := new(trailer.TooLongError), new(trailer.TooManyError); errors.As(err, &tooLong) || errors.As(err, &tooMany) {
		h.Notes = append(h.Notes, fmt.Sprintf("%s was not read: %v", git.Short(c.ID), err))
		return stated, nil
	} else if err != nil {
		return nil, err
	}
	perBody := make([][]*Statement, len(bodies))
	for i, body := range bodies {
		reverted, err := h.pairing.Revert(c, bodies, i)
		if err != nil {
			return nil, err
		}
		perBody[i] = statementsOf(body, reverted, perBody)
		stated.Statements, stated.Prose = append(stated.Statements, perBody[i]...), body.Prose
		for _, s := range perBody[i] {
			if i < len(bodies)-1 {
				s.SquashedSubject = SubjectHash(loggedSubject(&git.Commit{Message: body.Subject}))
			}
		}
	}
	shareUntil(bodies, perBody)
	stated.assignKeys()
	return stated, nil
}

// Undone reads the commits that a revert undoes, and for a merge all that it brought in.
func (h *History) Undone(s *Statement) ([]*Commit, error) {
	var all []*Commit
	for _, target := range s.Revert.Undoes {
		commits, err := h.pairing.Brought(target)
		if err != nil {
			return nil, err
		}
		slices.Reverse(commits)
		kept, err := h.kept(commitgraph.New(commits))
		if err != nil {
			return nil, err
		}
		for _, c := range slices.Backward(kept.Commits) {
			stated, err := h.Read(c)
			if err != nil {
				return nil, err
			}
			all = append(all, stated)
		}
	}
	return all, nil
}

// Wants says how much older history could change what the reverts are paired with.
func (h *History) Wants() revert.HistoryNeed { return h.pairing.Needs }

// Reverts lists the reverts among the statements.
func (h *History) Reverts() []*revert.Revert {
	var reverts []*revert.Revert
	for _, c := range h.Commits {
		for _, s := range c.Statements {
			if s.Revert != nil {
				reverts = append(reverts, s.Revert)
			}
		}
	}
	return reverts
}

// States reports whether any commit of the history states an entry with this text.
func (h *History) States(words string) bool {
	return h.Any(func(s *Statement) bool { return eventlog.Normalise(s.Text) == eventlog.Normalise(words) })
}

// Any reports whether any statement of the history passes a test.
func (h *History) Any(test func(*Statement) bool) bool {
	return slices.ContainsFunc(h.Commits, func(c *Commit) bool { return c.Any(test) })
}
