package prune

import (
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/summary"
	"ctxjournal/internal/text"
	"ctxjournal/journal/page"
)

// governingWords is the heading, lead-in, table header or wrapper's title of a node with parts.
// A date governs nothing, nor does the header of a dated log.
func governingWords(n *page.Node) (summary.Kind, string) {
	kind, words := summary.LeadIn, ""
	switch {
	case n.Section != nil && !n.Section.IsNamed(page.EarlierTitle):
		kind, words = summary.Heading, n.Section.Title
	case n.IsWrapper:
		words = strings.Trim(openingWords(wrapperTitle(n).Blocks()), " :")
	case n.Section != nil, len(n.OwnBlocks) == 0:
	case !page.IsRow(n.OwnBlocks[0]) || !slices.ContainsFunc(n.Children, page.IsDated):
		words = openingWords(n.OwnBlocks)
	}
	_, isDate := dates.Only(words)
	if isDate || n.IsDayOrYear() || !strings.ContainsFunc(words, unicode.IsLetter) {
		return kind, ""
	}
	return kind, words
}

// wrapperTitle is the part of a wrapper that says what it holds: its <summary>, or else its opening tag.
func wrapperTitle(wrapper *page.Node) *page.Node {
	if second := wrapper.Children[1]; strings.HasPrefix(second.Opening(), "<summary") {
		return second
	}
	return wrapper.Children[0]
}

// htmlMarks is a tag or a comment.
var htmlMarks = text.Pattern(`(?s)<!--.*?-->|<[^<>]*>`)

// openingWords is the first paragraph of some blocks, without the marks of a list or a quotation, or the cells of a row.
// A paragraph that ends in a colon takes in the next.
func openingWords(blocks []*page.Block) string {
	if page.IsRow(blocks[0]) {
		return rowWords(blocks[0].Text)
	}
	if blocks[0].Kind == markdown.HTML {
		titled, _, _ := strings.Cut(blocks[0].Text, "</summary>")
		return htmlMarks().ReplaceAllString(titled, " ")
	}
	if len(blocks) == 1 && isOneLineBullet(blocks[0]) {
		return blocks[0].Text[len("- "):]
	}
	source, words := page.Verbatim(blocks), ""
	for leaf := range markdown.Leaves(source, 0) {
		if leaf.Kind != markdown.Paragraph {
			break
		}
		for _, line := range leaf.Lines {
			if words != "" && opensField().MatchString(line.In(source)) && !leadsOn(words) {
				return words
			}
			words += " " + line.In(source)
		}
		if !leadsOn(words) {
			break
		}
	}
	return words
}

// isOneLineBullet reports whether a block is a bullet of one line with no other block in it, and so needs no parsing.
func isOneLineBullet(b *page.Block) bool {
	words, isBullet := strings.CutPrefix(b.Text, "- ")
	return isBullet && text.CountLines(words) == 1 && !text.HasPrefix(words, "```", "~~~", ">", "#", "- ")
}

// opensField is the start of a line that is a thought of its own, though no blank line comes before it: "**Cause:** …".
var opensField = text.Pattern(`^\*\*[^*]+(?:[:：]\*\*|\*\* ?[:：])`)

func leadsOn(words string) bool { return text.HasSuffix(strings.TrimRight(words, " *_"), ":", "：") }

// rowWords is a table row from its first cell that is more than a number or a date, without a last cell that only links to a file.
func rowWords(row string) string {
	cells := strings.Split(strings.Trim(strings.TrimSpace(row), "| "), " | ")
	first := slices.IndexFunc(cells, func(cell string) bool {
		cell, _, _ = strings.Cut(cell, "](")
		_, isDate := dates.Only(cell)
		return !isDate && strings.Trim(cell, "0123456789#.* ") != ""
	})
	cells = cells[max(first, 0):]
	if last := len(cells) - 1; last > 0 && fileLink().MatchString(cells[last]) {
		cells = cells[:last]
	}
	return strings.Join(cells, " | ")
}

// fileLink is a link whose label is a file's name.
var fileLink = text.Pattern(`^ *\[\S+\.\w+\]\(\S+\)$`)
