package resolve

import (
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
)

// Outline is the anchors of one version of a Markdown file.
type Outline struct {
	Headings []string        // the anchors of its headings, in order
	anchors  map[string]bool // those and the ones in HTML, in loose form
}

// OutlineOf parses a Markdown text, once.
func (p *Project) OutlineOf(content string) Outline {
	o, known := p.outlines[content]
	if !known {
		headings, named := markdown.Anchors(content)
		o = Outline{headings, map[string]bool{}}
		for _, anchor := range slices.Concat(headings, named) {
			o.anchors[looseAnchor(anchor)] = true
		}
		p.outlines[content] = o
	}
	return o
}

// Has reports whether a link to an anchor works. Renderers differ in the hyphens that punctuation and emoji leave behind, so those do not count.
func (o Outline) Has(anchor string) bool { return o.anchors[looseAnchor(anchor)] }

func looseAnchor(anchor string) string {
	return strings.Join(strings.FieldsFunc(anchor, func(c rune) bool { return strings.ContainsRune("-_.\ufe0f", c) }), "")
}
