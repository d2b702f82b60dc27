package app_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"ctxjournal/internal/agenthook"
	"ctxjournal/internal/app"
	"ctxjournal/internal/config"
	"ctxjournal/internal/gittest"
)

// project is a repository with a journal and no hooks, whose AGENTS.md routes to src/main.go.
type project struct {
	*gittest.Repo
	t   *testing.T
	env app.Env
}

func newProject(t *testing.T) *project {
	r := gittest.New(t)
	today := r.Now
	p := &project{Repo: r, t: t, env: app.Env{
		WorkDir: r.Dir, Dir: ".", TempDir: t.TempDir(), Vars: r.Env, Now: func() time.Time { return today },
	}}
	r.Write("AGENTS.md", "Start in `src/main.go`.\n")
	r.Write("src/main.go", "package main\n")
	call(p, (*app.Workspace).Init, p.initOptions())
	if _, err := app.Uninstall(t.Context(), p.env, app.UninstallOptions{}); err != nil {
		t.Fatal(err)
	}
	r.Commit("Add a project memory")
	return p
}

func (p *project) initOptions() app.InitOptions {
	program, err := os.Executable() // no hook ever runs it
	if err != nil {
		p.t.Fatal(err)
	}
	return app.InitOptions{Program: program}
}

// learn commits a change to src/main.go that states a lesson.
func (p *project) learn(lesson string) {
	p.Write("src/main.go", p.Read("src/main.go")+"// "+lesson+"\n")
	p.Commit("Change main\n\nMemory: " + lesson)
}

// call runs a use case that must succeed.
func call[Options, Result any](p *project, useCase func(*app.Workspace, Options) (Result, error), options Options) Result {
	p.t.Helper()
	result, err := app.Run(p.t.Context(), p.env, useCase, options)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

// useCase is a use case with its options filled in, and its result dropped.
type useCase func(context.Context) error

func method[Options, Result any](p *project, f func(*app.Workspace, Options) (Result, error), options Options) useCase {
	return func(ctx context.Context) error {
		_, err := app.Run(ctx, p.env, f, options)
		return err
	}
}

func function[Options, Result any](p *project, f func(context.Context, app.Env, Options) (Result, error), options Options) useCase {
	return func(ctx context.Context) error {
		_, err := f(ctx, p.env, options)
		return err
	}
}

// everyUseCase gives the project an entry and a stale route, and returns calls that can be made in any order.
func (p *project) everyUseCase() map[string]useCase {
	p.learn("Keep main short")
	entry := app.EntryOptions{IDs: []string{call(p, (*app.Workspace).Sync, app.SyncOptions{}).Entries[0].ID}, DryRun: true}
	p.Git("mv", "src/main.go", "src/app.go")
	p.Commit("Rename main")
	setUp := p.initOptions()
	setUp.DryRun = true
	ours := filepath.Join(p.env.TempDir, "ours")
	if err := os.WriteFile(ours, []byte("Our words.\n"), 0o666); err != nil {
		p.t.Fatal(err)
	}
	return map[string]useCase{
		"Sync":   method(p, (*app.Workspace).Sync, app.SyncOptions{All: true}),
		"Recall": method(p, (*app.Workspace).Recall, app.RecallOptions{Terms: []string{"src/app.go"}, WithCommits: true}),
		"AgentNotes": method(p, (*app.Workspace).AgentNotes, app.AgentNotesOptions{
			Client: agenthook.Find("claude"), Event: agenthook.Event{Moment: agenthook.Tool, Files: []string{"src/app.go"}},
		}),
		"Pin":       method(p, (*app.Workspace).Pin, entry),
		"Forget":    method(p, (*app.Workspace).Forget, entry),
		"Check":     method(p, (*app.Workspace).Check, app.CheckOptions{Fix: true, DryRun: true}),
		"Status":    method(p, (*app.Workspace).Status, app.StatusOptions{}),
		"Init":      method(p, (*app.Workspace).Init, setUp),
		"Prune":     function(p, app.Prune, app.PruneOptions{}),
		"Context":   function(p, app.Context, app.ContextOptions{Agent: "codex", WithText: true}),
		"Uninstall": function(p, app.Uninstall, app.UninstallOptions{}),
		"Merge":     function(p, app.Merge, app.MergeOptions{Kind: "page", Base: config.Default().Memory, Ours: ours, Theirs: "AGENTS.md", MarkerSize: 7}),
	}
}
