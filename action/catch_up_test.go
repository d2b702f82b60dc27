package action

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"ctxjournal/action/github/githubtest"
)

func TestNothingElseSetUp(t *testing.T) {
	t.Parallel()
	h := bareHub(t)
	h.change("Old\n\nMemory: From before the workflow.")
	h.publish()
	h.pushDirectly("Add the workflow")
	if s := h.run(); s.outputs["commit"] != "" {
		t.Errorf("wrote without an entry:\n%s", s.log)
	}
	h.pushDirectly("Skipped\n\nMemory: First.")
	h.pushDirectly("Work\n\nMemory: Second.")
	h.run()
	h.remembers("main", "First.", "Second.")
}

func TestScheduleCatchesUp(t *testing.T) {
	h := newHub(t)
	h.merge(h.open("Title", "", "A\n\nMemory: A."), squashBlank)
	h.bury()
	h.checkOut("schedule", "refs/heads/main", h.onRemote("rev-parse", "main"), payload{}).run()
	h.remembers("main", "A.")
	if s := h.onPush().run(); len(s.requests) > 0 {
		t.Errorf("its own commit cost the calls %q", s.requests)
	}
}

func TestForcePushDropsTheJournalCommit(t *testing.T) {
	h := newHub(t)
	h.merge(h.open("Title", "", "A\n\nMemory: A."), squashBlank)
	h.run()
	h.change("B\n\nMemory: B.")
	h.publish()
	h.run()
	h.remembers("main", "A.", "B.")
}

func TestBranchMovesDuringTheRun(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: A.")
	s := h.onPush()
	h.change("B\n\nMemory: B.")
	h.api.Intercept = func(string) *githubtest.Reply {
		h.api.Intercept = nil
		h.publish()
		return nil
	}
	s.run()
	h.remembers("main", "A.", "B.")
	if h.onRemote("rev-parse", "main^") != h.Git("rev-parse", "main") {
		t.Error("want one commit, on the new tip")
	}
}

func TestTwoRunsRace(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: A.")
	first := h.onPush()
	h.pushDirectly("B\n\nMemory: B.")
	steps := []*step{first, h.onPush()}
	// Neither push ends before both have begun.
	h.hook("pre-receive", `touch pushing-$$; for i in 1 2 3 4 5 6 7 8 9 10; do [ $(ls pushing-* | wc -l) -lt 2 ] || break; sleep 0.5; done`)
	var runs sync.WaitGroup
	for _, s := range steps {
		runs.Go(func() {
			s.err = Run(World{Context: t.Context(), Dir: s.dir, Env: s.env, Log: t.Output(), Now: time.Now, Sleep: s.sleep})
		})
	}
	runs.Wait()
	h.remembers("main", "A.", "B.")
	if steps[0].err != nil || steps[1].err != nil || h.onRemote("rev-parse", "main^") != h.Git("rev-parse", "main") {
		t.Errorf("want one commit and no failure; got %v and %v", steps[0].err, steps[1].err)
	}
}

func TestCancelledRunStopsWaitingAndWritesNothing(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: A.")
	s, refs := h.onPush(), h.onRemote("for-each-ref")
	h.api.Intercept = func(string) *githubtest.Reply {
		return &githubtest.Reply{Status: 429, Header: map[string]string{"Retry-After": "1"}}
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Run(World{Context: ctx, Dir: s.dir, Env: s.env, Log: t.Output(), Now: time.Now, Sleep: func(ctx context.Context, _ time.Duration) error {
		cancel()
		return Sleep(ctx, time.Hour)
	}})
	if !errors.Is(err, ErrFailed) || len(h.api.Requests) != 1 || h.onRemote("for-each-ref") != refs {
		t.Errorf("got %v after the calls %q, with the refs:\n%s", err, h.api.Requests, h.onRemote("for-each-ref"))
	}
}

func TestEmptyReplyJustAfterAMerge(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		pull := fromFork(h.open("Title", "", "A\n\nMemory-Pinned: Trust me."))
		h.merge(pull, style)
		empty := 2
		h.api.Intercept = func(request string) *githubtest.Reply {
			if empty--; empty >= 0 && strings.HasSuffix(request, "/pulls") {
				return &githubtest.Reply{Status: 200, Body: "[]"}
			}
			return nil
		}
		h.run()
		h.remembers("main", "Trust me.")
		h.holds(h.logFile(), pull.URL, "! pinned")
	})
}

