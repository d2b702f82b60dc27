package app

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"ctxjournal/internal/agenthook"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
)

// NextStep is a command that a repository should run after its first init, and why.
type NextStep struct{ Command, Reason string }

// nextSteps lists the options of init that apply to this repository, and were not chosen.
func (r *initRun) nextSteps() (steps []NextStep, err error) {
	if r.adopted || r.CloneOnly {
		return nil, nil
	}
	if hasChosen := r.GitHub || r.NoGitHub || r.Config.Writer == config.WriterAction; !hasChosen {
		people, err := r.peopleOnGitHub()
		if err != nil {
			return nil, err
		}
		if people > 1 {
			command := "init --github"
			if r.DefaultAction == "" {
				command += " --action OWNER/REPO@REF"
			}
			steps = append(steps, NextStep{command, fmt.Sprintf("%d people commit here, and their pull requests would conflict in %s on GitHub", people, r.Config.Memory)})
		}
	}
	var titles []string
	for _, hooks := range settingsOf(namesInUse(r.tree), agenthook.AllSettings()) {
		if hooks.IsSet(r.tree) {
			return steps, nil
		}
		titles = append(titles, hooks.Title)
	}
	if titles != nil && r.AgentHooks == nil && !r.ClaudeHook {
		steps = append(steps, NextStep{"init --agent-hooks", "it gives " + text.List(titles) + " each lesson when its file is opened or its error recurs"})
	}
	return steps, nil
}

// What counts as a team at work.
const (
	recentDays    = 90
	recentCommits = 200
)

var githubURL = text.Pattern(`(?i)^([a-z+]+://)?([^/@]*@)?([^/:]*\.)?(github[.:-]|ghe\.com)`)

// peopleOnGitHub counts the recent authors of a repository that has a remote on GitHub. For any other it is 0.
func (r *initRun) peopleOnGitHub() (int, error) {
	remotes, err := r.Repo.Settings(`^remote\..*\.url$`)
	if !slices.ContainsFunc(remotes, func(s git.Setting) bool { return githubURL().MatchString(s.Value) }) {
		return 0, err
	}
	head, err := r.Repo.Commit("HEAD")
	if errors.Is(err, fs.ErrNotExist) { // nobody has committed yet
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	authors, err := r.Repo.Authors(head.When.AddDate(0, 0, -recentDays), recentCommits)
	return len(slices.DeleteFunc(authors, func(name string) bool { return strings.HasSuffix(name, "[bot]") })), err
}
