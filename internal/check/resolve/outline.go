package resolve

import (
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// Outline is the anchors of one version of a Markdown file.
type Outline struct {
	Headings []string // the anchors of its headings, in order

	anchors map[string]bool   // those and the ones in HTML
	byWords map[string]string // the first anchor with each spelling that wordsOf gives
}

// emojiStyle is an invisible character that follows some emoji. GitHub keeps it in an anchor, where no writer can see it.
const emojiStyle = "\ufe0f"

// OutlineOf parses a Markdown text, once.
func (p *Project) OutlineOf(content string) Outline {
	o, known := p.outlines[content]
	if !known {
		headings, named := markdown.Anchors(text.WithLineFeeds(content))
		o = Outline{headings, map[string]bool{}, map[string]string{}}
		for _, anchor := range slices.Backward(slices.Concat(headings, named)) {
			o.anchors[strings.ReplaceAll(anchor, emojiStyle, "")] = true
			o.byWords[wordsOf(anchor)] = anchor
		}
		p.outlines[content] = o
	}
	return o
}

// Has reports whether a link to an anchor works on GitHub.
func (o Outline) Has(anchor string) bool {
	return o.anchors[strings.ReplaceAll(anchor, emojiStyle, "")]
}

// Like returns the anchor that has the same letters and digits as the given one, or "".
func (o Outline) Like(anchor string) string { return o.byWords[wordsOf(anchor)] }

func wordsOf(anchor string) string {
	return strings.Join(strings.FieldsFunc(anchor, func(c rune) bool { return !unicode.In(c, unicode.L, unicode.N) }), "")
}
