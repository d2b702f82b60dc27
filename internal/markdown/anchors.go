package markdown

import (
	"html"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"ctxjournal/internal/text"
)

var (
	namedAnchor = text.Pattern(`(?:\s(?:id|name)\s*=\s*["']?|\{:? ?#)([^\s"'<>{}]+)`)
	anyTag      = text.Pattern(`</?[A-Za-z][^<>]*>`)
	underscores = text.Pattern(`(^|\s)_+([^_]+)_+($|\s)`)
)

// Anchors lists the fragments that lead into a document: those of its headings in order, as GitHub
// makes them, and those that it names itself with an id, a name or {#…}. All are in lower case.
func Anchors(source string) (headings, named []string) {
	for _, anchor := range HeadingAnchors(source) {
		headings = append(headings, anchor)
	}
	if strings.Contains(source, "<") || strings.Contains(source, "{") {
		for _, match := range namedAnchor().FindAllStringSubmatch(source, -1) {
			named = append(named, strings.ToLower(match[1]))
		}
	}
	return headings, named
}

// HeadingAnchors yields the line of each heading, counted from 1, and the anchor that GitHub makes for it.
// A heading whose anchor is taken gets the first number that is free.
func HeadingAnchors(source string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		uses, line, read := map[string]int{}, 1, 0
		for leaf := range Leaves(source, BodyStart(source)) {
			if leaf.Kind != Heading {
				continue
			}
			base := slug(source, leaf.Span())
			anchor := base
			for uses[anchor] > 0 {
				anchor = base + "-" + strconv.Itoa(uses[base])
				uses[base]++
			}
			uses[anchor] = 1
			line, read = line+strings.Count(source[read:leaf.Span().Start], "\n"), leaf.Span().Start
			if !yield(line, anchor) {
				return
			}
		}
	}
}

// slug makes an anchor of a heading's title, as GitHub does.
func slug(source string, title Span) string {
	var shown strings.Builder
	for _, piece := range Pieces(source, title) {
		switch piece.Kind {
		case Words:
			shown.WriteString(html.UnescapeString(underscores().ReplaceAllString(anyTag().ReplaceAllString(piece.In(source), ""), "$1$2$3")))
		case CodeSpan:
			shown.WriteString(piece.In(source))
		case Link:
			shown.WriteString(piece.Label.In(source))
		}
	}
	return strings.Map(func(c rune) rune {
		switch {
		case c == ' ':
			return '-'
		case c == '-' || c == '_' || unicode.In(c, unicode.L, unicode.Nd, unicode.Nl, unicode.M):
			return unicode.ToLower(c)
		}
		return -1
	}, strings.TrimSpace(shown.String()))
}
