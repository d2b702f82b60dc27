package commitgraph

import (
	"slices"
	"strings"

	"ctxjournal/internal/git"
)

// Kept leaves out the commits that came in with a merge which did not take their work as the project's own:
// a branch discarded with `-s ours`, or another project vendored as a subtree. commits are newest first, parents after children.
// Only merges that bring in a commit that matters are looked at, and the paths that ignore accepts are no work.
func Kept(repo *git.Repo, commits []*git.Commit, matters func(*git.Commit) bool, ignore func(path string) bool) ([]*git.Commit, error) {
	if !slices.ContainsFunc(commits, func(c *git.Commit) bool { return len(c.Parents) > 1 }) {
		return commits, nil
	}
	m := &merges{repo: repo, graph: New(commits), matters: matters, ignore: ignore}
	m.findOrigins()
	leftOut := map[string]bool{}
	for i, c := range commits {
		if len(c.Parents) < 2 || leftOut[c.ID] {
			continue
		}
		brought, err := m.leftOutBy(i)
		if err != nil {
			return nil, err
		}
		for _, other := range brought {
			leftOut[other.ID] = true
		}
	}
	if len(leftOut) == 0 {
		return commits, nil
	}
	return slices.DeleteFunc(slices.Clone(commits), func(c *git.Commit) bool { return leftOut[c.ID] }), nil
}

// merges judges the merges among some commits.
type merges struct {
	repo    *git.Repo
	graph   *Graph
	origins []string // for each commit, where its first parents end or leave the graph
	matters func(*git.Commit) bool
	ignore  func(path string) bool
}

// findOrigins fills in origins.
func (m *merges) findOrigins() {
	m.origins = make([]string, len(m.graph.Commits))
	for i, c := range slices.Backward(m.graph.Commits) {
		if len(c.Parents) == 0 {
			m.origins[i] = c.ID
		} else if parent, known := m.graph.position[c.Parents[0]]; known {
			m.origins[i] = m.origins[parent]
		} else {
			m.origins[i] = c.Parents[0]
		}
	}
}

// leftOutBy lists the commits that the merge at a position brought in without taking their work.
func (m *merges) leftOutBy(at int) ([]*git.Commit, error) {
	merge := m.graph.Commits[at]
	sideAt, listed := m.graph.position[merge.Parents[1]]
	if !listed {
		return nil, nil
	}
	// These tests need no git, and spare nearly every merge the others.
	first, known := m.graph.position[merge.Parents[0]]
	mayDiscard := !known || m.graph.Commits[first].Tree == merge.Tree || m.matters(merge)
	mayVendor := m.origins[at] != m.origins[sideAt]
	if !mayDiscard && !mayVendor {
		return nil, nil
	}
	brought, err := m.graph.BroughtBy(m.repo, merge)
	if err != nil || !slices.ContainsFunc(brought, m.matters) {
		return nil, err
	}
	changes, err := m.repo.Changes([]*git.Commit{merge})
	if err != nil {
		return nil, err
	}
	side, leftOut := m.graph.Commits[sideAt], false
	if slices.ContainsFunc(changes[merge.ID], m.isWork(merge)) {
		leftOut, err = m.vendors(merge, side, changes[merge.ID])
	} else {
		leftOut, err = m.discards(merge, side, brought, len(changes[merge.ID]) == 0)
	}
	if !leftOut {
		return nil, err
	}
	return brought, err
}

// isWork tells a commit's own changes from those that were made for its message: the journal's files, and a new decision record.
func (m *merges) isWork(c *git.Commit) func(git.Change) bool {
	decides := m.matters(c) && strings.Contains(strings.ToLower(c.Message), "\ndecision:")
	return func(change git.Change) bool {
		isRecord := decides && change.Status == 'A' && strings.HasSuffix(change.Path, ".md")
		return !isRecord && !m.ignore(change.Path)
	}
}

// discards reports whether a branch had work for a merge that took none.
func (m *merges) discards(merge, side *git.Commit, brought []*git.Commit, tookNothing bool) (bool, error) {
	fork, err := m.repo.CommonAncestor(merge.Parents[0], side.ID)
	if err != nil {
		return false, err
	}
	if fork != "" {
		base, err := m.repo.Commit(fork)
		if err != nil || base.Tree == side.Tree {
			return false, err
		}
	}
	if tookNothing {
		return true, nil
	}
	changes, err := m.repo.Changes(brought)
	return slices.ContainsFunc(brought, func(c *git.Commit) bool { return slices.ContainsFunc(changes[c.ID], m.isWork(c)) }), err
}

// vendorSamples is how many of a merge's files are looked for in the history that it merged.
const vendorSamples = 8

// vendors reports whether a merge put the files of an unrelated history into a folder.
func (m *merges) vendors(merge, side *git.Commit, changes []git.Change) (bool, error) {
	changes = slices.DeleteFunc(changes, func(change git.Change) bool { return change.Status == 'D' || m.ignore(change.Path) })
	theirs := m.repo.At(side.ID)
	for _, change := range changes[:min(len(changes), vendorSamples)] {
		for path, deeper := change.Path, true; deeper; _, path, deeper = strings.Cut(path, "/") {
			blob, err := theirs.BlobID(path)
			if err != nil {
				return false, err
			}
			if blob == change.New && path == change.Path {
				return false, nil
			}
			if blob == change.New {
				return m.areUnrelated(merge, side)
			}
		}
	}
	return false, nil
}

// areUnrelated reports whether two commits have different beginnings, which tells a subtree from files that were moved into a folder.
func (m *merges) areUnrelated(a, b *git.Commit) (bool, error) {
	ours, err := m.repo.FirstRoot(a.ID)
	if err != nil {
		return false, err
	}
	theirs, err := m.repo.FirstRoot(b.ID)
	return ours != theirs, err
}
