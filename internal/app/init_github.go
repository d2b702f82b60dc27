package app

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/workflow"
)

// draftGitHub adds the workflow, and makes the Action the journal's only writer.
func (r *initRun) draftGitHub(draft *files.Draft) (notes []string, err error) {
	if !r.GitHub {
		return nil, nil
	}
	existing, exists, err := files.ReadOrEmpty(draft, workflow.File)
	if err != nil {
		return nil, err
	}
	if !exists {
		if notes, err = r.draftWorkflow(draft); err != nil {
			return nil, err
		}
	} else if !strings.Contains(existing, r.Action) {
		notes = []string{fmt.Sprintf("%s is kept as it is; change its `uses:` lines to %s yourself.", workflow.File, r.Action)}
	}
	return notes, config.SetWriter(draft, config.WriterAction)
}

func (r *initRun) draftWorkflow(draft *files.Draft) ([]string, error) {
	source := cmp.Or(r.Action, r.DefaultAction)
	if source == "" {
		return nil, errors.New("this build does not know where its Action is published; add --action OWNER/REPO@REF")
	}
	content, err := workflow.Render(source, r.Repo.DefaultBranch())
	if err != nil {
		return nil, fmt.Errorf("--action: %w", err)
	}
	note := "Entries now land when their commit reaches the default branch. If that branch is protected, turn on " + workflow.PullSetting + "."
	return []string{note}, draft.Write(workflow.File, content)
}
