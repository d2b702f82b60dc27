package routes

import (
	"slices"
	"strings"
)

// withoutStrangers leaves out the copies of another project's instructions, wherever they are kept:
// the files below the top that speak for one folder, when most of the many paths that they name were never here.
func (c *checker) withoutStrangers(documents []*document) []*document {
	const many = 30
	type tally struct{ known, unknown int }
	tallies := map[string]tally{}
	for _, d := range documents {
		home := d.reach()
		if home == "." || matchesAny(c.Config.Include, d.name) {
			continue
		}
		t := tallies[home]
		for _, m := range d.mentions {
			if m.form == asSample || m.form == asLeaf || m.pattern || !strings.Contains(m.path, "/") || !hasExtension(m.path) {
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
	return slices.DeleteFunc(documents, func(d *document) bool {
		t := tallies[d.reach()]
		return t.unknown >= many && t.unknown > t.known
	})
}