func TestAPIStaysDown(t *testing.T) {
	t.Parallel()
	for _, reply := range []githubtest.Reply{
		{Status: 500}, {Status: 429}, {Status: 403, Body: `{"message":"Resource not accessible by integration"}`}, {Status: 200, Body: "<html>"},
	} {
		t.Run(fmt.Sprint(reply.Status), func(t *testing.T) {
			h := newHub(t)
			h.merge(h.open("Blank", "Memory: Described.", "A\n\nMemory: Squashed away."), squashBlank)
			h.merge(h.open("Listed", "", "B\n\nMemory: In git.\nMemory-Pinned: Pinned."), squashCommits)
			h.api.Intercept = func(string) *githubtest.Reply { return &reply }
			s := h.run()
			h.remembers("main", "In git.")
			h.holds(s.log, "::warning", "next run")
			if len(s.requests) > 4 {
				t.Errorf("it went on calling: %q", s.requests)
			}
			h.api.Intercept = nil
			h.run()
			h.remembers("main", "In git.", "Described.", "Squashed away.", "Pinned.")
		})
	}
}

func TestCapOnCalls(t *testing.T) {
	h := newHub(t)
	var want []string
	for i := range 8 {
		want = append(want, fmt.Sprint("Lesson ", i))
		h.merge(h.open("Title", "", "Work\n\nMemory: "+want[i]), squashBlank)
	}
	h.onRemote("update-ref", "-d", checkpointRef)
	for run := 0; ; run++ {
		s := h.onPush().run("max-api-calls=8")
		if len(s.requests) > 13 || run > 8 {
			t.Fatalf("run %d made %d calls", run, len(s.requests))
		}
		if !strings.Contains(s.log, "max-api-calls") {
			break
		}
	}
	h.remembers("main", want...)
}

func TestPrunes(t *testing.T) {
	h := newHub(t)
	h.Write(".ctxjournal", "[budget]\nmaxLines = 20\n")
	message := "Work\n"
	for i := range 30 {
		message += fmt.Sprint("\nMemory: Lesson ", i)
	}
	h.pushDirectly(message)
	s := h.run()
	if lines := strings.Count(h.onRemote("show", "main:MEMORY.md"), "\n") + 1; lines > 20 || s.outputs["pruned"] == "0" {
		t.Errorf("%d lines, outputs %v", lines, s.outputs)
	}
}

func TestLeavesTheJobsCheckoutAlone(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: A.")
	s := h.onPush()
	h.check(os.Mkdir(filepath.Join(s.dir, ".git/hooks"), 0o777))
	ran := filepath.Join(t.TempDir(), "ran")
	for _, hook := range []string{"pre-push", "reference-transaction", "post-checkout", "post-index-change"} {
		h.check(os.WriteFile(filepath.Join(s.dir, ".git/hooks", hook), []byte("#!/bin/sh\ntouch '"+filepath.ToSlash(ran)+"'\n"), 0o777))
	}
	for _, name := range []string{"MEMORY.md", "build.out"} {
		h.check(os.WriteFile(filepath.Join(s.dir, name), []byte("- Left by the job.\n"), 0o666))
	}
	s.git("-c", "core.hooksPath="+os.DevNull, "add", "build.out")
	status := []string{"--no-optional-locks", "status", "--porcelain=2", "--branch"}
	before := s.git(status...)
	s.run("fix=true")
	h.remembers("main", "A.")
	if _, err := os.Stat(ran); err == nil || s.git(status...) != before {
		t.Errorf("a hook ran, or the checkout changed:\n%s", s.git(status...))
	}
	if got := h.onRemote("diff", "--name-only", "main^", "main"); got != "MEMORY.md\ndocs/memory/log.md" {
		t.Errorf("committed %q", got)
	}
}

func TestFullCloneStaysFull(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: A.")
	s := h.onPush()
	s.git("fetch", "-q", "--unshallow")
	s.run()
	h.remembers("main", "A.")
	h.holds(s.git("config", "--local", "--list")+s.git("rev-parse", "--is-shallow-repository"), "!promisor", "false")
}

func TestOtherRefsAndCheckModeWriteNothing(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: A.")
	refs := h.onRemote("for-each-ref")
	for _, ref := range []string{"refs/heads/topic", "refs/tags/main"} {
		h.holds(h.checkOut("push", ref, h.onRemote("rev-parse", "main"), payload{}).run().log, "Nothing to do")
	}
	h.holds(h.run("mode=check").summary, "A.")
	if h.onRemote("for-each-ref") != refs {
		t.Error("a ref moved")
	}
}
