package app

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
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

// What counts as a team at work.
const (
	recentDays    = 90
	recentCommits = 200
)

var githubURL = text.Pattern(`(?i)^([a-z+]+://)?([^/@]*@)?([^/:]*\.)?(github[.:-]|ghe\.com)`)

// recommendAction recommends the Action to a team on GitHub, whose merge button ignores merge drivers.
func (r *initRun) recommendAction(_ *files.Draft) ([]string, error) {
	hasChosen := r.GitHub || r.NoGitHub || r.Config.Writer == config.WriterAction
	if r.adopted || hasChosen {
		return nil, nil
	}
	remotes, err := r.Repo.Settings(`^remote\..*\.url$`)
	if !slices.ContainsFunc(remotes, func(s git.Setting) bool { return githubURL().MatchString(s.Value) }) {
		return nil, err
	}
	head, err := r.Repo.Commit("HEAD")
	if errors.Is(err, fs.ErrNotExist) { // nobody has committed yet
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	authors, err := r.Repo.Authors(head.When.AddDate(0, 0, -recentDays), recentCommits)
	authors = slices.DeleteFunc(authors, func(name string) bool { return strings.HasSuffix(name, "[bot]") })
	if len(authors) < 2 {
		return nil, err
	}
	return []string{fmt.Sprintf("%d people commit here, and their pull requests would conflict in %s on GitHub. Recommended: ctxjournal init --github",
		len(authors), r.Config.Memory)}, nil
}
