package app

import (
	"path/filepath"
	"slices"

	"ctxjournal/hooks/install"
	"ctxjournal/internal/files"
)

// SetupChanges is what Init or Uninstall changed, or on a dry run would change.
type SetupChanges struct {
	Edits   []files.Edit // in the work tree
	Steps   []string     // each change, in the imperative
	Changed bool         // something did, if only bookkeeping
}

// editStep makes one edit in the work tree.
func (w *Workspace) editStep(summary string, edit files.Edit) install.Step {
	return install.Step{
		Summary: summary, Changes: []string{filepath.Join(w.Repo.Root, edit.Path)},
		Do: func() error { return w.tree.Apply([]files.Edit{edit}) },
	}
}

// performUnless makes all of the steps or none, unless this is a dry run. The edits are those that the steps make.
func (w *Workspace) performUnless(dryRun bool, steps []install.Step, edits []files.Edit) (SetupChanges, error) {
	changes := SetupChanges{Edits: edits, Changed: len(steps) > 0}
	for _, step := range steps {
		if step.Summary != "" && !slices.Contains(changes.Steps, step.Summary) {
			changes.Steps = append(changes.Steps, step.Summary)
		}
	}
	if dryRun || w.ctx.Err() != nil {
		return changes, w.ctx.Err()
	}
	return changes, install.Perform(steps)
}
