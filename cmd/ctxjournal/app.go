package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
)

// app is all that a command may know of the world.
type app struct {
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr io.Writer
	env            []string
	now            func() time.Time
	dir            string // -C

	closers []func()
}

// workspace is the repository that a command works on.
type workspace struct {
	repo   *git.Repo
	tree   files.Folder
	config config.Config
}

// onDisk is the work tree as other programs see it, which know nothing of git's conversions.
func (w workspace) onDisk() files.Tree { return files.Tree(w.repo.Root) }

// open finds the repository and reads its settings.
func (a *app) open() (workspace, error) {
	if _, err := os.Stat(a.dir); err != nil {
		return workspace{}, fmt.Errorf("-C: %w", err)
	}
	repo, err := git.Open(a.ctx, a.dir, a.env)
	if err != nil {
		return workspace{}, err
	}
	a.closers = append(a.closers, repo.Close)
	w := workspace{repo: repo, tree: repo.WorkTree()}
	w.config, err = config.Load(w.tree)
	return w, err
}

// openToWrite is open for a command that changes files. Unless it is a dry run,
// it holds the work tree's lock until the command ends.
func (a *app) openToWrite(dryRun bool) (workspace, error) {
	w, err := a.open()
	if err != nil || dryRun {
		return w, err
	}
	unlock, err := files.Lock(a.ctx, w.repo.GitDir)
	if err == nil {
		a.closers = append(a.closers, unlock)
	}
	return w, err
}

// journal opens the journal in the work tree. It refuses one whose committed files are not there, since new ones would replace them.
func (w workspace) journal() (*journal.Journal, error) {
	for _, file := range []string{w.config.Memory, w.config.Log} {
		if _, err := os.Lstat(filepath.Join(w.repo.Root, file)); err == nil {
			continue
		}
		if tracked, err := w.repo.Has(":" + file); err != nil {
			return nil, err
		} else if tracked {
			return nil, fmt.Errorf("%s is tracked but not in the work tree; `git restore --ignore-skip-worktree-bits %[1]s` brings it back", file)
		}
	}
	return journal.Open(w.tree, w.config)
}

func (a *app) close() {
	for _, closer := range slices.Backward(a.closers) {
		closer()
	}
}

// write makes the edits, or on a dry run prints them as a diff.
func (a *app) write(tree files.Folder, edits []files.Edit, dryRun bool) error {
	if dryRun {
		return files.WriteDiff(a.stdout, edits)
	}
	return tree.Apply(edits)
}

// say prints a line of progress, a warning or an error on stderr.
func (a *app) say(format string, args ...any) {
	fmt.Fprintln(a.stderr, "ctxjournal: "+text.Visible(fmt.Sprintf(format, args...)))
}

func (a *app) getenv(name string) string {
	for _, pair := range slices.Backward(a.env) {
		if value, found := strings.CutPrefix(pair, name+"="); found {
			return value
		}
	}
	return ""
}

func printJSON[Report any](w io.Writer, report Report) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}

// collectLess puts the first garbage collection off. A short run keeps most of what it reads, so there is little to free.
func collectLess() {
	const floor = 64 << 20
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(floor)
	runtime.AddCleanup(new([64]byte), func(struct{}) { // after the first collection, back to the usual pace
		debug.SetGCPercent(100)
		debug.SetMemoryLimit(math.MaxInt64)
	}, struct{}{})
}
