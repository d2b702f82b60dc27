package main

import (
	"path/filepath"
	"strings"
	"testing"

	"ctxjournal/internal/gittest"
)

func adoptedRepo(t *testing.T) *gittest.Repo {
	t.Parallel()
	r := gittest.New(t)
	r.Run("ctxjournal", "init")
	r.Commit("Adopt")
	return r
}

// Permissions do not stop root, so a folder also stands where each file of ours would be written.
func TestRememberWithAReadOnlyGitDirectory(t *testing.T) {
	r := adoptedRepo(t)
	r.Run("sh", "-c", "rm -f .git/ctxjournal.lock && mkdir -p .git/ctxjournal.lock .git/index.lock .git/ctxjournal-waiting-events/kept && touch .git/ctxjournal-waiting")
	const listing = "find .git -type f -exec cksum {} + | sort"
	before := r.Run("sh", "-c", listing)
	r.Run("chmod", "-R", "a-w", ".git")
	t.Cleanup(func() { r.Run("chmod", "-R", "u+w", filepath.Join(r.Dir, ".git")) })

	r.Run("ctxjournal", "remember", "Use uv.", "--decision")
	mistake := strings.Fields(r.Run("ctxjournal", "remember", "Use pip."))[1]
	r.Run("ctxjournal", "forget", strings.TrimSuffix(mistake, ";"))
	if found := r.Run("ctxjournal", "recall"); !strings.Contains(found, "Use uv.") || strings.Contains(found, "pip") {
		t.Errorf("want only the first lesson, got:\n%s", found)
	}
	if after := r.Run("sh", "-c", listing); after != before {
		t.Errorf("the git directory changed:\n%s\nwas:\n%s", after, before)
	}
}

func TestAgentsRememberWhileCommitsAreMade(t *testing.T) {
	r := adoptedRepo(t)
	r.Run("sh", "-c", `
		for i in 1 2 3 4 5 6; do
			{ ctxjournal remember "Shared lesson." && ctxjournal remember "Own lesson $i."; } &
		done
		git commit -q --allow-empty -m First; git commit -q --allow-empty -m Second
		wait; git commit -q --allow-empty -m Last`)
	page := r.Git("show", "HEAD:MEMORY.md")
	if strings.Count(page, "- Own lesson") != 6 || strings.Count(page, "- Shared lesson") != 1 {
		t.Errorf("want each lesson once:\n%s", page)
	}
	if status := r.Git("status", "--short"); status != "" {
		t.Errorf("the work tree is not clean:\n%s", status)
	}
}
