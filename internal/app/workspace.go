// Package app holds the use cases, one to a file. Each takes an options struct and returns a result struct,
// whose JSON tags are the contract in docs/formats.md.
//
// Most are methods of a Workspace, and Run calls one. Prune, Context, Uninstall and Merge are functions, because
// they choose the repository themselves, or work without one. Nothing here prints, or reads the process's
// working directory, environment or clock: those come in an Env.
package app

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
)

// Workspace is an open repository with its settings and work tree. It remembers what it has read,
// so it serves one call of one use case: a program that runs for long opens another for each.
type Workspace struct {
	Repo   *git.Repo
	Config config.Config

	ctx     context.Context
	env     Env
	tree    files.Folder
	lockDir string
	unlock  func() // set while it holds the lock
}

// Run calls a use case, such as (*Workspace).Status, on a workspace of its own.
func Run[Options, Result any](ctx context.Context, env Env, useCase func(*Workspace, Options) (Result, error), options Options) (result Result, err error) {
	defer reportCancellation(ctx, &err)
	w, err := Open(ctx, env)
	if err != nil {
		return result, err
	}
	defer w.Close()
	return useCase(w, options)
}

// reportCancellation makes a cancelled call fail with the context's error. Its git processes were
// stopped, so any other error is a consequence, and a result may be incomplete.
func reportCancellation(ctx context.Context, err *error) {
	if ctx.Err() != nil {
		*err = ctx.Err()
	}
}

// Open finds the repository that holds env.Dir, and reads its settings. Every git process and every wait
// for a lock ends once ctx is done. The caller closes the result.
func Open(ctx context.Context, env Env) (*Workspace, error) {
	w, err := openRepository(ctx, env)
	if err != nil {
		return nil, err
	}
	if w.Config, err = config.Load(w.tree); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// SettingsError means that .ctxjournal cannot be read.
type SettingsError struct{ error }

// OpenForHook is Open for a git hook, which starts at the top of the work tree, and so needs no process to find it.
func OpenForHook(ctx context.Context, env Env) (*Workspace, error) {
	repo, err := git.OpenForHook(ctx, env.folder(), env.Vars)
	if err != nil {
		return nil, err
	}
	w := newWorkspace(ctx, env, repo)
	if w.Config, err = config.Load(w.onDisk()); err != nil {
		w.Close()
		return nil, SettingsError{err}
	}
	return w, nil
}

func newWorkspace(ctx context.Context, env Env, repo *git.Repo) *Workspace {
	return &Workspace{Repo: repo, ctx: ctx, env: env, tree: repo.WorkTree(), lockDir: repo.GitDir}
}

// openRepository is Open without the settings.
func openRepository(ctx context.Context, env Env) (*Workspace, error) {
	repo, err := git.Open(ctx, env.folder(), env.Vars)
	if errors.Is(err, git.ErrNoRepository) { // name the folder as the user did
		return nil, fmt.Errorf("%s: %w; run this in a repository, or name one with -C", env.Dir, git.ErrNoRepository)
	} else if err != nil {
		return nil, err
	}
	return newWorkspace(ctx, env, repo), nil
}

// Close frees the lock, and ends the git processes that are still running.
func (w *Workspace) Close() {
	if w.unlock != nil {
		w.unlock()
	}
	if w.Repo != nil { // Prune also works outside a repository
		w.Repo.Close()
	}
}

// lockUnless takes the work tree's lock until Close, unless nothing will be written.
func (w *Workspace) lockUnless(readOnly bool) (err error) {
	if readOnly || w.unlock != nil {
		return nil
	}
	w.unlock, err = files.Lock(w.ctx, w.lockDir)
	return err
}

// writeUnless makes the edits in the work tree, unless this is a dry run. Edits that were planned
// while a cancellation was stopping git may be wrong, so they are not made.
func (w *Workspace) writeUnless(dryRun bool, edits []files.Edit) error {
	if dryRun || w.ctx.Err() != nil {
		return w.ctx.Err()
	}
	return w.tree.Apply(edits)
}

// today is the date for new events.
func (w *Workspace) today() string { return eventlog.Day(w.env.Now()) }

// onDisk is the work tree as other programs see it, which know nothing of git's conversions.
func (w *Workspace) onDisk() files.Tree { return files.Tree(w.Repo.Root) }

// pathOf turns a path that the user gave, which need not exist, into one from the top of the work tree.
func (w *Workspace) pathOf(name string) (path string, inside bool) {
	location := w.env.absolute(name)
	if folder := w.env.realPath(filepath.Dir(location)); folder != "" {
		location = filepath.Join(folder, filepath.Base(location))
	}
	return w.onDisk().PathOf(location)
}

// checkJournalFiles refuses a work tree that lacks the journal's committed files, since new ones would replace them.
func (w *Workspace) checkJournalFiles() error {
	for _, file := range []string{w.Config.Memory, w.Config.Log} {
		if files.OnDisk(filepath.Join(w.Repo.Root, file)) {
			continue
		}
		if tracked, err := w.Repo.Has(":" + file); err != nil {
			return err
		} else if tracked {
			return fmt.Errorf("%s is tracked but not in the work tree; `git restore --ignore-skip-worktree-bits %[1]s` brings it back", file)
		}
	}
	return nil
}

// journal reads the journal in the work tree.
func (w *Workspace) journal() (*journal.Journal, error) {
	if err := w.checkJournalFiles(); err != nil {
		return nil, err
	}
	return journal.Open(w.tree, w.Config.Location, w.Repo)
}

// begin starts a transaction on the journal in the work tree.
func (w *Workspace) begin() (*journal.Transaction, error) {
	if err := w.checkJournalFiles(); err != nil {
		return nil, err
	}
	return journal.Begin(w.tree, w.Config, w.Repo)
}
