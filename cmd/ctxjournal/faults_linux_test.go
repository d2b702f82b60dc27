package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// atEveryStep kills a command at each of its steps in turn, each time in a fresh copy of the repository.
func atEveryStep(t *testing.T, origin *journalRepo, command []string, check func(t *testing.T, r *journalRepo)) {
	for n := 1; ; n++ {
		r := origin.copy(t)
		killed := r.KillAt(n, "ctxjournal", command...)
		r.awaitGit()
		check(t, r)
		if t.Failed() {
			t.Fatalf("after a kill at step %d", n)
		}
		if !killed {
			if n < 5 {
				t.Fatalf("the command had only %d steps", n)
			}
			return
		}
	}
}

// awaitGit lets a git process that outlived the kill finish.
func (r *journalRepo) awaitGit() {
	for range 200 {
		if locks, _ := filepath.Glob(filepath.Join(r.Dir, ".git", "[iH]*.lock")); locks == nil {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func TestKilledHook(t *testing.T) {
	t.Parallel()
	origin := newJournalRepo(t)
	origin.commitUnhooked()
	origin.leaveWork()
	turn := 0
	atEveryStep(t, origin, []string{"hook", "post-commit"}, func(t *testing.T, r *journalRepo) {
		if turn++; turn%2 == 0 { // the user may go on working before the journal catches up
			r.Git("commit", "-qam", "Next")
		}
		r.Run("ctxjournal", "sync")
		r.expectWhole(t)
	})
}

func TestKilledSync(t *testing.T) {
	t.Parallel()
	origin := newJournalRepo(t)
	origin.commitUnhooked()
	origin.leaveWork()
	atEveryStep(t, origin, []string{"sync"}, func(t *testing.T, r *journalRepo) {
		r.Run("ctxjournal", "sync")
		r.expectWhole(t)
	})
}

// TestFullDisk captures on a real file system that has less and less room.
func TestFullDisk(t *testing.T) {
	t.Parallel()
	origin := newJournalRepo(t)
	origin.commitUnhooked()
	origin.leaveWork()
	if _, err := origin.Try("unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs", t.TempDir()); err != nil {
		t.Skip("cannot mount a small file system here")
	}
	const script = `mount -t tmpfs -o size=4m tmpfs "$1" && cp -a . "$1/repo" && cd "$1/repo" || exit
		head -c "$3" /dev/zero >../room; cat /dev/zero >../filler 2>/dev/null; rm ../room
		ctxjournal hook post-commit 2>&1; rm ../filler; cp -a . "$2"`
	refused := 0
	for pages := range 20 {
		r := origin.copy(t)
		if err := os.RemoveAll(r.Dir); err != nil {
			t.Fatal(err)
		}
		said := origin.Run("unshare", "-rm", "sh", "-c", script, "sh", t.TempDir(), r.Dir, fmt.Sprint(pages*os.Getpagesize()))
		if !strings.Contains(said, "remembered") {
			refused++
		}
		r.Run("ctxjournal", "sync")
		if r.expectWhole(t); t.Failed() || said == "" {
			t.Fatalf("with room for %d pages, the hook said %q", pages, said)
		}
	}
	if refused == 0 || refused == 20 {
		t.Fatalf("%d of 20 runs were short of room; the test needs some of each", refused)
	}
}
