package main

import (
	"fmt"
	"strings"
	"testing"

	"ctxjournal/internal/gittest"
)

// TestKilledPrune kills a prune that writes the archive, the log and the page.
func TestKilledPrune(t *testing.T) {
	t.Parallel()
	const lessons = 20
	origin := &journalRepo{gittest.New(t, "--template=")}
	page, message := "# Memory\n", "Learn\n"
	for n := range lessons {
		page += fmt.Sprintf("\n## 2026-01-%02d: Topic\n\nWritten lesson %d.\n", n+1, n)
		message += fmt.Sprintf("\nMemory: Captured lesson %d.", n)
	}
	origin.Write("MEMORY.md", page)
	origin.Commit(message)
	origin.Run("ctxjournal", "sync", "--all")
	origin.Commit("Adopt")

	prune := []string{"prune", "--max-lines", "24"}
	atEveryStep(t, origin, prune, func(t *testing.T, r *journalRepo) {
		killed := r.Run("ctxjournal", "recall", "--limit=0", "lesson")
		r.Run("ctxjournal", prune...)
		finished, page := r.Run("ctxjournal", "recall", "--limit=0", "lesson"), r.Read("MEMORY.md")
		for n := range lessons {
			written := fmt.Sprintf("Written lesson %d.", n)
			for _, lesson := range []string{written, fmt.Sprintf("Captured lesson %d.", n)} {
				if !strings.Contains(killed, lesson) || strings.Count(finished, lesson) != 1 {
					t.Errorf("%q is lost or doubled:\n%s\n\n%s", lesson, killed, finished)
				}
			}
			if count := strings.Count(page+r.Read("docs/memory/archive.md"), "\n"+written+"\n"); count != 1 {
				t.Errorf("%q is in the files %d times", written, count)
			}
		}
		if status := r.Git("status", "--porcelain", "-uall"); strings.Contains(status, "-tmp") || !strings.Contains(page, "## Earlier") {
			t.Errorf("the prune is not finished:\n%s\n%s", status, page)
		}
	})
}
