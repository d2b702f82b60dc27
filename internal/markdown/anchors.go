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
	namedAnchor = text.Pattern(`(?:(?:^|\s)(?:id|name) ?=\s*["']?|\{:? ?#)([^\s"'<>{}]+)`)
	anyTag      = text.Pattern(`</?[A-Za-z][A-Za-z0-9-]*(?:\s[^<>]*)?/?>`)
	htmlHeading = text.Pattern(`(?is)<h[1-6](?:\s[^<>]*)?>(.*?)</h[1-6]>`)
	underscores = text.Pattern(`(^|[^\pL\pN_\\])_+([^_\s](?:.*?[^_\s])??)_+($|[^\pL\pN_])`)
)

// Anchors lists the fragments that lead into a document: those of its headings in order, as GitHub
// makes them, and those of its HTML headings and of each id, name or {#…}. All are in lower case.
func Anchors(source string) (headings, named []string) {
	for _, anchor := range HeadingAnchors(source) {
		headings = append(headings, anchor)
	}
	for line := range strings.Lines(source) {
		if text.ContainsAny(line, "id=", "name=", "id =", "name =") || strings.Contains(line, "{") && strings.Contains(line, "#") { // the pattern is slow
			for _, match := range namedAnchor().FindAllStringSubmatch(line, -1) {
				named = append(named, strings.ToLower(match[1]))
			}
		}
	}
	if strings.Contains(source, "</h") {
		for _, match := range htmlHeading().FindAllStringSubmatchIndex(source, -1) {
			named = append(named, slug(source, Span{match[2], match[3]}))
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
	return strings.Map(func(c rune) rune {
		switch {
		case c == ' ':
			return '-'
		case c == '-' || unicode.In(c, unicode.Pc, unicode.L, unicode.Nd, unicode.Nl, unicode.M):
			return unicode.ToLower(c)
		}
		return -1
	}, shownText(source, title))
}

// shownText is the text that some inline Markdown shows. An image has none.
func shownText(source string, within Span) string {
	var shown strings.Builder
	for _, piece := range Pieces(source, within) {
		switch piece.Kind {
		case Words:
			shown.WriteString(html.UnescapeString(withoutMarks(piece.In(source))))
		case CodeSpan:
			shown.WriteString(piece.In(source))
		case Link:
			if label := piece.Label; label.End > 0 && !strings.HasSuffix(source[:label.Start], "![") {
				shown.WriteString(shownText(source, label))
			}
		}
	}
	return shown.String()
}

// withoutMarks takes the HTML tags out of some words, and the underscores that emphasize them.
func withoutMarks(words string) string {
	if !strings.ContainsAny(words, "<_") {
		return words
	}
	return underscores().ReplaceAllString(anyTag().ReplaceAllString(words, ""), "$1$2$3")
}
