package resolve

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
)

// OpensEntry reports whether a mention is the first thing in its list item, table row or paragraph.
func (d *Document) OpensEntry(m *mention.Mention) bool {
	return strings.Trim(d.Content[m.Passage.Start:m.Start], " |*`") == ""
}

// IsInInventory reports whether the project's own instructions list the route among the contents of a folder: it opens an entry,
// and the nearest entries of its section open with paths in the same folder that all exist.
func (r Route) IsInInventory() bool {
	const nearest, fewest = 4, 3
	d := r.Doc
	isEntry := func(m *mention.Mention) bool {
		return (m.Form == mention.AsCode || m.Form == mention.AsWord) && !m.Passage.Code && m.Passage.Span != m.Passage.Header && d.OpensEntry(m)
	}
	if !d.IsProjectSpecific() || !isEntry(r.Mention) || !r.IsDeep() && !r.EndsLikePath() {
		return false
	}
	at, _ := slices.BinarySearchFunc(d.Mentions, r.Start, func(m *mention.Mention, start int) int { return m.Start - start })
	others := 0
	for _, step := range []int{-1, 1} {
		for i, seen := at+step, 0; i >= 0 && i < len(d.Mentions) && seen < nearest; i += step {
			m := d.Mentions[i]
			if m.Passage.Heading != r.Passage.Heading {
				break
			}
			if !isEntry(m) {
				continue
			}
			seen++
			if other := d.Resolve(m); path.Dir(other.Name) == path.Dir(r.Name) {
				if !other.Exists() {
					return false
				}
				others++
			}
		}
	}
	return others >= fewest
}
