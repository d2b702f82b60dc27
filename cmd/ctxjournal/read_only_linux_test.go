package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// Each command meets each place that it writes made read-only. It must fail and say so,
// write nothing, and end as an undisturbed run does once it may write. That holds for root too.
func TestReadOnlyPlacesLoseNothing(t *testing.T) {
	t.Parallel()
	start := newJournalRepo(t)
	start.Write("docs/memory/archive.md", "# Archive\n")
	start.Write("docs/decisions/README.md", "# Decisions\n")
	start.Write("old/a.txt", "a\n")
	start.Write("web/AGENTS.md", "See `old/a.txt`.\n")
	start.Write("notes/NOTES.md", "# Notes\n\n"+numbered("- 2020-01-01: Note %d.", 40))
	start.Commit("Add files\n\nMemory: Keep `old/a.txt` short.")
	start.Git("mv", "old", "new")
	start.commitUnhooked()
	start.Write("MEMORY.md", start.Read("MEMORY.md")+"\n## 2019-01-01\n\n"+numbered("- Uncommitted note %d.", 30))

	before := start.copy(t).workTree()
	journalPlaces := []string{".", "MEMORY.md", "docs/memory", "docs/memory/log.md"}
	for command, places := range map[string][]string{
		"sync":                 append([]string{"docs/memory/archive.md", "docs/decisions"}, journalPlaces...),
		"prune --max-lines 20": append([]string{"docs/memory/archive.md"}, journalPlaces...),
		"prune notes/NOTES.md": {"notes", "notes/NOTES.md"},
		"check --fix":          append([]string{"web", "web/AGENTS.md"}, journalPlaces...),
	} {
		undisturbed := start.copy(t)
		_, _ = undisturbed.Try("ctxjournal", strings.Fields(command)...) // check has a budget to report
		want := undisturbed.workTree()
		for _, place := range places {
			t.Run(fmt.Sprintf("%s with %s", command, place), func(t *testing.T) {
				t.Parallel()
				r := start.copy(t)
				location := filepath.Join(r.Dir, place)
				r.Run("chmod", "a-w", location)
				out, err := r.Try("ctxjournal", strings.Fields(command)...)
				r.Run("chmod", "u+w", location)
				if fmt.Sprint(err) != "exit status 2" || !strings.Contains(out, "is read-only") {
					t.Errorf("want a refusal that names the file, got %v:\n%s", err, out)
				}
				if got := r.workTree(); got != before {
					t.Errorf("the refused run wrote something:\n%s", got)
				}
				_, _ = r.Try("ctxjournal", strings.Fields(command)...)
				if got := r.workTree(); got != want {
					t.Errorf("the next run ends otherwise than an undisturbed one:\n%s\nwant:\n%s", got, want)
				}
			})
		}
	}
}

// workTree is how all the files differ from HEAD's.
func (r *journalRepo) workTree() string {
	out, _ := r.Try("sh", "-c", "git add -A && git diff --cached -U0")
	return out
}

// A repair of a captured bullet writes the log, then the page.
func TestFixStoppedBetweenItsWrites(t *testing.T) {
	t.Parallel()
	r := newJournalRepo(t)
	r.Write("old/a.txt", "a\n")
	r.Commit("Add\n\nMemory: Keep `old/a.txt` short.")
	r.Git("mv", "old", "new")
	r.Commit("Move")
	if diff, _ := r.Try("ctxjournal", "check", "--fix", "--dry-run"); !strings.HasPrefix(diff, "diff --git a/docs/memory/log.md") {
		t.Errorf("the log should be written first:\n%s", diff)
	}
	r.Run("ctxjournal", "check", "--fix")
	want := r.workTree()
	r.Git("checkout", "HEAD", "--", "MEMORY.md")
	r.Run("ctxjournal", "check", "--fix")
	if got := r.workTree(); got != want {
		t.Errorf("the next run should finish the job:\n%s\nwant:\n%s", got, want)
	}
}
