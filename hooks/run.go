// Package hooks is what each git hook does: it turns what git has just done into a journal.CommitChange, has app plan the
// edits, and has rewrite put them in the commit. No hook stops a commit unless a setting asks for it.
package hooks

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"ctxjournal/internal/app"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// ErrBlocked asks git to stop the commit. The reason has been printed.
var ErrBlocked = errors.New("the commit is blocked")

// Call is git running one hook, at the top of the work tree.
type Call struct {
	Context context.Context
	Env     app.Env
	Args    []string
	Stdin   io.Reader
	Stderr  io.Writer
	Colour  bool                             // Stderr takes it
	Say     func(format string, args ...any) // one line for the person at the terminal
}

// Run does the work of the named hook.
func (call Call) Run(name string) error {
	switch name {
	case "pre-commit":
		if err := call.inRepository((*session).preCommit); !errors.As(err, new(app.SettingsError)) { // post-commit says that, and once is enough
			return err
		}
		return nil
	case "prepare-commit-msg":
		return call.prepareCommitMsg()
	case "commit-msg":
		return call.commitMsg()
	case "post-commit":
		return call.inRepository((*session).postCommit)
	case "post-merge":
		return call.inRepository((*session).postMerge)
	case "post-rewrite":
		return call.inRepository((*session).postRewrite)
	}
	return fmt.Errorf("%q is not a hook that ctxjournal has", name)
}

// arg is the first of git's arguments, the only one that any hook here needs.
func (call Call) arg() string {
	if len(call.Args) == 0 {
		return ""
	}
	return call.Args[0]
}

// locate finds a path that git gave, which is absolute or starts at the top of the work tree.
func (call Call) locate(path string) string { return files.From(call.Env.Dir, path) }

// session is a hook that needs the repository. The ones that every commit runs avoid that for as long as they can.
type session struct {
	Call
	workspace *app.Workspace
	repo      *git.Repo     // the workspace's
	cfg       config.Config // likewise
}

func (call Call) inRepository(hook func(*session) error) error {
	w, err := app.OpenForHook(call.Context, call.Env)
	if err != nil {
		return err
	}
	defer w.Close()
	return hook(&session{Call: call, workspace: w, repo: w.Repo, cfg: w.Config})
}

func (s *session) isRebasing() bool { return rebaseDir(s.repo.GitDir) != "" }

// rebaseDir is where git keeps the state of the rebase or `git am` in progress, or "".
func rebaseDir(gitDir string) string {
	for _, name := range []string{"rebase-merge", "rebase-apply"} {
		if files.OnDisk(filepath.Join(gitDir, name)) {
			return filepath.Join(gitDir, name)
		}
	}
	return ""
}
