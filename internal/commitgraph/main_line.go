package commitgraph

import (
	"slices"

	"ctxjournal/internal/git"
)

// MainLine is the newest commit of a graph and its first parents.
type MainLine struct {
	Commits []*git.Commit // oldest first

	graph   *Graph
	arrival []int // for each position in the graph, the first of Commits that contains it, from 1
}

// MainLine returns the graph's main line.
func (g *Graph) MainLine() MainLine {
	line := MainLine{graph: g, arrival: make([]int, len(g.Commits))}
	for at, known := 0, len(g.Commits) > 0; known; at, known = g.Find(g.Commits[at].FirstParent()) {
		line.Commits = append(line.Commits, g.Commits[at])
	}
	slices.Reverse(line.Commits)
	for i, c := range line.Commits {
		for open := []int{g.position[c.ID]}; len(open) > 0; {
			at := open[len(open)-1]
			open = open[:len(open)-1]
			if line.arrival[at] == 0 {
				line.arrival[at], open = i+1, append(open, g.parents[at]...)
			}
		}
	}
	return line
}

// Arrival returns the index in Commits of a commit, or of the merge that brought it in.
func (l MainLine) Arrival(id string) (index int, known bool) {
	at, known := l.graph.Find(id)
	if !known || l.arrival[at] == 0 {
		return 0, false
	}
	return l.arrival[at] - 1, true
}

// Has reports whether a commit is on the main line.
func (l MainLine) Has(id string) bool {
	index, known := l.Arrival(id)
	return known && l.Commits[index].ID == id
}
