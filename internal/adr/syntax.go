package adr

import (
	"strings"

	"ctxjournal/internal/markdown"
)

// syntax writes someone's words into a file of one format, so that they stay text.
type syntax struct {
	heading string // the mark that a heading repeats for its level
	inline  func(line string) string
	label   func(line string) string // inside a link
	body    func(lines string) string
	link    func(label, target string) string
}

func syntaxOf(file string) syntax {
	if isAdoc(file) {
		return syntax{"=", asciiInline, asciiInline, asciiBody, asciiLink}
	}
	return syntax{"#", markdown.Inline, markdown.Label, markdown.Body, func(label, target string) string { return "[" + label + "](" + target + ")" }}
}

func asciiLink(label, target string) string {
	if strings.HasSuffix(target, ".adoc") {
		return "xref:" + target + "[" + label + "]"
	}
	return "link:" + target + "[" + label + "]"
}
