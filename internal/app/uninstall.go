package app

import (
	"context"
	"os"
	"slices"

	"ctxjournal/hooks/install"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
)

// UninstallOptions says how much to take out.
type UninstallOptions struct {
	Shared bool // also init's lines in hook files that other clones use: committed or global ones, and the agents' hooks and MCP server
	DryRun bool
}

// UninstallResult is what uninstall did, or on a dry run would do.
type UninstallResult struct {
	SetupChanges
	SharedLeft bool // hook files that other clones use still have init's lines
}

// Uninstall takes the hooks and the merge driver out of a clone, and keeps the journal.
func Uninstall(ctx context.Context, env Env, o UninstallOptions) (result *UninstallResult, err error) {
	defer reportCancellation(ctx, &err)
	w, err := openRepository(ctx, env)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	w.Config, _ = config.Load(w.tree) // a mistake in the settings must not keep anyone from leaving
	if err := w.lockUnless(o.DryRun); err != nil {
		return nil, err
	}
	clone, err := install.Survey(w.Repo, w.Config)
	if err != nil {
		return nil, err
	}
	draft := files.NewDraft(w.tree)
	if err := clone.DraftSharedRemoval(draft); err != nil {
		return nil, err
	}
	if o.Shared {
		if err := draftSettingsRemoval(draft); err != nil {
			return nil, err
		}
	}
	steps, sharedSteps := slices.Concat(clone.Removal(), w.personalHookRemoval(), w.cacheRemoval()), clone.OutsideRemoval()
	for _, edit := range draft.Edits() {
		sharedSteps = append(sharedSteps, w.editStep("remove ctxjournal from "+edit.Path, edit))
	}
	var edits []files.Edit
	if o.Shared {
		steps, edits = append(steps, sharedSteps...), draft.Edits()
	}
	made, err := w.performUnless(o.DryRun, steps, edits)
	return &UninstallResult{SetupChanges: made, SharedLeft: !o.Shared && len(sharedSteps) > 0}, err
}

// cacheRemoval is the step that deletes what `check` has kept, if there is any. A later failure need not put that back.
func (w *Workspace) cacheRemoval() []install.Step {
	location := w.Repo.CacheFile()
	if !files.OnDisk(location) {
		return nil
	}
	return []install.Step{{Summary: "delete the cache of `check`", Do: func() error { return os.Remove(location) }}}
}
