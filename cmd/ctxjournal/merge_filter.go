package main

import (
	"errors"

	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/journal/merge"
)

// mergeFilter converts between the stored form, which git gives a merge driver and takes from it, and the text.
type mergeFilter struct {
	repo *git.Repo // nil where there is no work tree, and so no filter
	path string
}

// openMergeFilter finds the journal's file of a kind. Git runs a driver at the top of the work tree, as it does a hook.
func (a *app) openMergeFilter(kind merge.FileKind) (mergeFilter, error) {
	repo, err := git.OpenForHook(a.ctx, a.dir, a.env)
	if errors.Is(err, git.ErrNoRepository) {
		return mergeFilter{}, nil
	} else if err != nil {
		return mergeFilter{}, err
	}
	a.closers = append(a.closers, repo.Close)
	cfg, err := config.Load(repo.WorkTree())
	if err != nil { // a mistake in the settings, which every other command reports, must not stop a merge
		cfg = config.Default()
	}
	paths := map[merge.FileKind]string{merge.PageFile: cfg.Memory, merge.LogFile: cfg.Log, merge.ArchiveFile: cfg.Archive()}
	path, err := repo.WorkTree().Resolve(paths[kind])
	return mergeFilter{repo, path}, err
}

// smudge replaces each side's stored form by its text.
func (f mergeFilter) smudge(sides []string) (err error) {
	if f.repo == nil {
		return nil
	}
	for i, stored := range sides {
		if sides[i], err = f.repo.Smudge(f.path, stored); err != nil {
			return err
		}
	}
	return nil
}

func (f mergeFilter) clean(merged string) (string, error) {
	if f.repo == nil {
		return merged, nil
	}
	return f.repo.Clean(f.path, merged)
}
