package clienttest

import (
	"strings"
	"testing"
)

const newLesson = "Coupons never apply to shipping."

func (p *project) expectCommittedLesson() {
	p.t.Helper()
	if page := p.run("git", "show", "HEAD:MEMORY.md"); strings.Count(page, newLesson) != 1 {
		p.t.Errorf("the committed page should hold the lesson once:\n%s", page)
	}
	if changes := p.run("git", "status", "--porcelain", "--", "MEMORY.md", "docs"); changes != "" {
		p.t.Errorf("the journal has uncommitted changes:\n%s", changes)
	}
}

func TestATrailerLands(t *testing.T) {
	forEachClient(t, func(t *testing.T, c client) {
		p := newMemoryProject(t, tree{}, allHooks)
		p.write(tree{"web/cart.ts": "second draft\n"})
		c.command = append(c.command, c.allowCommits...)
		p.converse(c, ".", c.shell("git commit -am 'Mend the cart' -m 'Memory: "+newLesson+"'"))
		p.expectCommittedLesson()
	})
}

func TestRememberLands(t *testing.T) {
	forEachClient(t, func(t *testing.T, c client) {
		p := newMemoryProject(t, tree{})
		requests := p.converse(c, ".",
			c.shell("ctxjournal remember --path web/cart.ts '"+newLesson+"'"), c.shell("ctxjournal recall web/cart.ts"))
		if strings.Count(requests[2], newLesson) <= strings.Count(requests[1], newLesson) {
			t.Error("recall did not find the lesson at once")
		}
		p.commit("Go on")
		p.expectCommittedLesson()
	})
}
