package page

import (
	"slices"

	"ctxjournal/internal/markdown"
)

// Node is a part of a page that can move as a whole: a section, a list with its lead-in, a table, a paragraph, an item or a row.
type Node struct {
	Parent    *Node
	Children  []*Node
	OwnBlocks []*Block // a leaf's text; else what introduces the children, and stays while any of them does
	Section   *Section // if it is one
	Day       string   // the date that it states itself

	InSeries    bool // an item, a row or a dated line: one of a series
	IsParagraph bool // a paragraph, whose children are its lines
	Protected   bool // it never leaves
	IsWrapper   bool // its first and last children are the tags that open and close it
}

func (n *Node) adopt(child *Node) *Node {
	child.Parent, n.Children = n, append(n.Children, child)
	return child
}

// Nodes visits n and all below it in page order, until yield returns false.
func (n *Node) Nodes(yield func(*Node) bool) { n.walk(yield) }

func (n *Node) walk(yield func(*Node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.Children, func(child *Node) bool { return !child.walk(yield) })
}

// Any reports whether n, or anything below it, passes the test.
func (n *Node) Any(test func(*Node) bool) bool {
	return !n.walk(func(d *Node) bool { return !test(d) })
}

// Blocks lists the blocks of n and of all below it, in page order.
func (n *Node) Blocks() []*Block {
	var blocks []*Block
	for d := range n.Nodes {
		blocks = append(blocks, d.OwnBlocks...)
	}
	return blocks
}

// Date is the day that n or the nearest part around it states.
func (n *Node) Date() string {
	for n.Day == "" && n.Parent != nil {
		n = n.Parent
	}
	return n.Day
}

// Outline arranges a page's blocks as a tree. What stands above the first section hangs from the root. A date after today is no date.
func (p *Page) Outline(today string) *Node {
	root := &Node{}
	o := outliner{top: root, open: root, wrappers: p.findWrappers()}
	for i, s := range p.Sections {
		isTitle := i == 1 && p.hasTitle()
		if s.Heading != nil && !isTitle {
			o.openSection(s)
		}
		o.addBlocks(s.Blocks)
	}
	for n := range root.Nodes {
		if n.Day > today {
			n.Day = ""
		}
	}
	return root
}

// hasTitle reports whether the first heading names the file, rather than opening its first section.
func (p *Page) hasTitle() bool {
	if len(p.Sections) < 2 || p.Sections[1].Level != 1 || p.Sections[1].IsPinned() {
		return false
	}
	first := p.Sections[1]
	return first.Day == "" || !first.IsDay && !slices.ContainsFunc(p.Sections[2:], func(s *Section) bool { return s.Level == 1 })
}

// IsDay reports whether n is a section whose heading is nothing but a date.
func (n *Node) IsDay() bool { return n.Section != nil && n.Section.IsDay }

// IsDayOrYear reports whether n is a section where entries stand by their date.
func (n *Node) IsDayOrYear() bool { return n.Section != nil && n.Section.IsDayOrYear() }

// IsBullet reports whether n is one list item.
func (n *Node) IsBullet() bool { return len(n.OwnBlocks) == 1 && n.OwnBlocks[0].Kind == markdown.Item }

// AnyDay is a "today" that no date lies after.
const AnyDay = "9999-12-31"

// CountNodes counts those of the nodes, and of all below them, that pass a test.
func CountNodes(nodes []*Node, test func(*Node) bool) int {
	count := 0
	for _, n := range nodes {
		for d := range n.Nodes {
			if test(d) {
				count++
			}
		}
	}
	return count
}

// IsDated reports whether a node states a date itself.
func IsDated(n *Node) bool { return n.Day != "" }

// IsUnder reports whether n is, or lies in, a section that passes a test.
func (n *Node) IsUnder(test func(*Section) bool) bool {
	for ; n != nil; n = n.Parent {
		if n.Section != nil && test(n.Section) {
			return true
		}
	}
	return false
}

// IsGroup reports whether n is a list, table or run of dated lines: it has parts, and is neither a section nor a paragraph.
func (n *Node) IsGroup() bool { return len(n.Children) > 0 && n.Section == nil && !n.IsParagraph }
