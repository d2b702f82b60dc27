package commitgraph

import (
	"slices"
	"strings"

	"ctxjournal/internal/git"
)

// Kept returns the graph without the commits that came in with a merge which did not take their work as the project's own:
// a branch discarded with `-s ours`, or another project vendored as a subtree.
// Only merges that bring in a commit that matters are looked at, and the paths that ignore accepts are no work.
func (g *Graph) Kept(repo *git.Repo, matters func(*git.Commit) bool, ignore func(path string) bool) (*Graph, error) {
	if !slices.ContainsFunc(g.Commits, func(c *git.Commit) bool { return len(c.Parents) > 1 }) {
		return g, nil
	}
	m := &merges{repo: repo, graph: g, matters: matters, ignore: ignore}
	m.findOrigins()
	leftOut, err := m.leftOut()
	if err != nil {
		return nil, err
	}
	if !slices.Contains(leftOut, true) {
		return g, nil
	}
	return g.Without(func(c *git.Commit) bool { return leftOut[g.position[c.ID]] }), nil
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

// leftOut tells, for each position, whether the commit first came in through a merge that did not take its work.
// Following first parents first meets each commit by the way that it arrived. So a merge on a branch cannot disown
// what the main line had already, and a later merge of a discarded branch does not bring the discarded part back.
func (m *merges) leftOut() ([]bool, error) {
	type link struct{ child, parent int }
	const tip = -1
	count := len(m.graph.Commits)
	met, leftOut := make([]bool, count), make([]bool, count)
	for start := range count {
		for links := []link{{tip, start}}; len(links) > 0; {
			next := links[len(links)-1]
			links = links[:len(links)-1]
			if met[next.parent] {
				continue
			}
			met[next.parent] = true
			if next.child != tip {
				refused, err := m.refuses(next.child, next.parent)
				if err != nil {
					return nil, err
				}
				leftOut[next.parent] = refused || leftOut[next.child]
			}
			for _, parent := range slices.Backward(m.graph.parents[next.parent]) {
				links = append(links, link{next.parent, parent})
			}
		}
	}
	return leftOut, nil
}

// refuses reports whether the commit at one position merged the one at another without taking its work.
func (m *merges) refuses(at, sideAt int) (bool, error) {
	merge, side := m.graph.Commits[at], m.graph.Commits[sideAt]
	if side.ID == merge.Parents[0] {
		return false, nil
	}
	// These tests need no git, and spare nearly every merge the others.
	first, known := m.graph.position[merge.Parents[0]]
	mayDiscard := !known || m.graph.Commits[first].Tree == merge.Tree || m.matters(merge)
	mayVendor := m.origins[at] != m.origins[sideAt]
	if !mayDiscard && !mayVendor {
		return false, nil
	}
	brought, _ := m.graph.broughtBy(merge) // only those in the graph can be left out
	if !slices.ContainsFunc(brought, m.matters) {
		return false, nil
	}
	changes, err := m.repo.Changes([]*git.Commit{merge})
	if err != nil {
		return false, err
	}
	if slices.ContainsFunc(changes[merge.ID], m.isWork(merge)) {
		return m.vendors(merge, side, changes[merge.ID])
	}
	return m.discards(merge, side, brought, len(changes[merge.ID]) == 0)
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
	if m.graph.Whole {
		return m.origins[m.graph.position[a.ID]] != m.origins[m.graph.position[b.ID]], nil
	}
	ours, err := m.repo.FirstRoot(a.ID)
	if err != nil {
		return false, err
	}
	theirs, err := m.repo.FirstRoot(b.ID)
	return ours != theirs, err
}
