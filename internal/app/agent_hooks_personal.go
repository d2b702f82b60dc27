package app

import (
	"os"
	"path/filepath"

	"ctxjournal/hooks/install"
	"ctxjournal/internal/agentconfig"
	"ctxjournal/internal/agenthook"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
)

// Started in a subfolder, Claude Code loads neither the page nor the project's settings, but it does find the user's own.
// So each clone repeats the project's hooks there. Like git's hooks, that copy is never committed.

// personalHookSteps copies the project's hooks to the user's own settings, for each client that needs that,
// given the edits that init is about to make.
func (w *Workspace) personalHookSteps(edits []files.Edit) (steps []install.Step, err error) {
	project, draft := files.NewDraft(w.tree), files.NewDraft(w.tree)
	if err := project.Apply(edits); err != nil {
		return nil, err
	}
	for _, client := range agenthook.All() {
		if personal := client.Personal(); personal != nil && client.IsComplete(project, agentconfig.Program) {
			_ = personal.Add(draft, client.Command(project)) // a mistake in the user's own file must not keep a clone from being set up
		}
	}
	for _, edit := range draft.Edits() {
		status, err := w.Repo.IndexStatus(edit.Path)
		if err != nil {
			return nil, err
		}
		if status == git.PathUntracked {
			steps = append(steps, w.excludeStep(edit.Path))
		}
		if status == git.PathUntracked || status == git.PathIgnored {
			steps = append(steps, w.editStep("repeat the hooks in "+edit.Path+", for sessions that start in a subfolder (not committed)", edit))
		}
	}
	return steps, nil
}

// excludeStep has git ignore a file in this clone alone.
func (w *Workspace) excludeStep(path string) install.Step {
	list := filepath.Join(w.Repo.CommonDir, "info", "exclude")
	return install.Step{Changes: []string{list}, Do: func() error {
		before, _ := os.ReadFile(list) // Perform has refused one that cannot be read
		return files.WriteFile(list, text.WithLastLineEnded(string(before), "\n")+"/"+path+"\n", 0o666)
	}}
}

// personalHookRemoval takes our hooks out of the user's own settings. A file that is no longer JSON runs no hooks, and is left as it is.
func (w *Workspace) personalHookRemoval() (steps []install.Step) {
	draft := files.NewDraft(w.tree)
	for _, client := range agenthook.All() {
		if personal := client.Personal(); personal != nil {
			_ = personal.Remove(draft)
		}
	}
	for _, edit := range draft.Edits() {
		steps = append(steps, w.editStep("remove the hooks from "+edit.Path, edit))
	}
	return steps
}
