package markdown

import (
	"html"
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
	seen := map[string]int{}
	for leaf := range Leaves(source, BodyStart(source)) {
		if leaf.Kind != Heading {
			continue
		}
		anchor := slug(source, leaf.Span())
		seen[anchor]++
		if seen[anchor] > 1 {
			anchor += "-" + strconv.Itoa(seen[anchor]-1)
		}
		headings = append(headings, anchor)
	}
	if strings.Contains(source, "<") || strings.Contains(source, "{") {
		for _, match := range namedAnchor().FindAllStringSubmatch(source, -1) {
			named = append(named, strings.ToLower(match[1]))
		}
	}
	return headings, named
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
		case c == '-' || c == '_' || unicode.In(c, unicode.L, unicode.N, unicode.M):
			return unicode.ToLower(c)
		}
		return -1
	}, strings.TrimSpace(shown.String()))
}
