package prune

import (
	"slices"

	"ctxjournal/journal/page"
)

// In percent of the budget.
const (
	pruneTarget = 90 // a prune goes down to here, so that the next commits fit as they are
	pruneFloor  = 60 // a section whose going would leave less than this goes bit by bit
)

// choose takes units off the page, in order, until it is somewhat under its budget.
func (p *pruner) choose() {
	p.noteCount = len(p.archive.Units)
	for _, e := range p.Log.Entries {
		if e.IsSummarized() && e.Folder == p.Location.Folder {
			p.noteCount++
		}
	}
	queue := p.queue(p.units(p.root))
	p.size = page.SizeOf(p.Page.String())
	if p.size.Plus(p.summaryRoom(p.noteCount)).Fits(p.budget) { // only a summary that a merge doubled was too much
		return
	}
	reachable := p.canReachBudget(queue)
	if !reachable { // the page will be over in any case, so the newest day stays, and a commit takes nothing that a person wrote
		queue = slices.DeleteFunc(queue, func(u unit) bool { return dayOf(u.age) >= p.newestDay || p.automatic && u.entry == nil })
	}
	gaps := map[*page.Block]string{}
	for _, b := range p.Page.Blocks {
		gaps[b] = b.Gap
	}
	for taken := -1; taken < len(p.leaving); {
		taken = len(p.leaving)
		queue = p.takeFrom(queue, reachable)
		p.Page.TakeOut(p.gone)
		p.size = page.SizeOf(p.Page.String()) // blank lines make the running figure inexact
	}
	for b := range p.gone { // it may have stood in for another in the meantime
		b.Gap = gaps[b]
	}
}

// canReachBudget reports whether the page would fit if all of the queue left that can.
func (p *pruner) canReachBudget(queue []unit) bool {
	size, left := p.size, map[*page.Node]int{}
	for i, u := range queue {
		isLast := i == len(queue)-1
		for isLast && p.automatic && p.goesInParts(u, true) {
			parts := p.partsOf(u)
			for _, part := range parts[:len(parts)-1] {
				size = size.Minus(page.SizeOfBlocks(p.goingWith(part, left)))
			}
			u = parts[len(parts)-1]
		}
		if !isLast || !p.keepsLast(u) {
			size = size.Minus(page.SizeOfBlocks(p.goingWith(u, left)))
		}
	}
	return size.Fits(p.budget)
}

// goingWith lists a unit's blocks, and the headings that it is the last thing under. left counts the children that each node has lost.
func (p *pruner) goingWith(u unit, left map[*page.Node]int) []*page.Block {
	blocks := u.Blocks()
	for n := u.Parent; n != p.root; n = n.Parent {
		left[n]++
		if left[n] < len(n.Children) || u.entry != nil && !n.IsDayOrYear() {
			break
		}
		blocks = append(blocks, n.OwnBlocks...)
	}
	return blocks
}

func (p *pruner) enough() bool {
	return p.size.Plus(p.summaryRoom(p.noteCount)).Fits(p.budget.Percent(pruneTarget))
}

// takeFrom takes units from the front of a queue while more must go, and returns the rest.
// With final set, the queue's last unit is the page's last: it stays if it can.
func (p *pruner) takeFrom(queue []unit, final bool) []unit {
	for i, u := range queue {
		isLast := final && i == len(queue)-1
		switch {
		case p.enough():
			return queue[i:]
		case isLast && p.size.Plus(p.summaryRoom(min(p.noteCount, 1))).Fits(p.budget):
			return queue[i:]
		case p.goesInParts(u, isLast || p.isNewestOfRank(queue[i:])):
			return append(p.takeFrom(p.partsOf(u), isLast), queue[i+1:]...)
		case isLast && p.keepsLast(u):
			return queue[i:]
		default:
			p.take(u)
		}
	}
	return nil
}

// isNewestOfRank reports whether the first unit of a queue is from the page's newest day, and all after it rank higher.
func (p *pruner) isNewestOfRank(queue []unit) bool {
	isNews := queue[0].reason >= PlainText && dayOf(queue[0].age) >= p.newestDay
	return isNews && len(queue) > 1 && queue[0].rank() < queue[1].rank()
}

// goesInParts reports whether a unit leaves bit by bit: it is the newest, or its going would leave the page too empty.
func (p *pruner) goesInParts(u unit, isNewest bool) bool {
	if len(u.Children) == 0 || !divisible(u.Node) || p.whole[u.Node] {
		return false
	}
	after := p.size.Minus(u.size).Plus(p.summaryRoom(p.noteCount + 1))
	return isNewest || after.Fits(p.budget.Percent(pruneFloor))
}

// keepsLast reports whether the page's last unit stays, though that leaves no room for the summary.
func (p *pruner) keepsLast(u unit) bool {
	return p.automatic && u.reason != TooLarge || p.size.Fits(p.budget)
}

// divisible reports whether the parts of n make sense apart. A paragraph's lines do where it is too long to be prose.
func divisible(n *page.Node) bool { return !n.IsParagraph || len(n.Children) > introLines }

func (p *pruner) take(u unit) {
	p.leaving = append(p.leaving, u)
	if u.entry != nil || !p.archive.Holds(u.Node, p.links) {
		p.noteCount++
	}
	blocks := p.goingWith(u, p.left)
	p.size = p.size.Minus(page.SizeOfBlocks(blocks))
	for _, b := range blocks {
		p.gone[b] = true
	}
}
