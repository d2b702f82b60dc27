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

const gitListing = "find .git -type f -exec cksum {} + | sort"

// makeGitDirectoryReadOnly also puts a folder where each file of ours would be written, since permissions do not stop root.
func makeGitDirectoryReadOnly(t *testing.T, r *gittest.Repo) {
	r.Run("sh", "-c", "rm -rf .git/ctxjournal.lock .git/ctxjournal-waiting* && mkdir -p .git/ctxjournal.lock .git/index.lock .git/ctxjournal-waiting-events/kept && touch .git/ctxjournal-waiting")
	r.Run("chmod", "-R", "a-w", ".git")
	t.Cleanup(func() { r.Run("chmod", "-R", "u+w", filepath.Join(r.Dir, ".git")) })
}

func TestRememberWithAReadOnlyGitDirectory(t *testing.T) {
	r := adoptedRepo(t)
	makeGitDirectoryReadOnly(t, r)
	before := r.Run("sh", "-c", gitListing)
	r.Run("ctxjournal", "remember", "Use uv.", "--decision")
	mistake := strings.Fields(r.Run("ctxjournal", "remember", "Use pip."))[1]
	r.Run("ctxjournal", "forget", strings.TrimSuffix(mistake, ";"))
	if found := r.Run("ctxjournal", "recall"); !strings.Contains(found, "Use uv.") || strings.Contains(found, "pip") {
		t.Errorf("want only the first lesson, got:\n%s", found)
	}
	if after := r.Run("sh", "-c", gitListing); after != before {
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

func TestAgentHookWithNowhereToWrite(t *testing.T) {
	r := adoptedRepo(t)
	r.Run("ctxjournal", "remember", "Refunds settle a day late.", "--path", "pay.go")
	makeGitDirectoryReadOnly(t, r)
	before := r.Run("sh", "-c", gitListing)
	const read = `echo '{"session_id":"a","tool_input":{"file_path":"pay.go"}}' | TMPDIR=/dev/null ctxjournal recall --hook codex`
	if answer := r.Run("sh", "-c", read); !strings.Contains(answer, "Refunds settle") {
		t.Errorf("want the lesson, got %q", answer)
	}
	if after := r.Run("sh", "-c", gitListing); after != before {
		t.Errorf("the git directory changed:\n%s\nwas:\n%s", after, before)
	}
}
