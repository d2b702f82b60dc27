package action

import (
	"strings"
	"testing"
)

func TestARepeatedChangeIsWarnedOfAndThenRetiresItsRevert(t *testing.T) {
	const cache = "keep each session for ten minutes\nlook in the cache before the database\ncount every hit and every miss\ndrop the oldest session when it is full\n"
	h := newHub(t)
	h.Write("cache.txt", cache)
	h.Commit("Cache sessions\n\nMemory: Warm the cache at boot.")
	h.Git("revert", "--no-commit", "HEAD")
	h.Commit("Revert \"Cache sessions\"\n\nFailover logged everyone out.")
	revert := strings.TrimSpace(h.Git("rev-parse", "--short=7", "HEAD"))
	h.publish()
	h.onPush().run()
	h.bury()
	h.onPush().run()

	pull := h.open("Speed up sign-in", "", "Prepare")
	h.Write("store.txt", cache)
	h.Commit("Speed up sign-in")
	review := h.onPull(pull).run()
	h.holds(review.log, "::warning file=store.txt,line=1,", "Failover logged everyone out.", revert)
	h.holds(review.summary, "Failover logged everyone out.", "will retire")

	h.merge(pull, "squash")
	h.onPush().run()
	h.holds(h.page(), "Warm the cache at boot.", "!Reverted")
}
