package action

import (
	"fmt"
	"strings"
	"testing"
)

// The Action works in a repository whose HEAD has no commit, so a prune must read the history of the branch.
func TestEntriesAboutDeletedFilesLeaveFirst(t *testing.T) {
	h := newHub(t)
	h.Write(".ctxjournal", "[budget]\nmaxBytes = 2400\n")
	h.Commit("Set a budget")
	h.publish()
	h.pushDirectly("A\n\nMemory: The oldest lesson is still true.")
	h.Now = h.Now.AddDate(0, 0, 1)
	h.pushDirectly("B\n\nMemory: The cache is slow" + strings.Repeat(", and slower", 30) + ".")
	h.run()

	h.Now = h.Now.AddDate(0, 0, 1)
	h.catchUp()
	h.Git("rm", "-q", "src/2.txt")
	h.Commit("Drop the cache")
	h.publish()
	for i := range 5 {
		h.pushDirectly(fmt.Sprintf("C\n\nMemory: Queue %d is long%s.", i, strings.Repeat(", and longer", 32)))
	}
	h.run()
	_, pruned, _ := strings.Cut(h.logFile(), "pruned")
	if first, _, _ := strings.Cut(pruned, "\n"); !strings.Contains(first, "The cache is slow") {
		t.Errorf("the first to leave was %q", first)
	}
}

func TestANewNoteWithAnOldDateStays(t *testing.T) {
	h := newHub(t)
	h.Write(".ctxjournal", "[budget]\nmaxLines = 40\n")
	notes := "# Memory\n"
	for i := range 9 {
		notes += fmt.Sprintf("\n## 2020-01-0%d: Note %[1]d\n\nWords %[1]d.\n", i+1)
	}
	h.Write("MEMORY.md", notes)
	h.Commit("Keep notes")
	h.Now = h.Now.AddDate(0, 0, 1)
	h.Write("MEMORY.md", notes+"\n## 2019-05-22: Misdated\n\nThe newest words.\n")
	h.Commit("Add a note")
	h.publish()
	h.pushDirectly("A\n\nMemory: One more lesson.")
	h.run()
	h.holds(h.onRemote("show", "main:MEMORY.md"), "\n## 2019-05-22: Misdated\n")
	h.holds(h.onRemote("show", "main:docs/memory/archive.md"), "Words 1.")
}
