package adr

import (
	"strings"

	"ctxjournal/internal/markdown"
)

// syntax writes someone's words into a file of one format, so that they stay text.
type syntax struct {
	headingMark string // a heading repeats it for its level
	inline      func(line string) string
	label       func(line string) string // inside a link
	body        func(lines string) string
	link        func(label, target string) string
}

func syntaxOf(file string) syntax {
	if isAdoc(file) {
		return syntax{"=", adocInline, adocInline, adocBody, adocLinkTo}
	}
	return syntax{"#", markdown.Inline, markdown.Label, markdown.Body, markdown.LinkTo}
}

func adocLinkTo(label, target string) string {
	if strings.HasSuffix(target, ".adoc") {
		return "xref:" + target + "[" + label + "]"
	}
	return "link:" + target + "[" + label + "]"
}
