package prune

import (
	"cmp"
	"slices"

	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/statement"
)

// Reason is what a unit is, as far as that decides when it leaves.
type Reason int

// The reasons, from the least valuable to the most.
const (
	TooLarge Reason = iota
	FilesDeleted
	NoReasonGiven
	Transcript
	Finished
	PlainText // of which only the age is known
	Recent    // the newest plain text
	StandingSection
	OpenWork
	Lesson
	StandingRule
)

func (r Reason) String() string {
	return [...]string{
		"larger than the budget", "its files are deleted", "a revert with no reason", "a transcript", "finished work",
		"oldest", "a recent note", "a standing section", "open work", "a lesson", "standing rules",
	}[r]
}

func (r Reason) isWaste() bool { return r == Transcript || r == Finished }

func (r Reason) isLasting() bool { return r > PlainText }

// In percent of the budget.
const (
	recentShare   = 20 // the newest plain text that lasts as lessons do
	standingShare = 25 // the most that a short section is
	lastShare     = 50 // the undated text that outlasts all dated text
)

// unit is a node that may leave, with its place in the order.
type unit struct {
	*page.Node
	entry      *eventlog.Entry // if it was captured
	size       page.Size
	reason     Reason
	leavesLast bool
	age        string // a day, or a time in RFC 3339
	source     AgeSource
	place      int // of two that are equally old, the lower leaves first
}

// rank is the step of the order that a unit is in. All that lasts shares one, unless it leaves last.
func (u unit) rank() int {
	if u.leavesLast {
		return int(Recent) + 1
	}
	return int(min(u.reason, Recent))
}

func byRankThenAge(a, b unit) int { return cmp.Or(a.rank()-b.rank(), byAge(a, b)) }

// queue puts nodes, which are in page order, in the order that they leave.
func (p *pruner) queue(nodes []*page.Node) []unit {
	units := p.weigh(nodes)
	p.markStanding(units)
	slices.SortFunc(units, byAge)
	p.markRecent(units)
	p.markLast(units)
	slices.SortFunc(units, byRankThenAge)
	return units
}

// partsOf puts the parts of a unit that leaves bit by bit in the order that they leave.
func (p *pruner) partsOf(u unit) []unit {
	parts := p.weigh(p.units(u.Node))
	for i, part := range parts {
		lastsByPlace := u.reason == Recent || u.reason == StandingSection
		if u.IsParagraph || part.reason == PlainText && lastsByPlace {
			parts[i].reason = u.reason
		}
	}
	slices.SortFunc(parts, byRankThenAge)
	return parts
}

// weigh finds the size, the reason and the age of each node.
func (p *pruner) weigh(nodes []*page.Node) []unit {
	units := make([]unit, len(nodes))
	for i, n := range nodes {
		units[i] = unit{Node: n, entry: p.entryOf(n), size: page.SizeOfBlocks(n.Blocks())}
		units[i].reason = p.reasonFor(units[i])
	}
	p.setAges(units)
	return units
}

func (p *pruner) reasonFor(u unit) Reason {
	switch {
	case (len(u.Children) == 0 || p.whole[u.Node]) && !u.size.Fits(p.budget):
		return TooLarge
	case u.entry == nil:
		return p.worth[u.Node].reason
	case p.filesAreDeleted(u.entry):
		return FilesDeleted
	case u.entry.Kind == eventlog.Revert && !statement.GivesReason(u.entry.Text):
		return NoReasonGiven
	}
	return Lesson
}

// markStanding marks the short undated sections above a dated log, which starts at the first two dated units in a row.
// Nobody edits such a section while it holds, so its age says nothing. The units are in page order.
func (p *pruner) markStanding(units []unit) {
	logStart := 0
	for logStart+1 < len(units) && (units[logStart].Date() == "" || units[logStart+1].Date() == "") {
		logStart++
	}
	if logStart+1 >= len(units) {
		return
	}
	for i, u := range units[:logStart] {
		isPlain := u.reason == PlainText && u.Date() == ""
		if isPlain && p.sectionSize(u.Node).Fits(p.budget.Percent(standingShare)) {
			units[i].reason = StandingSection
		}
	}
}

// markRecent marks the newest plain text, so that old lessons do not crowd out all news. The units are oldest first.
func (p *pruner) markRecent(units []unit) {
	var size page.Size
	for i, u := range slices.Backward(units) {
		if u.reason != PlainText {
			continue
		}
		share := recentShare
		if size == (page.Size{}) && u.Date() != "" { // the very newest entry may be longer
			share = lastShare
		}
		size = size.Plus(u.size)
		if !size.Fits(p.budget.Percent(share)) {
			return
		}
		units[i].reason = Recent
	}
}

// markLast marks the undated text that lasts, as far as its share of the budget goes. The units are oldest first.
func (p *pruner) markLast(units []unit) {
	var lasting []*unit
	for i, u := range slices.Backward(units) {
		if u.reason > Recent && u.entry == nil && u.Date() == "" {
			lasting = append(lasting, &units[i])
		}
	}
	// Short sections are marked before long ones, so that one long list does not push out all the others.
	slices.SortStableFunc(lasting, func(a, b *unit) int {
		return cmp.Or(p.priorityToStay(a)-p.priorityToStay(b), p.sectionSize(a.Node).Bytes-p.sectionSize(b.Node).Bytes)
	})
	var size page.Size
	for _, u := range lasting {
		if more := size.Plus(u.size); more.Fits(p.budget.Percent(lastShare)) {
			size, u.leavesLast = more, true
		}
	}
}

// priorityToStay ranks the units that could leave last. The best have 0.
func (p *pruner) priorityToStay(u *unit) int {
	top := u.Node
	for top.Parent != p.root {
		top = top.Parent
	}
	switch {
	case u.reason == StandingSection || p.worth[top].byHeading:
		return 0
	case p.worth[u.Node].byHeading: // a subsection's
		return 1
	}
	return 2 // only a mark in it says that it lasts
}

// sectionSize measures n if it is a section, and else the text of the section around it, less any subsections.
func (p *pruner) sectionSize(n *page.Node) page.Size {
	if n.Section != nil {
		return page.SizeOfBlocks(n.Blocks())
	}
	for n.Section == nil && n.Parent != nil {
		n = n.Parent
	}
	size, known := p.sectionSizes[n]
	if !known {
		for _, child := range n.Children {
			if child.Section == nil {
				size = size.Plus(page.SizeOfBlocks(child.Blocks()))
			}
		}
		p.sectionSizes[n] = size
	}
	return size
}
