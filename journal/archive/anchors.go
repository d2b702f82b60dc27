package archive

import (
	"maps"

	"ctxjournal/internal/markdown"
	"ctxjournal/journal/page"
)

// Fragment is the end of a link to a section's heading in the piece of a unit: "#" and the anchor that GitHub gives it there.
// It is "" for a heading that has none.
func (a *Archive) Fragment(u Unit, s *page.Section) string {
	if a.anchors == nil {
		a.anchors = maps.Collect(markdown.HeadingAnchors(a.Content))
	}
	if anchor := a.anchors[u.MarkerLine+s.Heading.Line]; anchor != "" {
		return "#" + anchor
	}
	return ""
}
