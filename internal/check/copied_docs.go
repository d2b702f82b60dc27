package check

import (
	"strings"

	"ctxjournal/internal/check/mention"
)

// markCopies finds what may be copies of another project's instructions, wherever they are kept:
// the files below the top that speak for one folder, when most of the many paths that they name were never here.
func (c *checker) markCopies(documents []*document) {
	const many = 30
	type tally struct{ known, unknown int }
	tallies := map[string]tally{}
	for _, d := range documents {
		home := d.reach()
		if home == "." || matchesAny(c.Config.Include, d.name) {
			continue
		}
		t := tallies[home]
		for _, m := range d.Mentions {
			if m.Form == mention.AsSample || m.Form == mention.AsLeaf || m.Pattern || !strings.Contains(m.Path, "/") || !mention.HasExtension(m.Path) {
				continue
			}
			switch r := c.resolve(d, m); {
			case r.found >= 0 || r.isShorthand(c.now.listing) || len(c.trail.RemovalsEnding(r.tail())) > 0:
				t.known++
			default:
				t.unknown++
			}
		}
		tallies[home] = t
	}
	for _, d := range documents {
		t := tallies[d.reach()]
		d.copied = t.unknown >= many && t.unknown > t.known && !matchesAny(c.Config.Include, d.name)
	}
}

// mayMatchByChance reports whether a route in a copied document is not tied to this repository: it neither
// says where it starts nor lies in the document's folder, so the other project may have a path of the same name.
func (r route) mayMatchByChance(v verdict) bool {
	_, own := under(r.doc.reach(), v.reading.path)
	return r.doc.copied && (v.guessed || !own && !r.IsRelative())
}
