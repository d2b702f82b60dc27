package journal

import (
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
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

// fill groups the blocks of one section into nodes.
func (n *node) fill(blocks []*block) {
	under, series := n, n // under a line that is a date, and within that, under a lead-in or a table's header
	var last *node
	for i := 0; i < len(blocks); i++ {
		b, next := blocks[i], blocks[min(i+1, len(blocks)-1)]
		leaf := &node{own: []*block{b}, day: statedDay(b), kept: isPlumbing(b)}
		continues := last != nil && !last.kept && !leaf.kept && !last.isBullet()
		switch isLine := b.kind == markdown.Paragraph; {
		case isLine && next != b && next.gap == "" && tableRule().MatchString(next.text):
			series, last = under.adopt(&node{own: []*block{b, next}}), nil
			i++
		case isLine && series.isTable() && (b.gap == "" && strings.Contains(b.text, "|") || isRow(b)):
			leaf.listed, leaf.day = true, rowDay(b)
			last = series.adopt(leaf)
		case isLine && leaf.day != "" && isDateLine(b) && next != b:
			under = n.adopt(leaf)
			series, last = under, nil
		case b.kind == markdown.Item || isLine && (leaf.day != "" && (b.gap != "" || last == nil || opensWithDate(b)) || isRow(b)):
			if series.isTable() || isLine && !opensWithDate(b) {
				series = under
			}
			if b.kind == markdown.Item && continues && last.leadsIn() {
				series = last.flatten()
			}
			leaf.listed = true
			last = series.adopt(leaf)
		case continues && isLine && b.gap == "" && last.prose && len(last.own) == 0:
			last.adopt(leaf)
		case continues && (!isLine || b.gap == ""): // code, a quotation or a rule goes with the words before it
			last = last.lastLeaf()
			last.own = append(last.own, b)
		case isLine && !leaf.kept:
			series, last = under, under.adopt(&node{prose: true})
			last.adopt(leaf)
		default:
			last = series.adopt(leaf)
		}
	}
}

func (n *node) isDaily() bool { return n.section != nil && n.section.daily }

func (n *node) isBullet() bool { return len(n.own) == 1 && n.own[0].kind == markdown.Item }

func (n *node) isTable() bool {
	return len(n.own) == 2 && n.section == nil && tableRule().MatchString(n.own[1].text)
}

func (n *node) lastLeaf() *node {
	if len(n.children) > 0 {
		return n.children[len(n.children)-1]
	}
	return n
}

// leadsIn reports whether n is a paragraph that introduces a list.
func (n *node) leadsIn() bool {
	if !n.prose {
		return false
	}
	words := strings.TrimSpace(n.lastLeaf().own[0].text)
	bare := strings.TrimRight(words, "*_")
	return strings.HasSuffix(bare, ":") || strings.HasSuffix(bare, "：") || len(n.children) == 1 && bare != words && words[0] == words[len(words)-1]
}

// flatten makes a paragraph the introduction of what follows it.
func (n *node) flatten() *node {
	n.own, n.children, n.prose = n.blocks(), nil, false
	return n
}

var (
	tableRule  = text.Pattern(`^ *(?:\|? *:?-+:? *)?(?:\| *:?-+:? *)+\|?\s*$`)
	definition = text.Pattern(`^ {0,3}(\[[^\[\]]+\]): +\S+(?: +["'(].*)?\s*$`)
	importLine = text.Pattern(`^(?:[-*+] +)?@[\w.~/-]*[./][\w./-]+\s*$`)
)

// isPlumbing reports whether other text, or an agent's loader, depends on the block being in this very file.
func isPlumbing(b *block) bool {
	first := strings.TrimLeft(b.text, "-*+ ")
	return b.kind == markdown.FrontMatter ||
		b.kind == markdown.Paragraph && strings.HasPrefix(first, "[") && definition().MatchString(b.text) ||
		strings.HasPrefix(first, "@") && importLine().MatchString(b.text)
}

func isRow(b *block) bool { return strings.HasPrefix(strings.TrimLeft(b.text, " "), "|") }
