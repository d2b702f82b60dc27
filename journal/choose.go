package journal

import "slices"

// In percent of the budget.
const (
	pruneTarget = 90 // a prune goes down to here, so that the next commits fit as they are
	pruneFloor  = 60 // a section whose going would leave less than this goes bit by bit
)

// choose takes units off the page, in order, until it is somewhat under its budget.
func (p *pruner) choose() {
	p.noted = len(p.archive.units)
	for _, e := range p.log.entries {
		if isSummarized(e) {
			p.noted++
		}
	}
	queue := p.queue(p.units(p.root))
	p.size = sizeOf(p.page.String())
	if p.size.plus(p.summaryRoom(p.noted)).Fits(p.budget) { // only a summary that a merge doubled was too much
		return
	}
	reachable := p.fixedSize(queue).Fits(p.budget)
	if !reachable { // the page will be over in any case, so the newest day may as well stay
		queue = slices.DeleteFunc(queue, func(u unit) bool { return u.age >= p.newestDay })
	}
	gaps := map[*block]string{}
	for _, b := range p.page.each {
		gaps[b] = b.gap
	}
	for taken := -1; taken < len(p.leaving); {
		taken = len(p.leaving)
		queue = p.takeFrom(queue, reachable)
		p.page.takeOut(p.gone)
		p.size = sizeOf(p.page.String()) // blank lines make the running figure inexact
	}
	for b := range p.gone { // it may have stood in for another in the meantime
		b.gap = gaps[b]
	}
}

// fixedSize is what the page would be if the whole queue left.
func (p *pruner) fixedSize(queue []unit) Size {
	size, left := p.size, map[*node]int{}
	for _, u := range queue {
		size = size.minus(sizeOfBlocks(p.goingWith(u, left)))
	}
	return size
}

// goingWith lists a unit's blocks, and the headings that it is the last thing under. left counts the children that each node has lost.
func (p *pruner) goingWith(u unit, left map[*node]int) []*block {
	blocks := u.blocks()
	for n := u.parent; n != p.root; n = n.parent {
		if left[n]++; left[n] < len(n.children) || u.entry != nil && !n.isDaily() {
			break
		}
		blocks = append(blocks, n.own...)
	}
	return blocks
}

func (p *pruner) enough() bool {
	return p.size.plus(p.summaryRoom(p.noted)).Fits(p.budget.percent(pruneTarget))
}

// takeFrom takes units from the front of a queue while more must go, and returns the rest.
// With final set, the queue's last unit is the page's last: it stays if it can.
func (p *pruner) takeFrom(queue []unit, final bool) []unit {
	for i, u := range queue {
		isLast := final && i == len(queue)-1
		isNewest := isLast || i+1 < len(queue) && u.reason == Oldest && queue[i+1].reason == StandingRule
		after := p.size.minus(sizeOfBlocks(u.blocks()))
		switch {
		case p.enough():
			return queue[i:]
		case isLast && p.size.plus(p.summaryRoom(min(p.noted, 1))).Fits(p.budget):
			return queue[i:]
		case len(u.children) > 0 && (isNewest || after.plus(p.summaryRoom(p.noted+1)).Fits(p.budget.percent(pruneFloor))) && u.divisible():
			return append(p.takeFrom(p.queue(p.units(u.node)), isLast), queue[i+1:]...)
		case isLast && (p.automatic && u.reason != TooLarge || p.size.Fits(p.budget)):
			return queue[i:]
		default:
			p.take(u)
		}
	}
	return nil
}

// divisible reports whether the parts of n make sense apart. A paragraph's lines do where it is too long to be prose.
func (n *node) divisible() bool { return !n.prose || len(n.children) > introLines }

func (p *pruner) take(u unit) {
	p.leaving = append(p.leaving, u)
	if u.entry != nil || !p.archive.holds(u.node, p.links) {
		p.noted++
	}
	blocks := p.goingWith(u, p.left)
	p.size = p.size.minus(sizeOfBlocks(blocks))
	for _, b := range blocks {
		p.gone[b] = true
	}
}
