// Package markdown finds the parts of a document (front matter, blocks, fences, links, imports) as byte spans,
// and makes other people's words safe to put in one. Edits are splices, never a re-rendering.
package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"

	"ctxjournal/internal/text"
)

// Kind is what a top-level block is.
type Kind int

// The kinds of block.
const (
	Other     Kind = iota + 1 // a quotation or a rule
	Paragraph                 // also a table, or link definitions
	Heading
	Item // one item of a list, with all that is nested in it
	Code
	HTML
	FrontMatter
)

// Block is a run of whole lines, without the blank lines around it.
type Block struct {
	Kind       Kind
	Start, End int    // byte offsets; End is past the last line's end
	Level      int    // of a heading
	Title      string // of a heading, without its marks
}

var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
})

// Blocks splits a document into its top-level blocks. Only blank lines, and a byte order mark, lie outside them.
func Blocks(source string) []Block {
	var blocks []Block
	offset := BodyStart(source)
	if offset > bomSize(source) {
		blocks = append(blocks, Block{Kind: FrontMatter, Start: bomSize(source)})
	}
	body := []byte(source[offset:])
	add := func(node ast.Node) {
		block := describe(node, body)
		block.Start = offset + strings.LastIndexByte(source[offset:offset+min(max(node.Pos(), 0), len(body))], '\n') + 1
		if len(blocks) == 0 || block.Start > blocks[len(blocks)-1].Start {
			blocks = append(blocks, block)
		}
	}
	for node := blockParser().Parse(gmtext.NewReader(body)).FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() != ast.KindList {
			add(node)
			continue
		}
		for item := node.FirstChild(); item != nil; item = item.NextSibling() {
			add(item)
		}
	}
	next := len(source)
	for i := len(blocks) - 1; i >= 0; i-- {
		blocks[i].End = blocks[i].Start + withoutBlankTail(source[blocks[i].Start:next])
		next = blocks[i].Start
	}
	return blocks
}

func describe(node ast.Node, source []byte) Block {
	switch node := node.(type) {
	case *ast.Heading:
		return Block{Kind: Heading, Level: node.Level, Title: strings.Join(strings.Fields(string(node.Lines().Value(source))), " ")}
	case *ast.ListItem:
		return Block{Kind: Item}
	case *ast.Paragraph:
		return Block{Kind: Paragraph}
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		return Block{Kind: Code}
	case *ast.HTMLBlock:
		return Block{Kind: HTML}
	}
	return Block{Kind: Other}
}

// withoutBlankTail is the length of s up to the end of its last line that holds anything.
func withoutBlankTail(s string) int {
	last := len(strings.TrimRight(s, " \t\r\n"))
	if end := strings.IndexByte(s[last:], '\n'); end >= 0 {
		return last + end + 1
	}
	return len(s)
}

// IsComment reports whether the block opens with an HTML comment.
func (b Block) IsComment(source string) bool {
	return b.Kind == HTML && strings.HasPrefix(strings.TrimLeft(source[b.Start:b.End], " "), "<!--")
}

var comment = text.Pattern(`(?s)<!--.*?-->`)

// WithoutComments takes out the HTML comments that stand as blocks of their own.
func WithoutComments(source string) string {
	if !strings.Contains(source, "<!--") {
		return source
	}
	var kept strings.Builder
	done := 0
	for _, block := range Blocks(source) {
		if !block.IsComment(source) {
			continue
		}
		kept.WriteString(source[done:block.Start])
		if rest := comment().ReplaceAllString(source[block.Start:block.End], ""); strings.TrimSpace(rest) != "" {
			kept.WriteString(rest)
		}
		done = block.End
	}
	return kept.String() + source[done:]
}
