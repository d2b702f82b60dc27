package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
)

func noFileToPrune(name string) error {
	return fmt.Errorf("there is no %s; name the file to prune", name)
}

// openToPrune opens the repository that holds the named file, or else its folder. It returns the file's path there.
func openToPrune(ctx context.Context, env Env, name string) (w *Workspace, file string, err error) {
	if name != "" {
		env.Dir, err = filepath.EvalSymlinks(filepath.Dir(env.absolute(name)))
		if errors.Is(err, fs.ErrNotExist) {
			return nil, "", noFileToPrune(name)
		} else if err != nil {
			return nil, "", err
		}
		name = filepath.Base(name)
	}
	w, err = Open(ctx, env)
	switch {
	case errors.Is(err, git.ErrNoRepository):
		location := env.absolute(cmp.Or(name, config.Default().Memory))
		location = cmp.Or(env.realPath(location), location)
		return openFolder(ctx, env, filepath.Dir(location)), filepath.Base(location), nil
	case err != nil:
		return nil, "", err
	case name == "":
		return w, w.Config.Memory, nil
	}
	file, inside := w.pathOf(name)
	if !inside {
		w.Close()
		return nil, "", fmt.Errorf("%s is outside the work tree", name)
	}
	return w, file, nil
}

// openFolder makes a workspace with no repository. Its lock stays out of the folder, which an agent may read whole.
func openFolder(ctx context.Context, env Env, folder string) *Workspace {
	lockDir := filepath.Join(env.TempDir, "ctxjournal-"+strconv.Itoa(os.Getuid()))
	return &Workspace{Config: config.Default(), ctx: ctx, env: env, tree: files.Tree(folder), lockDir: lockDir}
}

// beginOn starts a transaction on one of the repository's own pages with its log, and any other file on its own. It also returns the file's location.
func (w *Workspace) beginOn(file string) (*journal.Transaction, config.Location, error) {
	resolved, _ := w.tree.Resolve(file) // it has been read
	isSameFile := func(journalFile string) bool {
		other, err := w.tree.Resolve(journalFile)
		return w.Repo != nil && err == nil && other == resolved
	}
	if isSameFile(w.Config.Log) || isSameFile(w.Config.Archive()) {
		return nil, config.Location{}, fmt.Errorf("%s is where pruned text goes, and has no budget; prune %s", file, w.Config.Memory)
	}
	if isSameFile(w.Config.Memory) || w.Repo != nil && config.IsPackagePage(resolved) {
		tx, err := w.begin()
		if err != nil || isSameFile(w.Config.Memory) {
			return tx, w.Config.Location, err
		}
		for _, at := range tx.Journal().Pages() {
			if at.Memory == resolved {
				return tx, at, nil
			}
		}
	}
	alone := w.Config
	alone.Memory, alone.Log = file, ""
	tx, err := journal.Begin(w.tree, alone, w.Repo)
	return tx, alone.Location, err
}
