package revert

import (
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/commitgraph"
	"ctxjournal/internal/git"
)

const (
	// searchDepth is how many commits are read from git when those given do not hold what a revert names.
	searchDepth = 2000
	// maxSameSubject is how many commits with one subject are compared with a revert.
	maxSameSubject = 8
)

// pair finds what c undoes: by id, then by pull request, then by subject, then as its exact inverse.
// The last way is open only when the claim covers the whole of c's change.
func (p *Pairing) pair(c *git.Commit, said *claim, wholeCommit bool) ([]*git.Commit, error) {
	named, offHistory, err := p.byID(c, said.ids)
	if err != nil {
		return nil, err
	}
	found, absent := named, len(named)+len(offHistory) < len(said.ids)
	if len(named) == 0 || len(offHistory) > 0 {
		found, err = p.search(c, said, named, offHistory, wholeCommit)
	}
	switch {
	case absent && len(found) == 0:
		p.Needs = NeedsAll
	case absent || len(found) == 0: // what was found may be another commit with that subject
		p.Needs = max(p.Needs, NeedsRecent)
	}
	return found, err
}

// search pairs a revert whose ids do not all name commits in its history.
func (p *Pairing) search(c *git.Commit, said *claim, named, offHistory []*git.Commit, wholeCommit bool) ([]*git.Commit, error) {
	if at, known := p.given.Find(c.ID); known && !p.given.Whole && len(offHistory) == 0 {
		if found, err := p.byName(p.given, at, said); len(found) > 0 || err != nil {
			return found, err
		}
	}
	past, at, err := p.past(c)
	if err != nil {
		return nil, err
	}
	// An id from before a rebase, or from another branch, stands for its copy in this history.
	for _, other := range offHistory {
		copies, err := p.copiesOf(past, at, other)
		if err != nil {
			return nil, err
		}
		named = append(named, append(copies, other)[0])
	}
	if len(named) > 0 {
		return named, nil
	}
	if found, err := p.byName(past, at, said); len(found) > 0 || err != nil || !wholeCommit {
		return found, err
	}
	return p.byInverse(past, at, said)
}

// copiesOf finds what a rebase or a cherry-pick made of a commit. It keeps its author and time even when it is reworded.
func (p *Pairing) copiesOf(past *commitIndex, at int, original *git.Commit) ([]*git.Commit, error) {
	var namesake, reworded []*git.Commit
	for _, c := range past.before(at, searchDepth) {
		switch {
		case c.Author != original.Author || !c.When.Equal(original.When):
		case sameSubject(c.Subject(), original.Subject()):
			namesake = append(namesake, c)
		default:
			reworded = append(reworded, c)
		}
	}
	if len(namesake) > 0 {
		return namesake[:1], nil
	}
	if len(reworded) > 0 { // of several in one second, only the change itself tells
		if inverse, err := p.inverseAmong(past.Commits[at], reworded); len(inverse) > 0 || err != nil {
			return inverse, err
		}
	}
	bySubject, err := p.bySubject(past, at, original.Subject())
	if len(bySubject) == 0 && len(reworded) == 1 {
		return reworded, err
	}
	return bySubject, err
}

// past returns an index of c and what came before it, and c's position there.
func (p *Pairing) past(c *git.Commit) (past *commitIndex, at int, err error) {
	if at, known := p.given.Find(c.ID); known && p.given.Whole {
		return p.given, at, nil
	}
	if p.recent == nil || p.recent.Commits[0].ID != c.ID {
		var older []*git.Commit
		if len(c.Parents) > 0 {
			older, err = p.repo.Log(slices.Concat([]string{"-n", strconv.Itoa(searchDepth)}, c.Parents, []string{"--"})...)
			if err != nil {
				return nil, 0, err
			}
		}
		p.recent = &commitIndex{Graph: commitgraph.New(append([]*git.Commit{c}, older...))}
	}
	return p.recent, 0, nil
}

// byID looks ids up. offHistory is the commits that exist, but not in c's history.
func (p *Pairing) byID(c *git.Commit, ids []string) (named, offHistory []*git.Commit, err error) {
	for _, id := range ids {
		target, err := p.commit(id)
		if err != nil {
			return nil, nil, err
		}
		if target == nil || target.ID == c.ID || slices.ContainsFunc(named, func(c *git.Commit) bool { return c.ID == target.ID }) {
			continue
		}
		descends, err := p.descends(c, target)
		if err != nil {
			return nil, nil, err
		}
		if descends {
			named = append(named, target)
		} else {
			offHistory = append(offHistory, target)
		}
	}
	return named, offHistory, nil
}

// commit returns nil for an id that this clone does not hold.
func (p *Pairing) commit(id string) (*git.Commit, error) {
	if at, known := p.given.Find(id); known {
		return p.given.Commits[at], nil
	}
	c, err := p.repo.Commit(id)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !strings.HasPrefix(c.ID, id) { // or a branch with such a name
		return nil, nil
	}
	return c, err
}

// descends reports whether ancestor is in the history of c.
func (p *Pairing) descends(c, ancestor *git.Commit) (bool, error) {
	if slices.Contains(c.Parents, ancestor.ID) {
		return true, nil
	}
	if from, known := p.given.Find(c.ID); known {
		at, known := p.given.Find(ancestor.ID)
		if found := known && len(p.given.Ancestors(from, []int{at}, 1)) > 0; found || p.given.Whole {
			return found, nil
		}
	}
	return p.repo.Reaches(c.Parents, ancestor.ID)
}

// byName pairs by pull request, then by subject.
func (p *Pairing) byName(past *commitIndex, at int, said *claim) ([]*git.Commit, error) {
	var found []*git.Commit
	for _, number := range said.pulls {
		for _, c := range past.withPull(at, number) {
			if !slices.Contains(found, c) {
				found = append(found, c)
			}
		}
	}
	if len(found) > 0 {
		return found, nil
	}
	if said.cutShort {
		recent := past.before(at, searchDepth)
		if i := slices.IndexFunc(recent, func(c *git.Commit) bool { return said.names(title(c)) }); i >= 0 {
			return recent[i : i+1], nil
		}
	}
	if said.quoted != "" {
		return p.bySubject(past, at, said.quoted)
	}
	if strings.Contains(said.loose, " ") {
		return p.bySubject(past, at, said.loose)
	}
	return nil, nil
}

// bySubject returns the latest commit with a subject, unless an earlier one is the exact inverse.
func (p *Pairing) bySubject(past *commitIndex, at int, subject string) ([]*git.Commit, error) {
	candidates := past.withSubject(at, subject, maxSameSubject)
	if len(candidates) < 2 || at >= searchedCommits {
		return candidates[:min(1, len(candidates))], nil
	}
	if inverse, err := p.inverseAmong(past.Commits[at], candidates); len(inverse) > 0 || err != nil {
		return inverse, err
	}
	return candidates[:1], nil
}
