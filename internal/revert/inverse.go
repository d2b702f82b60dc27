package revert

import (
	"errors"
	"hash/maphash"
	"io/fs"
	"slices"
	"strings"

	"ctxjournal/internal/git"
)

// The search for an exact inverse reads trees, so it is bounded. A revert among the latest recentCommits is compared with
// the farInverse commits before it, one among the latest searchedCommits with nearInverse of them, and an older one with none.
const (
	recentCommits   = 5000
	searchedCommits = 20000
	nearInverse     = 32
	farInverse      = 128
)

// byInverse finds the commit whose change the one at the given position takes back exactly:
// one that the message mentions, or else a recent one.
func (p *Pairing) byInverse(past *commitIndex, at int, said *claim) ([]*git.Commit, error) {
	if at >= searchedCommits {
		return nil, nil
	}
	revert := past.Commits[at]
	var candidates []*git.Commit
	for _, hint := range said.hints {
		if isPullNumber(hint) {
			candidates = append(candidates, past.withPull(at, hint)...)
			continue
		}
		named, _, err := p.byID(revert, []string{hint})
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, named...)
	}
	found, err := p.inverseAmong(revert, append(candidates, past.before(at, nearInverse)...))
	if len(found) > 0 || err != nil || at >= recentCommits {
		return found, err
	}
	return p.inverseAmong(revert, past.before(at, farInverse))
}

// inverseAmong returns the first candidate that revert is the exact inverse of.
func (p *Pairing) inverseAmong(revert *git.Commit, candidates []*git.Commit) ([]*git.Commit, error) {
	changes, err := p.repo.Changes(append(slices.Clip(candidates), revert))
	if err != nil {
		return nil, err
	}
	for id, all := range changes {
		changes[id] = slices.DeleteFunc(all, func(change git.Change) bool { return p.Ignore != nil && p.Ignore(change.Path) })
	}
	for _, c := range candidates {
		if inverse, err := p.cancels(changes[revert.ID], changes[c.ID]); inverse || err != nil {
			return []*git.Commit{c}, err
		}
	}
	return nil, nil
}

// cancels reports whether, file by file, a takes out the lines that b put in and puts back those that b took out.
// Other commits may have changed the files in between.
func (p *Pairing) cancels(a, b []git.Change) (bool, error) {
	if len(a) == 0 || !slices.EqualFunc(a, b, func(x, y git.Change) bool { return x.Path == y.Path }) {
		return false, nil
	}
	seed := maphash.MakeSeed()
	for i, undo := range a {
		if undo.Old == b[i].New && undo.New == b[i].Old {
			continue
		}
		if undo.Status != 'M' || b[i].Status != 'M' {
			return false, nil
		}
		var sums [4]uint64
		for n, id := range [...]string{undo.Old, undo.New, b[i].Old, b[i].New} {
			blob, err := p.repo.Object(id)
			if errors.Is(err, fs.ErrNotExist) { // a submodule, or a partial clone
				return false, nil
			}
			if err != nil {
				return false, err
			}
			for line := range strings.Lines(blob.Data) {
				sums[n] += maphash.String(seed, line)
			}
		}
		if sums[0] == sums[1] || sums[0]-sums[1] != sums[3]-sums[2] {
			return false, nil
		}
	}
	return true, nil
}
