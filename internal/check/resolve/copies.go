package resolve

import (
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
)

// MarkCopies finds what may be copies of another project's instructions, wherever they are kept:
// the documents that describe one subfolder, when most of the many paths that they name were never here.
func MarkCopies(documents []*Document) {
	const many = 30
	known, unknown := map[string]int{}, map[string]int{}
	for _, d := range documents {
		dir := d.ScopeDir()
		if dir == "." || d.Included {
			continue
		}
		for _, m := range d.Mentions {
			switch {
			case !namesFileExactly(m), m.Passage.Changelog:
			case d.Resolve(m).wasEverHere():
				known[dir]++
			default:
				unknown[dir]++
			}
		}
	}
	for _, d := range documents {
		dir := d.ScopeDir()
		d.Copied = unknown[dir] >= many && unknown[dir] > known[dir] && !d.Included
	}
}

func namesFileExactly(m *mention.Mention) bool {
	loose := m.Pattern || slices.Contains([]mention.Form{mention.AsSample, mention.AsLeaf}, m.Form)
	return !loose && strings.Contains(m.Path, "/") && mention.HasExtension(m.Path)
}

func (r Route) wasEverHere() bool { return r.Exists() || r.IsShorthand() || r.Doc.wasRemoved(r.tail()) }

// wasRemoved reports whether history has the deletion of a path whose last parts are tail.
func (p *Project) wasRemoved(tail string) bool { return len(p.Timeline().RemovalsEnding(tail)) > 0 }
