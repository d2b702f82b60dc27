package page

import (
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/summary"
	"ctxjournal/internal/text"
)

// IsSmallest reports whether n is an item, a row, a paragraph or a block of its own.
func (n *Node) IsSmallest() bool {
	isLeaf := len(n.Children) == 0 && n.Section == nil && n.Parent != nil
	return n.IsParagraph || isLeaf && !n.Parent.IsParagraph
}

// Context is the headings, lead-in and table header that n stands under.
func (n *Node) Context() []*Block {
	if n.Parent == nil {
		return nil
	}
	return slices.Concat(n.Parent.Context(), n.Parent.OwnBlocks)
}

// Line is where n started when the page was read.
func (n *Node) Line() int {
	for len(n.OwnBlocks) == 0 {
		n = n.Children[0]
	}
	return n.OwnBlocks[0].Line
}

// Words is all of a node's text on one line, without its first bullet or heading marks.
func (n *Node) Words() string {
	blocks := n.Blocks()
	words := text.Clean(Verbatim(blocks))
	switch {
	case n.Section != nil:
		return strings.TrimSuffix(text.Clean(n.Section.Title)+": "+text.Clean(Verbatim(blocks[1:])), ": ")
	case blocks[0].Kind == markdown.Item:
		_, words, _ = strings.Cut(words, " ")
		if day := blocks[0].FoldedDay; day != "" {
			words = strings.TrimPrefix(words, day+dayEnd)
		}
	}
	return words
}

// Opening is a node's heading or first words.
func (n *Node) Opening() string {
	for len(n.OwnBlocks) == 0 {
		n = n.Children[0]
	}
	line := firstLine(&Block{Text: n.OwnBlocks[0].Text[:min(len(n.OwnBlocks[0].Text), 16*Excerpt)]})
	return text.Clip(text.Clean(strings.TrimPrefix(line, n.OwnBlocks[0].Marker())), Excerpt)
}

// Topic is the heading that says most about n: one that forbids, else the nearest that is more than a date.
func (n *Node) Topic() string {
	topic := ""
	for above := n.Parent; above != nil && n.Parent != nil; above = above.Parent {
		title := ""
		if above.Section != nil {
			title = above.Section.Title
		} else if len(above.OwnBlocks) > 0 && !above.isTable() {
			title = text.Clean(above.OwnBlocks[len(above.OwnBlocks)-1].Text)
		}
		if summary.Forbids(title) {
			return title
		}
		namesTopic := above.Section != nil && !above.IsDayOrYear() && !above.Section.IsNamed(EarlierTitle)
		if topic == "" && namesTopic {
			topic = title
		}
	}
	return topic
}

// Excerpt is how many characters of an entry a message quotes.
const Excerpt = 72
