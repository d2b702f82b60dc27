package app

import (
	"fmt"

	"ctxjournal/hooks/install"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// change is an edit that init makes in the work tree, and what of it goes into the index.
type change struct {
	files.Edit
	status git.IndexStatus
	// stagedEdit is the same change, made to the staged version. It is set when the user has unstaged edits in the file.
	stagedEdit *files.Edit
}

// planChanges drafts init's files, and again on the staged version of those that have unstaged edits.
func (r *initRun) planChanges() (changes []change, notes []string, err error) {
	draft, staged := files.NewDraft(r.tree), files.NewDraft(r.tree)
	if notes, err = r.draftFiles(draft); err != nil {
		return nil, nil, err
	}
	for _, edit := range draft.Edits() {
		c, err := r.examine(edit, staged)
		if err != nil {
			return nil, nil, err
		}
		// A tracked file that is absent was deleted, or is outside a sparse checkout: a new one would replace its text.
		if c.Create && (c.status == git.PathTracked || c.status == git.PathUnmerged) {
			notes = append(notes, fmt.Sprintf("%s is tracked but not in the work tree, so it is left alone; `git restore %[1]s` brings it back.", c.Path))
		} else {
			changes = append(changes, c)
		}
	}
	if len(staged.Edits()) == 0 {
		return changes, notes, nil
	}
	again := files.NewDraft(staged)
	if _, err := r.draftFiles(again); err != nil {
		return nil, nil, err
	}
	for _, c := range changes {
		if c.stagedEdit != nil {
			if c.stagedEdit.After, err = again.Read(c.Path); err != nil {
				return nil, nil, err
			}
		}
	}
	return changes, notes, nil
}

// examine asks the index about an edit's file, and puts its staged version in staged if that differs.
func (w *Workspace) examine(edit files.Edit, staged *files.Draft) (c change, err error) {
	c.Edit = edit
	if c.Path, err = w.tree.Resolve(edit.Path); err != nil {
		return c, err
	}
	c.status, err = w.Repo.IndexStatus(c.Path)
	if err != nil || c.status != git.PathTracked || c.Create {
		return c, err
	}
	content, err := w.Repo.WorkTree().Staged(c.Path)
	if err != nil || content == edit.Before {
		return c, err
	}
	c.stagedEdit = &files.Edit{Before: content}
	return c, staged.Write(c.Path, content)
}

func (c change) summary() string {
	verb := "change"
	if c.Create {
		verb = "create"
	}
	switch reason := c.whyUnstaged(); {
	case reason != "":
		return fmt.Sprintf("%s %s (not staged: %s)", verb, c.Path, reason)
	case c.stagedEdit != nil:
		return verb + " and stage " + c.Path + " (your own edits stay unstaged)"
	}
	return verb + " and stage " + c.Path
}

// stagingSteps puts init's own changes in the index, and nothing of the user's. It must come last, since it cannot be taken back.
func (r *initRun) stagingSteps(changes []change) []install.Step {
	var additions []git.Addition
	for _, c := range changes {
		if c.whyUnstaged() != "" {
			continue
		}
		file := git.Addition{Path: c.Path, Executable: c.Create && r.plan.IsScript(c.Path)}
		if c.stagedEdit != nil {
			file.Text = &c.stagedEdit.After
		}
		additions = append(additions, file)
	}
	if additions == nil {
		return nil
	}
	return []install.Step{{Do: func() error { return r.Repo.Stage(additions) }}}
}

func (c change) whyUnstaged() string {
	switch {
	case c.status == git.PathIgnored:
		return "git ignores it"
	case c.status == git.PathUnmerged:
		return "it has a conflict"
	case c.status == git.PathUntracked && !c.Create:
		return "it is not tracked"
	case c.stagedEdit != nil && c.stagedEdit.Before == c.stagedEdit.After:
		return "its staged version needs no change"
	}
	return ""
}
