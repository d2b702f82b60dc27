// Package commitgraph answers questions of ancestry about commits that have been read already,
// and tells which of them the project took as its own work.
package commitgraph

import (
	"slices"

	"ctxjournal/internal/git"
)

// Graph is a list of commits with the links between them. A commit's position is its index in the list.
type Graph struct {
	Commits []*git.Commit // newest first, parents after children
	Whole   bool          // no commit's parent is missing

	position map[string]int
	parents  [][]int // the positions of each commit's parents
}

// New links commits, which are newest first, parents after children.
func New(commits []*git.Commit) *Graph {
	g := &Graph{Commits: commits, Whole: true, position: make(map[string]int, len(commits)), parents: make([][]int, len(commits))}
	for i, c := range commits {
		g.position[c.ID] = i
	}
	for i, c := range commits {
		for _, id := range c.Parents {
			if parent, known := g.position[id]; known {
				g.parents[i] = append(g.parents[i], parent)
			} else {
				g.Whole = false
			}
		}
	}
	return g
}

// Without returns a new graph that lacks some of the commits.
func (g *Graph) Without(isLeftOut func(*git.Commit) bool) *Graph {
	return New(slices.DeleteFunc(slices.Clone(g.Commits), isLeftOut))
}

// Find returns the position of the commit with a full id.
func (g *Graph) Find(id string) (position int, known bool) {
	position, known = g.position[id]
	return position, known
}

// Ancestors returns up to limit of the candidates, which are positions in rising order, that the commit at from descends from.
func (g *Graph) Ancestors(from int, candidates []int, limit int) []*git.Commit {
	if len(candidates) == 0 {
		return nil
	}
	var found []*git.Commit
	reached := make([]bool, len(g.Commits))
	reached[from] = true
	next := from
	for _, candidate := range candidates {
		for ; next < candidate; next++ {
			if reached[next] {
				for _, parent := range g.parents[next] {
					reached[parent] = true
				}
			}
		}
		if candidate > from && reached[candidate] {
			found = append(found, g.Commits[candidate])
		}
		if len(found) == limit {
			break
		}
	}
	return found
}

// BroughtBy lists, newest first, what a merge's later parents reach and its first does not.
// It asks git only if the graph does not hold all of that.
func (g *Graph) BroughtBy(repo *git.Repo, merge *git.Commit) ([]*git.Commit, error) {
	if brought, known := g.broughtBy(merge); known {
		return brought, nil
	}
	return repo.Log(slices.Concat([]string{"--topo-order", "^" + merge.Parents[0]}, merge.Parents[1:], []string{"--"})...)
}

func (g *Graph) broughtBy(merge *git.Commit) (commits []*git.Commit, known bool) {
	start, known := g.Find(merge.ID)
	if !known {
		return nil, false
	}
	onSide := map[string]bool{} // for each commit reached so far, whether only a later parent leads to it
	unlisted := 0               // how many of those are still to come
	mark := func(id string, side bool) {
		switch was, seen := onSide[id]; {
		case !seen && side:
			unlisted++
		case was && !side:
			unlisted--
		case seen:
			return
		}
		onSide[id] = side
	}
	for i, parent := range merge.Parents {
		mark(parent, i > 0)
	}
	for _, c := range g.Commits[start+1:] {
		if unlisted == 0 {
			break
		}
		side, seen := onSide[c.ID]
		if !seen {
			continue
		}
		if side {
			commits = append(commits, c)
			unlisted--
		}
		for _, parent := range c.Parents {
			mark(parent, side)
		}
	}
	return commits, unlisted == 0
}
