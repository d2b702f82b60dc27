package page

import (
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// markerNote follows the id in the marker of a package's page. It also gives a young page enough
// unchanging text for git to see that the file was renamed, on which a merge with its old place depends.
const markerNote = ": keep this line, by which the memory follows its folder when that is moved or renamed. -->"

// IDIn returns the id in a page's marker, or "" if it has none.
func IDIn(content string) string {
	if !strings.Contains(content, "<!--") {
		return ""
	}
	if found := config.PageMarkerLine().FindStringSubmatch(content); found != nil {
		return found[1]
	}
	return ""
}

// IsMarker reports whether a block is the marker of a package's page.
func IsMarker(b *Block) bool { return strings.HasPrefix(b.Text, "<!--") && IDIn(b.Text) != "" }

// WithMarker returns a page whose marker has this id. A new marker goes below the title, or else at the top.
func WithMarker(content, id string) string {
	if at := config.PageMarkerLine().FindStringSubmatchIndex(content); at != nil {
		return content[:at[2]] + id + content[at[3]:]
	}
	eol := text.LineEnd(content)
	content = text.WithLastLineEnded(content, eol)
	at := markdown.BodyStart(content)
	marker := config.PageMarker + id + markerNote + eol
	if title, _, _ := strings.Cut(content[at:], "\n"); strings.HasPrefix(title, "# ") && Parse(content).hasTitle() {
		at, marker = at+len(title)+1, eol+marker
	}
	if rest := content[at:]; rest != "" && !text.HasPrefix(rest, "\n", "\r\n") {
		marker += eol
	}
	return content[:at] + marker + content[at:]
}
