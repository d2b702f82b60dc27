package prune

import (
	"slices"
	"strings"

	"ctxjournal/internal/dates"
	"ctxjournal/journal/page"
)

// bindWholes finds the parts that make no sense in pieces: wrappers and numbered procedures.
func (p *pruner) bindWholes() {
	sections := page.CountNodes(p.root.Children, isSection)
	for _, n := range slices.Collect(p.root.Nodes) {
		if len(n.Children) > 1 {
			p.bindProcedures(n)
		}
		if n.IsWrapper {
			isLabelled := strings.Contains(strings.ToLower(n.Children[0].OwnBlocks[0].Text), "<details")
			holdsPage := !isLabelled && sections > 0 && page.CountNodes(n.Children, isSection) == sections
			p.bindWrapper(n, holdsPage)
		}
	}
}

// bindWrapper makes a wrapper one unit. If something in it must stay, or it holds the whole page, its tags stay
// and its contents leave without them.
func (p *pruner) bindWrapper(n *page.Node, holdsPage bool) {
	last := len(n.Children) - 1
	inside := n.Children[1:last]
	switch {
	case holdsPage || slices.ContainsFunc(inside, p.holdsFixed):
	case !n.Children[0].Protected && !n.Children[last].Protected:
		p.whole[n], n.Day = true, wrapperDay(n, p.Today)
		return
	case len(inside) > 1 && p.canStayWhole(n):
		p.bind(n, 1, last)
	}
	n.Children[0].Protected, n.Children[len(n.Children)-1].Protected = true, true
}

func isSection(n *page.Node) bool { return n.Section != nil }

// wrapperDay is the date in a wrapper's opening tag or, if all its parts are dated, the newest of theirs.
func wrapperDay(n *page.Node, today string) string {
	day, found := dates.Find(n.Children[0].OwnBlocks[0].Text)
	if found && day <= today {
		return day
	}
	day = ""
	for _, part := range n.Children[1 : len(n.Children)-1] {
		if part.Day == "" {
			return ""
		}
		day = max(day, part.Day)
	}
	return day
}

// bind makes a run of n's children one unit.
func (p *pruner) bind(n *page.Node, start, end int) {
	group := &page.Node{Parent: n, Children: slices.Clone(n.Children[start:end]), InSeries: true}
	for _, child := range group.Children {
		child.Parent = group
	}
	n.Children = slices.Replace(n.Children, start, end, group)
	p.whole[group] = true
}
