package main

import (
	"fmt"
	"path/filepath"

	"ctxjournal/hooks/install"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// change is an edit that init makes in the work tree, and what of it goes into the index.
type change struct {
	files.Edit
	standing git.IndexStatus
	// partly is set when the user has unstaged edits in the file: it is then the same change, made to the staged version.
	partly *files.Edit
}

// planChanges drafts init's files, and again on the staged version of those that have unstaged edits.
func planChanges(w workspace, draftAll func(*files.Draft) ([]string, error)) (changes []change, notes []string, err error) {
	draft, staged := files.NewDraft(w.tree), files.NewDraft(w.tree)
	if notes, err = draftAll(draft); err != nil {
		return nil, nil, err
	}
	for _, edit := range draft.Edits() {
		c, err := examine(w, edit, staged)
		if err != nil {
			return nil, nil, err
		}
		// A tracked file that is absent was deleted, or is outside a sparse checkout: a new one would replace its text.
		if c.Create && (c.standing == git.PathTracked || c.standing == git.PathUnmerged) {
			notes = append(notes, fmt.Sprintf("%s is tracked but not in the work tree, so it is left alone; `git restore %[1]s` brings it back.", c.Path))
		} else {
			changes = append(changes, c)
		}
	}
	if len(staged.Edits()) == 0 {
		return changes, notes, nil
	}
	again := files.NewDraft(staged)
	if _, err := draftAll(again); err != nil {
		return nil, nil, err
	}
	for _, c := range changes {
		if c.partly != nil {
			if c.partly.After, err = again.Read(c.Path); err != nil {
				return nil, nil, err
			}
		}
	}
	return changes, notes, nil
}

// examine asks the index about an edit's file, and puts its staged version in staged if that differs.
func examine(w workspace, edit files.Edit, staged *files.Draft) (c change, err error) {
	c.Edit = edit
	if c.Path, err = w.tree.Resolve(edit.Path); err != nil {
		return c, err
	}
	if c.standing, err = w.repo.IndexStatus(c.Path); err != nil || c.standing != git.PathTracked || c.Create {
		return c, err
	}
	content, err := w.repo.WorkTree().Staged(c.Path)
	if err != nil || content == edit.Before {
		return c, err
	}
	c.partly = &files.Edit{Before: content}
	return c, staged.Write(c.Path, content)
}

func editsOf(changes []change) []files.Edit {
	edits := make([]files.Edit, len(changes))
	for i, c := range changes {
		edits[i] = c.Edit
	}
	return edits
}

// writingSteps makes the changes in the work tree.
func writingSteps(w workspace, changes []change) []install.Step {
	var steps []install.Step
	for _, c := range changes {
		steps = append(steps, editStep(w, c.summary(), c.Edit))
	}
	return steps
}

// editStep makes one edit in the work tree.
func editStep(w workspace, summary string, edit files.Edit) install.Step {
	return install.Step{
		Summary: summary, Changes: []string{filepath.Join(w.repo.Root, edit.Path)},
		Do: func() error { return w.tree.Apply([]files.Edit{edit}) },
	}
}

func (c change) summary() string {
	verb := "change"
	if c.Create {
		verb = "create"
	}
	switch reason := c.whyUnstaged(); {
	case reason != "":
		return fmt.Sprintf("%s %s (not staged: %s)", verb, c.Path, reason)
	case c.partly != nil:
		return verb + " and stage " + c.Path + " (your own edits stay unstaged)"
	}
	return verb + " and stage " + c.Path
}

// stagingSteps puts init's own changes in the index, and nothing of the user's. It must come last, since it cannot be taken back.
func stagingSteps(repo *git.Repo, changes []change, isScript func(path string) bool) []install.Step {
	var additions []git.Addition
	for _, c := range changes {
		if c.whyUnstaged() != "" {
			continue
		}
		file := git.Addition{Path: c.Path, Executable: c.Create && isScript(c.Path)}
		if c.partly != nil {
			file.Text = &c.partly.After
		}
		additions = append(additions, file)
	}
	if additions == nil {
		return nil
	}
	return []install.Step{{Do: func() error { return repo.Stage(additions) }}}
}

func (c change) whyUnstaged() string {
	switch {
	case c.standing == git.PathIgnored:
		return "git ignores it"
	case c.standing == git.PathUnmerged:
		return "it has a conflict"
	case c.standing == git.PathUntracked && !c.Create:
		return "it is not tracked"
	case c.partly != nil && c.partly.Before == c.partly.After:
		return "its staged version needs no change"
	}
	return ""
}
