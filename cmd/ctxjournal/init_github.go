package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/workflow"
)

// githubPart adds the workflow, and makes the Action the journal's only writer.
func githubPart(_ *app, flags *pflag.FlagSet) drafter {
	wanted := flags.Bool("github", false, "add a workflow, and let the GitHub Action write the journal when a change is merged")
	source := flags.String("action", actionSource, "where the Action is published, as `OWNER/REPO@REF`")
	return func(r initRun, draft *files.Draft) ([]string, error) {
		switch {
		case !*wanted && flags.Changed("action"):
			return nil, errors.New("--action is for --github; give both")
		case !*wanted:
			return nil, nil
		}
		existing, exists, err := files.ReadOrEmpty(draft, workflow.File)
		if err != nil {
			return nil, err
		}
		var notes []string
		switch {
		case exists && flags.Changed("action") && !strings.Contains(existing, *source):
			notes = append(notes, fmt.Sprintf("%s is kept as it is; change its `uses:` lines to %s yourself.", workflow.File, *source))
		case !exists && *source == "":
			return nil, errors.New("this build does not know where its Action is published; add --action OWNER/REPO@REF")
		case !exists:
			if notes, err = addWorkflow(r, draft, *source); err != nil {
				return nil, err
			}
		}
		return notes, config.SetWriter(draft, config.WriterAction)
	}
}

func addWorkflow(r initRun, draft *files.Draft, source string) ([]string, error) {
	content, err := workflow.Render(source, r.repo.DefaultBranch())
	if err != nil {
		return nil, fmt.Errorf("--action: %w", err)
	}
	return []string{
		"Entries now land when their commit reaches the default branch. If that branch is protected, turn on " + workflow.PullSetting + ".",
	}, draft.Write(workflow.File, content)
}
