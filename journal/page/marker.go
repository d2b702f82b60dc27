package page

import (
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// A package's page has a marker with its id, by which it is found again when its folder has moved.
const markerLead = "<!-- ctxjournal page "

var markerLine = text.Pattern(`(?m)^\x{FEFF}?` + markerLead + `([0-9a-f]{8}) -->[ \t]*\r?(\n|\z)`)

// IDIn returns the id in a page's marker, or "" if it has none.
func IDIn(content string) string {
	at := strings.Index(content, markerLead)
	if at < 0 {
		return ""
	}
	if found := markerLine().FindStringSubmatch(content[strings.LastIndexByte(content[:at], '\n')+1:]); found != nil {
		return found[1]
	}
	return ""
}

// IsMarker reports whether a block is the marker of a package's page.
func IsMarker(b *Block) bool { return strings.HasPrefix(b.Text, markerLead) }

// WithMarker returns a page whose marker has this id. A new marker goes below the title, or else at the top.
func WithMarker(content, id string) string {
	if old := IDIn(content); old != "" {
		return strings.Replace(content, markerLead+old, markerLead+id, 1)
	}
	eol, at := text.LineEnd(content), markdown.BodyStart(content)
	content = text.WithLastLineEnded(content, eol)
	marker := markerLead + id + " -->" + eol
	if title, _, _ := strings.Cut(content[at:], "\n"); strings.HasPrefix(title, "# ") && Parse(content).hasTitle() {
		at, marker = at+len(title)+1, eol+marker
	}
	if rest := content[at:]; rest != "" && !text.HasPrefix(rest, "\n", "\r\n") {
		marker += eol
	}
	return content[:at] + marker + content[at:]
}
