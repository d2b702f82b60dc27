package journal

import (
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// filler groups the blocks of one section into nodes.
type filler struct {
	section *node
	day     *node // the section, or the last line in it that is nothing but a date
	series  *node // that, or the lead-in or table header below it
	last    *node // the last item, row or paragraph
}

func (n *node) fill(blocks []*block) {
	f := filler{section: n, day: n, series: n}
	for i := 0; i < len(blocks); i++ {
		b, next := blocks[i], &block{}
		if i+1 < len(blocks) {
			next = blocks[i+1]
		}
		leaf := &node{own: []*block{b}, day: statedDay(b), kept: isPlumbing(b)}
		switch {
		case b.kind != markdown.Paragraph:
			f.addBlock(leaf)
		case next.kind == markdown.Paragraph && next.gap == "" && tableRule().MatchString(next.text):
			f.series, f.last = f.day.adopt(&node{own: []*block{b, next}}), nil
			i++
		default:
			f.addLine(leaf, next)
		}
	}
}

// continues reports whether a leaf may become part of the one before it.
func (f *filler) continues(leaf *node) bool {
	return f.last != nil && !f.last.kept && !leaf.kept && !f.last.isBullet()
}

// extend adds a block to the last leaf: code, a quotation or a rule goes with the words before it.
func (f *filler) extend(b *block) {
	end := f.last.lastLeaf()
	end.own = append(end.own, b)
}

func (f *filler) addBlock(leaf *node) {
	switch leaf.listed = leaf.isBullet(); {
	case !leaf.listed && f.continues(leaf):
		f.extend(leaf.own[0])
		return
	case leaf.listed && f.continues(leaf) && f.last.leadsIn():
		f.series = f.last.flatten()
	case f.series.isTable():
		f.series = f.day
	}
	f.last = f.series.adopt(leaf)
}

func (f *filler) addLine(leaf *node, next *block) {
	b := leaf.own[0]
	joined := b.gap == "" && f.continues(leaf)
	opensSeries := next.kind == markdown.Paragraph && next.gap == "" && opensWithDate(next)
	if joined && (!opensWithDate(b) || f.last.prose && !f.last.leadsIn() && !opensSeries) && !isRow(b) {
		leaf.day = "" // wrapped prose may break before a date, or after one
	}
	switch {
	case isRow(b) || f.series.isTable() && b.gap == "" && strings.Contains(b.text, "|"):
		if leaf.listed, leaf.day = true, rowDay(b); !f.series.isTable() {
			f.series = f.day
		}
		f.last = f.series.adopt(leaf)
	case leaf.day != "" && isDateLine(b) && next.kind != 0:
		f.day = f.section.adopt(leaf)
		f.series, f.last = f.day, nil
	case leaf.day != "" || leaf.kept:
		leaf.listed = leaf.day != ""
		f.series, f.last = f.day, f.day.adopt(leaf)
	case joined && f.last.prose:
		f.last.adopt(leaf)
	case joined:
		f.extend(b)
	default:
		f.series, f.last = f.day, f.day.adopt(&node{prose: true})
		f.last.adopt(leaf)
	}
}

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
