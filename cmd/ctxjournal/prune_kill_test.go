package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ctxjournal/internal/gittest"
)

const (
	archiveFile = "docs/memory/archive.md"
	logFile     = "docs/memory/log.md"
	pageFile    = "MEMORY.md"
	killEntries = 20
)

// TestPruneKilledAtEachWrite stops a prune at each of its three writes, in two ways: it kills the process
// when the write has begun, and, since that can come too late, it makes the write impossible.
func TestPruneKilledAtEachWrite(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	page, message := "# Memory\n", "Learn\n"
	for n := range killEntries {
		page += fmt.Sprintf("\n## 2026-01-%02d: Topic\n\nWritten lesson %d.\n", n+1, n)
		message += fmt.Sprintf("\nMemory: Captured lesson %d.", n)
	}
	r.Write(pageFile, page)
	r.Commit(message)
	r.Run("ctxjournal", "sync", "--all")
	r.Commit("Adopt")
	prune := []string{"prune", "--max-lines", "24"}

	for _, file := range []string{archiveFile, logFile, pageFile} {
		temporary := filepath.Join(r.Dir, filepath.Dir(file), "."+filepath.Base(file)+".ctxjournal-tmp")
		for _, stop := range []func(){
			func() { killWhenPresent(t, r, temporary, prune) },
			func() { obstruct(t, r, temporary, prune) },
		} {
			stop()
			expectLessons(t, r, "after a stop at "+file)
			r.Run("ctxjournal", prune...)
			expectLessons(t, r, "after the next run")
			for n := range killEntries {
				if count := strings.Count(r.Read(pageFile)+r.Read(archiveFile), fmt.Sprintf("\nWritten lesson %d.\n", n)); count != 1 {
					t.Errorf("after a stop at %s, lesson %d is there %d times", file, n, count)
				}
			}
			if status := r.Git("status", "--porcelain", "-uall"); strings.Contains(status, "-tmp") || !strings.Contains(r.Read(pageFile), "## Earlier") {
				t.Errorf("after a stop at %s:\n%s\n%s", file, status, r.Read(pageFile))
			}
			r.Git("reset", "-q", "--hard")
			r.Git("clean", "-qfd")
		}
	}
}

func killWhenPresent(t *testing.T, r *gittest.Repo, location string, args []string) {
	cmd := exec.Command("ctxjournal", args...)
	cmd.Dir, cmd.Env = r.Dir, r.Env
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 {
		if _, err := os.Stat(location); err == nil {
			_ = cmd.Process.Kill() // it may have ended
			break
		}
	}
	<-ended
}

func obstruct(t *testing.T, r *gittest.Repo, location string, args []string) {
	if err := os.MkdirAll(filepath.Join(location, "full"), 0o777); err != nil {
		t.Fatal(err)
	}
	if out, err := r.Try("ctxjournal", args...); err == nil {
		t.Fatalf("the prune did not write %s:\n%s", location, out)
	}
	if err := os.RemoveAll(location); err != nil {
		t.Fatal(err)
	}
}

func expectLessons(t *testing.T, r *gittest.Repo, when string) {
	t.Helper()
	found := r.Run("ctxjournal", "recall", "--limit=0", "lesson")
	for n := range killEntries {
		for _, kind := range []string{"Written", "Captured"} {
			if lesson := fmt.Sprintf("%s lesson %d.", kind, n); !strings.Contains(found, lesson) {
				t.Errorf("%s, %q is lost", when, lesson)
			}
		}
	}
}
