package git

import "slices"

// CommitSet is a part of history, by commit id.
type CommitSet map[string]*Commit

// NewCommitSet indexes commits.
func NewCommitSet(commits []*Commit) CommitSet {
	set := make(CommitSet, len(commits))
	for _, c := range commits {
		set[c.ID] = c
	}
	return set
}

// FirstParents lists a commit and its line of first parents, as far as the set holds them, oldest first.
func (s CommitSet) FirstParents(id string) []*Commit {
	var line []*Commit
	for c := s[id]; c != nil; c = s[c.FirstParent()] {
		line = append(line, c)
	}
	slices.Reverse(line)
	return line
}
