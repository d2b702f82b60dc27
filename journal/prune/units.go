package prune

import (
	"slices"
	"strings"

	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// An introduction in a file with no sections is at most this long; more is content.
const (
	introLines = 12
	introBytes = 2000
)

// protect marks what never leaves, beyond what the outline knows: pinned entries, and the text above the first section.
func (p *pruner) protect() {
	var above []*page.Node
	sections, handMade := 0, 0
	for _, n := range p.root.Children {
		switch {
		case !n.Any(isSection):
			above = append(above, n)
		case n.IsWrapper:
			sections, handMade = sections+1, handMade+1
		case p.summarized[n.Section]:
		case n.Section.IsPinned() || n.IsDayOrYear() && n.Any(p.isCaptured):
			sections++
		default:
			sections, handMade = sections+1, handMade+1
		}
	}
	// A file of dated lines does not become an introduction because capture put a heading below it.
	if sections == 0 || handMade == 0 && page.CountNodes(above, page.IsDated) >= 3 {
		above = above[:introduction(above)]
	}
	for _, n := range above {
		n.Protected = true
	}
	for n := range p.root.Nodes {
		e := p.entryOf(n)
		isPinned := e != nil && e.Pinned
		inProtected := n.Parent != nil && n.Parent.Protected
		isSummary := p.automatic && isEarlier(n)
		if isPinned || inProtected || isSummary {
			n.Protected = true
		}
	}
}

// introduction counts the nodes that open a file with no sections: those before its series of items, rows or dated lines.
func introduction(nodes []*page.Node) int {
	opensSeries := func(n *page.Node) bool { return n.InSeries || n.Day != "" }
	switch listed := page.CountNodes(nodes, opensSeries); {
	case page.CountNodes(nodes, isLink)*2 > listed:
		opensSeries = isLink
	case page.CountNodes(nodes, page.IsDated)*2 > listed:
		opensSeries = page.IsDated
	}
	end := slices.IndexFunc(nodes, func(n *page.Node) bool { return n.Any(opensSeries) })
	if end < 0 {
		end = slices.IndexFunc(nodes, func(n *page.Node) bool { return n.IsParagraph }) + 1
	}
	var size page.Size
	for i, n := range nodes[:end] {
		size = size.Plus(page.SizeOfBlocks(n.Blocks()))
		if size.Lines > introLines || size.Bytes > introBytes {
			return i
		}
	}
	return end
}

func isLink(n *page.Node) bool {
	return n.IsBullet() && strings.HasPrefix(strings.TrimLeft(n.OwnBlocks[0].Text, "-*+ "), "[") && strings.Contains(n.OwnBlocks[0].Text, "](")
}

// entryOf returns the logged entry that a node is the bullet of, or nil.
func (p *pruner) entryOf(n *page.Node) *eventlog.Entry {
	if !n.IsBullet() {
		return nil
	}
	if e := p.Owners[n.OwnBlocks[0]]; e != nil && e.Holds() {
		return e
	}
	return nil
}

func (p *pruner) isCaptured(n *page.Node) bool { return p.entryOf(n) != nil }

// units lists the largest parts below n that may leave as one, in page order.
func (p *pruner) units(n *page.Node) []*page.Node {
	var units []*page.Node
	for _, child := range n.Children {
		switch {
		case child.Protected:
		case len(child.Children) > 0 && p.comesApart(child):
			units = append(units, p.units(child)...)
		case !p.automatic, child.Date() != "", p.isCaptured(child) && n.IsDayOrYear():
			units = append(units, child)
		}
	}
	return units
}

// comesApart reports whether the parts of n have lives of their own: a day's bullets, a log's dated entries, an index's links.
func (p *pruner) comesApart(n *page.Node) bool {
	switch {
	case p.whole[n]:
		return false
	case p.holdsFixed(n), p.worth[n].mixed, !p.automatic && p.isCollection(n):
		return true
	}
	isDay := n.Day != "" && (n.Section == nil || n.Section.IsDay)
	if isEarlier(n) || isDay {
		return true
	}
	day := n.Date()
	mayDivide := day == "" && !p.automatic && divisible(n)
	if mayDivide && !p.canStayWhole(n) {
		return true // its older parts go before other sections do
	}
	otherDay := func(d *page.Node) bool { return d.Day != "" && d.Day != day }
	if n.Any(func(d *page.Node) bool { return d.Section != nil && otherDay(d) }) && (day == "" || page.CountNodes(n.Children, otherDay) > 2) {
		return true
	}
	parts := page.CountNodes(n.Children, (*page.Node).IsSmallest)
	dated := page.CountNodes(n.Children, func(d *page.Node) bool { return d.IsSmallest() && d.Date() != "" })
	mostlyDated := dated > 0 && dated*2 >= parts
	return day == "" && (mostlyDated || page.CountNodes(n.Children, isLink)*2 > parts)
}

// isCollection reports whether n is an undated list of lessons, rules or tasks, and not one of them told at length.
func (p *pruner) isCollection(n *page.Node) bool {
	listed := 0
	for _, part := range n.Children {
		if part.InSeries || part.IsGroup() || isSection(part) {
			listed++
		}
	}
	return p.worth[n].byHeading && n.Date() == "" && listed*3 >= len(n.Children)*2
}

// holdsFixed reports whether something in n cannot go to the archive with it: protected text, or a captured entry.
func (p *pruner) holdsFixed(n *page.Node) bool {
	return n.Any(func(d *page.Node) bool { return d.Protected || p.isCaptured(d) })
}

// canStayWhole reports whether n would fit on a pruned page, beside the summary.
func (p *pruner) canStayWhole(n *page.Node) bool {
	return page.SizeOfBlocks(n.Blocks()).Fits(p.budget.Percent(pruneTarget - earlierShare))
}

func isEarlier(n *page.Node) bool { return n.Section != nil && n.Section.IsNamed(page.EarlierTitle) }
