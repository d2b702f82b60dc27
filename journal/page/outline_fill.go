package page

import (
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
)

// filler groups the blocks of one section into nodes.
type filler struct {
	section *Node
	day     *Node // the section, or the last line in it that is nothing but a date
	series  *Node // that, or the lead-in or table header below it
	last    *Node // the last item, row or paragraph
}

func (n *Node) fill(blocks []*Block) {
	f := filler{section: n, day: n, series: n}
	for i := 0; i < len(blocks); i++ {
		b, next := blocks[i], &Block{}
		if i+1 < len(blocks) {
			next = blocks[i+1]
		}
		leaf := &Node{OwnBlocks: []*Block{b}, Day: statedDay(b), Protected: MustStayInFile(b)}
		switch {
		case b.Kind != markdown.Paragraph:
			f.addBlock(leaf)
		case next.Kind == markdown.Paragraph && next.Gap == "" && tableRule().MatchString(next.Text):
			f.series, f.last = f.day.adopt(&Node{OwnBlocks: []*Block{b, next}}), nil
			i++
		default:
			f.addLine(leaf, next)
		}
	}
}

// continues reports whether a leaf may become part of the one before it.
func (f *filler) continues(leaf *Node) bool {
	if f.last == nil || f.last.IsBullet() {
		return false
	}
	return !f.last.Protected && !leaf.Protected
}

// extend adds a block to the last leaf: code, a quotation or a rule goes with the words before it.
func (f *filler) extend(b *Block) {
	end := f.last.lastLeaf()
	end.OwnBlocks = append(end.OwnBlocks, b)
}

func (f *filler) addBlock(leaf *Node) {
	leaf.InSeries = leaf.IsBullet()
	switch {
	case !leaf.InSeries && f.continues(leaf):
		f.extend(leaf.OwnBlocks[0])
		return
	case leaf.InSeries && f.continues(leaf) && f.last.leadsIn():
		f.series = f.last.flatten()
	case f.series.isTable():
		f.series = f.day
	}
	f.last = f.series.adopt(leaf)
}

func (f *filler) addLine(leaf *Node, next *Block) {
	b := leaf.OwnBlocks[0]
	joined := b.Gap == "" && f.continues(leaf)
	opensSeries := next.Kind == markdown.Paragraph && next.Gap == "" && opensWithDate(next)
	followsProse := joined && f.last.IsParagraph && !f.last.leadsIn()
	startsDatedLine := opensWithDate(b) && (!followsProse || opensSeries)
	continuesTable := f.series.isTable() && b.Gap == "" && strings.Contains(b.Text, "|")
	if joined && !startsDatedLine && !IsRow(b) {
		leaf.Day = "" // wrapped prose may break before a date, or after one
	}
	switch {
	case IsRow(b) || continuesTable:
		leaf.InSeries, leaf.Day = true, rowDay(b)
		if !f.series.isTable() {
			f.series = f.day
		}
		f.last = f.series.adopt(leaf)
	case leaf.Day != "" && isDateLine(b) && next.Kind != 0:
		f.day = f.section.adopt(leaf)
		f.series, f.last = f.day, nil
	case leaf.Day != "" || leaf.Protected:
		leaf.InSeries = leaf.Day != ""
		f.series, f.last = f.day, f.day.adopt(leaf)
	case joined && f.last.IsParagraph:
		f.last.adopt(leaf)
	case joined:
		f.extend(b)
	default:
		f.series, f.last = f.day, f.day.adopt(&Node{IsParagraph: true})
		f.last.adopt(leaf)
	}
}

func (n *Node) isTable() bool {
	return len(n.OwnBlocks) == 2 && n.Section == nil && tableRule().MatchString(n.OwnBlocks[1].Text)
}

func (n *Node) lastLeaf() *Node {
	if len(n.Children) > 0 {
		return n.Children[len(n.Children)-1]
	}
	return n
}

// leadsIn reports whether n is a paragraph that introduces a list.
func (n *Node) leadsIn() bool {
	if !n.IsParagraph {
		return false
	}
	line := strings.TrimSpace(n.lastLeaf().OwnBlocks[0].Text)
	bare := strings.TrimRight(line, "*_")
	isEmphasised := len(n.Children) == 1 && bare != line && line[0] == line[len(line)-1]
	isWarning := len(n.Children) == 1 && len(line) <= Excerpt && words.Negates(line) // "Never do any of these."
	return text.HasSuffix(bare, ":", "：") || isEmphasised || isWarning
}

// flatten makes a paragraph the introduction of what follows it.
func (n *Node) flatten() *Node {
	n.OwnBlocks, n.Children, n.IsParagraph = n.Blocks(), nil, false
	return n
}

var (
	tableRule  = text.Pattern(`^ *(?:\|? *:?-+:? *)?(?:\| *:?-+:? *)+\|?\s*$`)
	definition = text.Pattern(`^ {0,3}(\[[^\[\]]+\]): +\S+(?: +["'(].*)?\s*$`)
	importLine = text.Pattern(`^(?:[-*+] +)?@[\w.~/-]*[./][\w./-]+\s*$`)
)

// MustStayInFile reports whether other text, or an agent's loader, depends on the block being in this very file.
func MustStayInFile(b *Block) bool {
	first := strings.TrimLeft(b.Text, "-*+ ")
	definesLink := b.Kind == markdown.Paragraph && strings.HasPrefix(first, "[") && definition().MatchString(b.Text)
	imports := strings.HasPrefix(first, "@") && importLine().MatchString(b.Text)
	return b.Kind == markdown.FrontMatter || definesLink || imports
}

// IsRow reports whether b is a line of a table.
func IsRow(b *Block) bool { return strings.HasPrefix(strings.TrimLeft(b.Text, " "), "|") }
