package journal

import (
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
)

// An introduction in a file with no sections is at most this long; more is content.
const (
	introLines = 12
	introBytes = 2000
)

// protect marks what never leaves, beyond what the outline knows: pinned entries, and the text above the first section.
func (p *pruner) protect() {
	var above []*node
	sections, handMade := 0, 0
	for _, n := range p.root.children {
		switch {
		case n.section == nil:
			above = append(above, n)
		case p.summarized[n.section]:
		case n.section.isPinned() || n.section.daily && n.has(p.isCaptured):
			sections++
		default:
			sections, handMade = sections+1, handMade+1
		}
	}
	// A file of dated lines does not become an introduction because capture put a heading below it.
	if sections == 0 || handMade == 0 && countNodes(above, isDated) >= 3 {
		above = above[:introduction(above)]
	}
	for _, n := range above {
		n.kept = true
	}
	for n := range p.root.each {
		e := p.entryOf(n)
		n.kept = n.kept || e != nil && e.Pinned || n.section == nil && n.parent != nil && n.parent.kept
		if n.section != nil && (n.parent.kept || p.automatic && n.section.named(earlierTitle)) {
			n.kept = true
		}
	}
}

// introduction counts the nodes that open a file with no sections: those before its series of items, rows or dated lines.
func introduction(nodes []*node) int {
	opensSeries := func(n *node) bool { return n.listed || n.day != "" }
	switch listed := countNodes(nodes, opensSeries); {
	case countNodes(nodes, isLink)*2 > listed:
		opensSeries = isLink
	case countNodes(nodes, isDated)*2 > listed:
		opensSeries = isDated
	}
	end := slices.IndexFunc(nodes, func(n *node) bool { return n.has(opensSeries) })
	if end < 0 {
		end = slices.IndexFunc(nodes, func(n *node) bool { return n.prose }) + 1
	}
	var size Size
	for i, n := range nodes[:end] {
		if size = size.plus(sizeOfBlocks(n.blocks())); size.Lines > introLines || size.Bytes > introBytes {
			return i
		}
	}
	return end
}

func isDated(n *node) bool { return n.day != "" }

func isLink(n *node) bool {
	return n.isBullet() && strings.HasPrefix(strings.TrimLeft(n.own[0].text, "-*+ "), "[") && strings.Contains(n.own[0].text, "](")
}

func countNodes(nodes []*node, test func(*node) bool) int {
	count := 0
	for _, n := range nodes {
		for d := range n.each {
			if test(d) {
				count++
			}
		}
	}
	return count
}

// entryOf returns the logged entry that a node is the bullet of, or nil.
func (p *pruner) entryOf(n *node) *Entry {
	if !n.isBullet() {
		return nil
	}
	if e := p.owners[n.own[0]]; e != nil && (e.State == Live || e.State == Pruned) {
		return e
	}
	return nil
}

func (p *pruner) isCaptured(n *node) bool { return p.entryOf(n) != nil }

// units lists the largest parts below n that may leave as one, in page order.
func (p *pruner) units(n *node) []*node {
	var units []*node
	for _, child := range n.children {
		switch {
		case child.kept:
		case len(child.children) > 0 && p.comesApart(child):
			units = append(units, p.units(child)...)
		case !p.automatic || child.date() != "" || p.isCaptured(child) && n.isDaily():
			units = append(units, child)
		}
	}
	return units
}

// comesApart reports whether the parts of n have lives of their own: a day's bullets, a log's dated entries, an index's links.
func (p *pruner) comesApart(n *node) bool {
	if n.has(func(d *node) bool { return d.kept || p.isCaptured(d) }) {
		return true
	}
	if n.section != nil && n.section.named(earlierTitle) || n.day != "" && (n.section == nil || n.section.daily) {
		return true
	}
	day := n.date()
	if day == "" && !p.automatic && n.divisible() && !sizeOfBlocks(n.blocks()).Fits(p.budget.percent(pruneTarget-earlierShare)) {
		return true // it cannot stay whole, so its older parts go before other sections do
	}
	otherDay := func(d *node) bool { return d.day != "" && d.day != day }
	if n.has(func(d *node) bool { return d.section != nil && otherDay(d) }) && (day == "" || countNodes(n.children, otherDay) > 2) {
		return true
	}
	parts := countNodes(n.children, (*node).isSmallest)
	dated := countNodes(n.children, func(d *node) bool { return d.isSmallest() && d.date() != "" })
	return day == "" && (dated*2 >= parts && dated > 0 || countNodes(n.children, isLink)*2 > parts)
}

func sizeOfBlocks(blocks []*block) Size {
	var size Size
	for _, b := range blocks {
		size = size.plus(sizeOf(b.gap)).plus(sizeOf(b.text))
	}
	return size
}

func (s Size) plus(other Size) Size  { return Size{s.Lines + other.Lines, s.Bytes + other.Bytes} }
func (s Size) minus(other Size) Size { return Size{s.Lines - other.Lines, s.Bytes - other.Bytes} }
func (s Size) percent(n int) Size    { return Size{s.Lines * n / 100, s.Bytes * n / 100} }
func (s Size) atMost(limit Size) Size {
	return Size{min(s.Lines, limit.Lines), min(s.Bytes, limit.Bytes)}
}

// Fits reports whether both measures are within the limit.
func (s Size) Fits(limit Size) bool { return s.Lines <= limit.Lines && s.Bytes <= limit.Bytes }

// fixGaps gives each block the blank lines that are printed above it, so that its size is known.
func (p *page) fixGaps() {
	previous := &block{}
	for _, b := range p.each {
		b.gap, b.after, previous = p.gapAbove(b, previous), previous.kind, b
	}
}

// takeOut removes blocks, and the sections whose headings are among them. What follows a removed block in the
// same list, table or paragraph takes over the blank lines above it.
func (p *page) takeOut(gone map[*block]bool) {
	p.sections = slices.DeleteFunc(p.sections, func(s *section) bool { return s.heading != nil && gone[s.heading] })
	for _, s := range p.sections {
		var opener *block
		for _, b := range s.blocks {
			switch {
			case gone[b] && opener == nil:
				opener = b
			case gone[b]:
				if b.gap != "" && opener.gap == "" && b.kind == markdown.Paragraph {
					opener = b
				}
			case opener != nil && b.gap == "" && opener.kind == b.kind:
				b.gap, b.after = opener.gap, opener.after
				fallthrough
			default:
				opener = nil
			}
		}
		s.blocks = slices.DeleteFunc(s.blocks, func(b *block) bool { return gone[b] })
	}
}
