package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"ctxjournal/internal/gittest"
)

// journalRepo is a repository whose page is full, so that the next capture must prune too.
type journalRepo struct{ *gittest.Repo }

const oldLessons = 20

func newJournalRepo(t *testing.T) *journalRepo {
	r := &journalRepo{gittest.New(t, "--template=")}
	r.Write(".ctxjournal", "[budget]\nmaxLines = 30\n")
	r.Write("MEMORY.md", "# Memory\n\n## 2020-01-01\n\n- Written by hand long ago.\n")
	r.Write("work.txt", "committed\n")
	r.Run("ctxjournal", "init")
	message := "Adopt\n\n"
	for i := range oldLessons {
		message += fmt.Sprintf("Memory: Old lesson %d.\n", i)
	}
	r.Commit(message)
	return r
}

func (r *journalRepo) copy(t *testing.T) *journalRepo {
	clone := *r.Repo
	clone.Dir = t.TempDir()
	if err := os.CopyFS(clone.Dir, os.DirFS(r.Dir)); err != nil {
		t.Fatal(err)
	}
	return &journalRepo{&clone}
}

func (r *journalRepo) commitUnhooked() {
	r.Now = r.Now.AddDate(0, 0, 1)
	r.Run("env", "CTXJOURNAL=0", "git", "commit", "--allow-empty", "-m", "New", "-m", "Memory: New lesson.\nDecision: New decision")
}

func (r *journalRepo) leaveWork() {
	r.Write("work.txt", "staged\n")
	r.Git("add", "work.txt")
	r.Write("work.txt", "unstaged\n")
	r.Write("MEMORY.md", strings.Replace(r.Read("MEMORY.md"), "# Memory\n", "# Memory\n\nUncommitted words.\n", 1))
}

// expectWhole checks that the repository is sound, the job is done, and nothing is lost or doubled.
func (r *journalRepo) expectWhole(t *testing.T) {
	t.Helper()
	r.Git("fsck", "--strict", "--no-dangling")
	page := r.Read("MEMORY.md")
	for _, want := range []string{"- New lesson.\n", "[New decision]", "Uncommitted words."} {
		if strings.Count(page, want) != 1 {
			t.Errorf("the page should have %q once:\n%s", want, page)
		}
	}
	recalled := r.Run("ctxjournal", "sync", "--dry-run", "--format", "json")
	for i := range oldLessons {
		pruned := strings.Contains(recalled, fmt.Sprintf("\"Old lesson %d.\",\n      \"state\": \"pruned\"", i))
		if shown := strings.Count(page, fmt.Sprintf("- Old lesson %d.\n", i)); shown > 1 || pruned == (shown == 1) {
			t.Errorf("old lesson %d: pruned %v, shown %d times", i, pruned, shown)
		}
	}
	if !strings.Contains(recalled, "up to date") || strings.Count(page, "\n") > 30 {
		t.Errorf("the job is not finished:\n%s", r.Run("ctxjournal", "sync", "--dry-run"))
	}
	if kept := r.Git("grep", "--untracked", "-h", "^- Written by hand long ago"); kept != "- Written by hand long ago." {
		t.Errorf("the hand-written note should be in one place: %q", kept)
	}
	if records, _ := filepath.Glob(filepath.Join(r.Dir, "docs", "decisions", "*")); len(records) != 1 {
		t.Errorf("there should be one record: %v", records)
	}
	if staged := r.Git("show", ":work.txt"); r.Read("work.txt") != "unstaged\n" || staged != "staged" && r.Git("log", "-1", "--format=%s") != "Next" {
		t.Errorf("the user's work changed: %q staged, %q on disk", staged, r.Read("work.txt"))
	}
	if status := r.Git("status", "--short", "--untracked-files=all"); strings.Contains(status, "tmp") {
		t.Errorf("a temporary file is left:\n%s", status)
	}
}

func TestCommitsAtOnceAcrossWorkTrees(t *testing.T) {
	t.Parallel()
	r := newJournalRepo(t)
	r.Now = r.Now.AddDate(0, 0, 1)
	trees := make([]gittest.Repo, 16)
	for i := range trees {
		trees[i] = *r.Repo
		trees[i].Dir, trees[i].Env = t.TempDir(), slices.Clone(r.Env)
		r.Git("worktree", "add", "-q", "-b", fmt.Sprint("b", i), trees[i].Dir)
	}
	var group sync.WaitGroup
	for i, tree := range trees {
		group.Go(func() {
			out, err := tree.Try("git", "commit", "--allow-empty", "-m", "Work", "--trailer", fmt.Sprintf("Memory: Parallel lesson %d.", i))
			if err != nil || !strings.Contains(out, "remembered 1 entry") {
				t.Errorf("work tree %d: %v\n%s", i, err, out)
			}
		})
	}
	group.Wait()
	for i, tree := range trees {
		if status := tree.Git("status", "--short"); status != "" || strings.Count(tree.Read("MEMORY.md"), "- Parallel lesson") != 1 {
			t.Errorf("work tree %d: %s\n%s", i, status, tree.Read("MEMORY.md"))
		}
		r.Git("merge", "--no-edit", fmt.Sprint("b", i))
	}
	if logged := strings.Count(r.Read("docs/memory/log.md"), "captured memory: Parallel lesson"); logged != len(trees) {
		t.Errorf("%d of %d lessons are logged", logged, len(trees))
	}
	if kept := r.Git("grep", "-h", "^- Written by hand long ago"); kept != "- Written by hand long ago." {
		t.Errorf("the hand-written note should be in one place: %q", kept)
	}
	r.Git("fsck", "--strict", "--no-dangling")
}
