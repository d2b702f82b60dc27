package routes

import "slices"

// withoutStrangers leaves out the copies of another project's instructions, wherever they are kept:
// the files below the top that speak for one folder, when most of the many paths that they name were never here.
func (c *checker) withoutStrangers(documents []*document) []*document {
	const many = 30
	type tally struct{ named, known int }
	tallies := map[string]tally{}
	for _, d := range documents {
		home := d.reach()
		if home == "." || matchesAny(c.Config.Include, d.name) {
			continue
		}
		t := tallies[home]
		for _, m := range d.mentions {
			if m.form == asSample || m.form == asLeaf || m.pattern || !hasExtension(m.path) {
				continue
			}
			if r := c.resolve(d, m); r.isDeep() && !slices.ContainsFunc(r.readings, func(one reading) bool { return c.rules.ignored(one.path) && r.found < 0 }) {
				t.named++
				if r.found >= 0 || r.isShorthand(c.now.listing) || len(c.trail.RemovalsEnding(r.tail())) > 0 {
					t.known++
				}
			}
		}
		tallies[home] = t
	}
	return slices.DeleteFunc(documents, func(d *document) bool {
		t := tallies[d.reach()]
		return t.named >= many && 2*t.known < t.named
	})
}
