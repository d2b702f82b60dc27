package journal

import (
	"slices"

	"ctxjournal/internal/markdown"
)

// node is a part of a page that can move as a whole: a section, a list with its lead-in, a table, a paragraph, an item or a row.
type node struct {
	parent   *node
	children []*node
	own      []*block // a leaf's text; else what introduces the children, and stays while any of them does
	section  *section // if it is one
	day      string   // the date that it states itself

	listed bool // an item, a row or a dated line: one of a series
	prose  bool // a paragraph, whose children are its lines
	kept   bool // it never leaves
}

func (n *node) adopt(child *node) *node {
	child.parent, n.children = n, append(n.children, child)
	return child
}

// each visits n and all below it in page order, until yield returns false.
func (n *node) each(yield func(*node) bool) { n.walk(yield) }

func (n *node) walk(yield func(*node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.children, func(child *node) bool { return !child.walk(yield) })
}

// has reports whether n, or anything below it, passes the test.
func (n *node) has(test func(*node) bool) bool {
	return !n.walk(func(d *node) bool { return !test(d) })
}

func (n *node) blocks() []*block {
	var blocks []*block
	for d := range n.each {
		blocks = append(blocks, d.own...)
	}
	return blocks
}

// date is the day that n or the nearest part around it states.
func (n *node) date() string {
	for n.day == "" && n.parent != nil {
		n = n.parent
	}
	return n.day
}

// outline arranges a page's blocks as a tree. What stands above the first section hangs from the root. A date after today is no date.
func (p *page) outline(today string) *node {
	root := &node{}
	open := root
	for i, s := range p.sections {
		if s.heading == nil || i == 1 && p.hasTitle() {
			root.fill(s.blocks)
			continue
		}
		for open != root && (open.section.level >= s.level || s.named(earlierTitle) && s.level <= 2) {
			open = open.parent
		}
		open = open.adopt(&node{own: []*block{s.heading}, section: s, day: s.day, kept: s.isPinned()})
		open.fill(s.blocks)
	}
	for n := range root.each {
		if n.day > today {
			n.day = ""
		}
	}
	return root
}

// hasTitle reports whether the first heading names the file, rather than opening its first section.
func (p *page) hasTitle() bool {
	if len(p.sections) < 2 || p.sections[1].level != 1 || p.sections[1].isPinned() {
		return false
	}
	first := p.sections[1]
	return first.day == "" || !first.daily && !slices.ContainsFunc(p.sections[2:], func(s *section) bool { return s.level == 1 })
}

func (n *node) isDaily() bool { return n.section != nil && n.section.daily }

func (n *node) isBullet() bool { return len(n.own) == 1 && n.own[0].kind == markdown.Item }
