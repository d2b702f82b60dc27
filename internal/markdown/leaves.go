package markdown

import (
	"iter"
	"strings"

	"github.com/yuin/goldmark/ast"
	gmtext "github.com/yuin/goldmark/text"
)

// Span is a range of bytes.
type Span struct{ Start, End int }

// In returns the span's bytes.
func (s Span) In(source string) string { return source[s.Start:s.End] }

// Leaf is a block that holds text and no other block: a Paragraph, a Heading, Code or HTML.
type Leaf struct {
	Kind     Kind
	Lines    []Span // never empty; without the marks of the lists and quotations around them, or line ends
	Level    int    // of a heading
	Language string // of fenced code, in lower case
	Depth    int    // how many list items it is in
	Opens    bool   // it is the first block of its list item
}

// Span runs from the leaf's first line to its last.
func (l Leaf) Span() Span { return Span{l.Lines[0].Start, l.Lines[len(l.Lines)-1].End} }

// Leaves yields the leaf blocks of source[from:], in order.
func Leaves(source string, from int) iter.Seq[Leaf] { return leavesBy(source, from, 64<<10) }

// leavesBy parses about size bytes at a time, since the parser's tree can take hundreds of times the memory of its text.
func leavesBy(source string, from, size int) iter.Seq[Leaf] {
	return func(yield func(Leaf) bool) {
		for start, reach := from, size; start < len(source); {
			end := len(source)
			if line := strings.IndexByte(source[min(start+reach, end):], '\n'); line >= 0 {
				end = start + reach + line + 1
			}
			leaves := parseLeaves(source[:end], start)
			if end < len(source) {
				leaves, end = beforeLastFreshStart(source, leaves, start)
			}
			for _, leaf := range leaves {
				if !yield(leaf) {
					return
				}
			}
			if end > start {
				start, reach = end, size
			} else { // no place to cut: try more at once
				reach *= 8
			}
		}
	}
}

// beforeLastFreshStart cuts leaves at the last line that reads the same whatever came before it: an unindented
// paragraph, heading or list item. It returns where that line starts, or start if there is none.
func beforeLastFreshStart(source string, leaves []Leaf, start int) ([]Leaf, int) {
	for i := len(leaves) - 1; i > 0; i-- {
		leaf := leaves[i]
		line := strings.LastIndexByte(source[:leaf.Lines[0].Start], '\n') + 1
		isAtMargin := source[line] > ' ' && source[line] != '>'
		if isAtMargin && (leaf.Kind == Paragraph || leaf.Kind == Heading) {
			return leaves[:i], line
		}
	}
	return nil, start
}

func parseLeaves(source string, from int) []Leaf {
	var leaves []Leaf
	body, depth := []byte(source[from:]), 0
	_ = ast.Walk(blockParser().Parse(gmtext.NewReader(body)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch {
		case node.Kind() == ast.KindListItem && entering:
			depth++
		case node.Kind() == ast.KindListItem:
			depth--
		case entering && node.Type() == ast.TypeBlock && node.Lines().Len() > 0:
			leaf, segments := describeLeaf(node, body)
			leaf.Depth, leaf.Opens = depth, node.PreviousSibling() == nil && node.Parent().Kind() == ast.KindListItem
			leaf.Lines = make([]Span, len(segments))
			for i, line := range segments {
				start := from + line.Start
				leaf.Lines[i] = Span{start, start + len(strings.TrimRight(source[start:from+line.Stop], "\r\n"))}
			}
			leaves = append(leaves, leaf)
		}
		return ast.WalkContinue, nil
	})
	return leaves
}

func describeLeaf(node ast.Node, body []byte) (Leaf, []gmtext.Segment) {
	segments := node.Lines().Sliced(0, node.Lines().Len())
	switch node := node.(type) {
	case *ast.Heading:
		return Leaf{Kind: Heading, Level: node.Level}, segments
	case *ast.FencedCodeBlock:
		return Leaf{Kind: Code, Language: strings.ToLower(string(node.Language(body)))}, segments
	case *ast.CodeBlock:
		return Leaf{Kind: Code}, segments
	case *ast.HTMLBlock:
		if node.HasClosure() {
			segments = append(segments, node.ClosureLine)
		}
		return Leaf{Kind: HTML}, segments
	}
	return Leaf{Kind: Paragraph}, segments
}
