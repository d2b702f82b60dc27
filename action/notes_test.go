package action

import (
	"fmt"
	"strings"
	"testing"
)

func TestPullRequestIsShownTheEntriesAboutItsFiles(t *testing.T) {
	h := newHub(t)
	h.Write(".ctxjournal", "[budget]\n\tmaxLines = 20\n")
	h.Commit("Keep the page short")
	h.Write("src/pool.go", "package src\n")
	h.Commit("Add a pool\n\nMemory: Drain ``` the pool, @admin.")
	h.Write("src/log.go", "package src\n")
	h.Commit("Add a log\n\nMemory: Logs rotate at noon.")
	for i := range 25 {
		h.Write("src/busy.go", fmt.Sprintf("package src // %d\n", i))
		h.Commit(fmt.Sprintf("Change %d\n\nMemory: Busy %[1]d.", i))
	}
	h.publish()
	h.onPush().run()
	h.holds(h.logFile(), "pruned: Drain")

	summaryFor := func(file string) string {
		pull := h.open("Change "+file, "", "Start")
		h.Write(file, "package changed\n")
		h.Commit("Change it")
		return h.onPull(pull).run().summary
	}
	h.holds(summaryFor("src/pool.go"), "### Remembered about these files\n\n````text\n", "Drain ``` the pool, @admin.", "!Logs rotate", "!Busy")
	h.holds(summaryFor("src/new.go"), "!Remembered about")
	if summary := summaryFor("src/busy.go"); strings.Count(summary, "Busy") != 20 || !strings.Contains(summary, "and 5 more") {
		t.Errorf("want 20 entries and a count of the rest:\n%s", summary)
	}
}
