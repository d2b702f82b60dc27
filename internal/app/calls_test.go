package app_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ctxjournal/internal/app"
	"ctxjournal/internal/files"
)

func TestALaterCallSeesAChangedIndex(t *testing.T) {
	p := newProject(t)
	replacements := func() (paths []string) {
		for _, finding := range call(p, (*app.Workspace).Check, app.CheckOptions{Staged: true}).Findings {
			paths = append(paths, finding.Replacement)
		}
		return paths
	}
	if got := replacements(); got != nil {
		t.Fatalf("with nothing staged: %q", got)
	}
	p.Git("mv", "src/main.go", "src/app.go")
	if got := replacements(); !slices.Equal(got, []string{"src/app.go"}) {
		t.Fatalf("with the rename staged: %q", got)
	}
	p.Write("AGENTS.md", "Start in `src/app.go`.\n")
	p.Git("add", "AGENTS.md")
	if got := replacements(); got != nil {
		t.Fatalf("with the repair staged: %q", got)
	}
}

func TestALaterCallSeesANewCommit(t *testing.T) {
	p := newProject(t)
	uncaptured := func() int { return call(p, (*app.Workspace).Status, app.StatusOptions{}).Entries.Uncaptured }
	before := uncaptured()
	p.learn("Keep main short")
	afterCommit := uncaptured()
	call(p, (*app.Workspace).Sync, app.SyncOptions{})
	if got := []int{before, afterCommit, uncaptured()}; !slices.Equal(got, []int{0, 1, 0}) {
		t.Errorf("uncaptured at the start, after a commit and after a sync: %v", got)
	}
}

func TestALaterCallSeesChangedSettings(t *testing.T) {
	p := newProject(t)
	maxLines := func() int { return call(p, (*app.Workspace).Status, app.StatusOptions{}).Memory.MaxLines }
	if _, err := app.Prune(t.Context(), p.env, app.PruneOptions{MaxLines: 150, Check: true}); err != nil {
		t.Fatal(err)
	}
	if got := maxLines(); got != 200 {
		t.Errorf("after a call with a budget of its own: %d lines", got)
	}
	p.Write(".ctxjournal", "[budget]\nmaxLines = 50\n")
	if got := maxLines(); got != 50 {
		t.Errorf("after the settings changed: %d lines", got)
	}
}

func TestConcurrentCallsKeepToTheirOwnRepository(t *testing.T) {
	projects := map[string]*project{"Keep main short": newProject(t), "Never cache tokens": newProject(t)}
	for lesson, p := range projects {
		p.learn(lesson)
	}
	var running sync.WaitGroup
	for range 4 {
		for lesson, p := range projects {
			running.Go(func() {
				if err := syncAndFind(t.Context(), p.env, lesson); err != nil {
					t.Error(err)
				}
			})
		}
	}
	running.Wait()
	for lesson, p := range projects {
		if page := p.Read("MEMORY.md"); strings.Count(page, "\n- ") != 1 || !strings.Contains(page, lesson) {
			t.Errorf("want the one bullet %q:\n%s", lesson, page)
		}
	}
}

// syncAndFind fails unless, after a sync, the lesson is all that recall and status know of.
func syncAndFind(ctx context.Context, env app.Env, lesson string) error {
	_, syncErr := app.Run(ctx, env, (*app.Workspace).Sync, app.SyncOptions{})
	recalled, recallErr := app.Run(ctx, env, (*app.Workspace).Recall, app.RecallOptions{Terms: []string{"src/main.go"}})
	status, statusErr := app.Run(ctx, env, (*app.Workspace).Status, app.StatusOptions{})
	if err := errors.Join(syncErr, recallErr, statusErr); err != nil {
		return err
	}
	if len(recalled.Entries) != 1 || recalled.Entries[0].Text != lesson || status.Entries.Live != 1 {
		return fmt.Errorf("want only %q; recalled %+v, and status has %+v", lesson, recalled.Entries, status.Entries)
	}
	return nil
}

func TestPathsStartAtTheCallersFolder(t *testing.T) {
	p := newProject(t)
	p.Write("src/notes.md", "one\ntwo\n")
	p.env.Dir = "src"
	pruned, err := app.Prune(t.Context(), p.env, app.PruneOptions{File: "notes.md", Check: true})
	if err != nil || pruned.File != "src/notes.md" || pruned.Lines != 2 {
		t.Errorf("Prune: %+v, %v", pruned, err)
	}
	loaded, err := app.Context(t.Context(), p.env, app.ContextOptions{})
	if err != nil || loaded.Dir != "src" {
		t.Errorf("Context: %+v, %v", loaded, err)
	}
	p.Write("src/ours.md", "one\ntwo\n")
	p.Write("src/theirs.md", "one\ntwo\nthree\n")
	_, err = app.Merge(t.Context(), p.env, app.MergeOptions{Kind: "page", Base: "notes.md", Ours: "ours.md", Theirs: "theirs.md"})
	if merged := p.Read("src/ours.md"); err != nil || merged != "one\ntwo\nthree\n" {
		t.Errorf("Merge: %q, %v", merged, err)
	}
}

func TestCancellingEndsTheWaitForALock(t *testing.T) {
	p := newProject(t)
	gitDir := filepath.Join(p.Dir, ".git")
	unlock, err := files.Lock(t.Context(), gitDir)
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	w, err := app.Open(ctx, p.env)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	time.AfterFunc(20*time.Millisecond, cancel) // the outcome is the same whenever it fires
	if _, err := w.Sync(app.SyncOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestACancelledCallWritesNothing(t *testing.T) {
	p := newProject(t)
	p.Git("mv", "src/main.go", "src/app.go")
	p.Commit("Rename main")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	today := p.env.Now()
	p.env.Now = func() time.Time { // a fix asks for the date once it has its edits
		cancel()
		return today
	}
	if _, err := app.Run(ctx, p.env, (*app.Workspace).Check, app.CheckOptions{Fix: true}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if changed := p.Git("status", "--porcelain"); changed != "" {
		t.Errorf("it wrote:\n%s", changed)
	}
}
