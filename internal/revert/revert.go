// Package revert reads what a commit message says that it undoes, and finds that commit in history.
package revert

import (
	"cmp"
	"slices"
	"strings"

	"ctxjournal/internal/commitgraph"
	"ctxjournal/internal/git"
	"ctxjournal/internal/trailer"
)

// Revert is a commit, or one of the commits in a squash message, that undoes earlier work.
type Revert struct {
	Subject  string        // of what was undone; for a reapply, of the original change
	Reason   string        // the author's own words, on one line
	Reapply  bool          // what it undoes is itself a revert
	Identity string        // from the message alone, so the same after a rebase or a cherry-pick
	Undoes   []*git.Commit // empty when unpaired
	Within   []int         // the earlier bodies of the same squash message that it undoes
}

// Pairing finds the commits that reverts undo. It is not safe for concurrent use.
type Pairing struct {
	// Ignore names the paths that do not count when two commits are compared, such as the journal's own.
	Ignore func(path string) bool
	// Needs says how much older history could change the pairs made so far, if the clone is shallow.
	Needs HistoryNeed

	repo   *git.Repo
	given  *commitIndex
	recent *commitIndex // the commits that were last read from git
}

// HistoryNeed is how much more history a shallow clone needs.
type HistoryNeed int

// The amounts, from least to most.
const (
	NeedsNoMore HistoryNeed = iota
	NeedsRecent             // as far as a revert is searched for by name
	NeedsAll                // a revert names a commit that is not here, and nothing stands for it
)

// NewPairing pairs reverts among the commits of a graph.
// When they are not all of history, it reads from git what else it needs.
func NewPairing(repo *git.Repo, graph *commitgraph.Graph) *Pairing {
	return &Pairing{repo: repo, given: &commitIndex{Graph: graph}}
}

// Revert returns what bodies[i], a part of c's message, undoes, or nil when it is no revert.
func (p *Pairing) Revert(c *git.Commit, bodies []trailer.Body, i int) (*Revert, error) {
	said := readClaim(bodies[i])
	if said == nil || repeatsInner(said, bodies, i) {
		return nil, nil
	}
	if doubled, err := p.mergesRevert(c); doubled || err != nil {
		return nil, err
	}
	if len(bodies) == 1 {
		said.readRefs(c.Message)
	}
	revert := &Revert{Identity: said.identity(), Within: undoneWithin(said, bodies[:i])}
	if len(revert.Within) > 0 {
		revert.Subject, revert.Reapply = said.original(bodies[revert.Within[0]].Subject)
	} else {
		wholeCommit := len(bodies) <= 2 || i == len(bodies)-1
		undone, err := p.pair(c, said, wholeCommit)
		if err != nil || len(undone) == 0 && !said.certain {
			return nil, err
		}
		revert.Undoes = undone
		revert.Subject, revert.Reapply, err = p.original(said, undone, longestChain)
		if err != nil {
			return nil, err
		}
	}
	revert.Reason = said.reason(revert.Subject)
	if !revert.HasReason() && len(bodies) == 2 { // the pull request of this one commit may say why
		revert.Reason = cmp.Or(reasonIn(bodies[1].Prose, revert.Subject), revert.Reason)
	}
	return revert, nil
}

// longestChain is how many reverts of reverts are followed through history. Beyond that, their subjects tell.
const longestChain = 8

// original returns the subject of the change at the bottom of a chain of reverts, and whether that change is back.
func (p *Pairing) original(said *claim, undone []*git.Commit, depth int) (subject string, reapply bool, err error) {
	if len(undone) == 0 {
		subject, reapply = said.original("")
		return subject, reapply, nil
	}
	if inner := claimOf(undone[0]); inner != nil && depth > 0 {
		deeper, err := p.pair(undone[0], inner, true)
		if err != nil {
			return "", false, err
		}
		if len(deeper) > 0 {
			subject, reapply, err = p.original(inner, deeper, depth-1)
			return subject, !reapply, err
		}
	}
	subject, reapply = said.original(title(undone[0]))
	return subject, reapply, nil
}

// repeatsInner reports whether bodies[i] is the title of a squash whose commits already state its revert.
func repeatsInner(said *claim, bodies []trailer.Body, i int) bool {
	if i != len(bodies)-1 || strings.HasPrefix(bodies[i].Prose, "This reverts commit") && bodies[i].Pull.Number == "" {
		return false
	}
	return slices.ContainsFunc(bodies[:i], func(body trailer.Body) bool {
		inner := readClaim(body)
		if inner == nil || !inner.certain {
			return false
		}
		return said.quoted == "" || inner.quoted == "" || sameSubject(inner.quoted, said.quoted)
	})
}

// mergesRevert reports whether c is a merge that brings in the very commit that does the reverting.
func (p *Pairing) mergesRevert(c *git.Commit) (bool, error) {
	if len(c.Parents) < 2 {
		return false, nil
	}
	brought, err := p.Brought(c)
	return slices.ContainsFunc(brought, func(other *git.Commit) bool { return other.ID != c.ID && claimOf(other) != nil }), err
}

// undoneWithin finds the commit of the same squash that a revert quotes.
func undoneWithin(said *claim, earlier []trailer.Body) []int {
	for i, body := range slices.Backward(earlier) {
		if said.names(body.Subject) {
			return []int{i}
		}
	}
	return nil
}

// Brought returns c and, for a merge, the commits that it brought in, oldest first.
func (p *Pairing) Brought(c *git.Commit) ([]*git.Commit, error) {
	if len(c.Parents) < 2 {
		return []*git.Commit{c}, nil
	}
	brought, err := p.given.BroughtBy(p.repo, c)
	slices.Reverse(brought)
	return append(brought, c), err
}
