package app

import (
	"ctxjournal/hooks/install"
	"ctxjournal/internal/agents"
	"ctxjournal/internal/config"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
)

// surveyPackages measures each package's page, and says what keeps one from the agents.
func (w *Workspace) surveyPackages(r *StatusResult) (problems []Problem, err error) {
	if has, _ := journal.HasPackagePages(w.tree, w.Config.Location); !has { // surveyEntries reports a failure
		return nil, nil
	}
	j, err := w.journal()
	if err != nil {
		return nil, nil //nolint:nilerr // surveyEntries reports it
	}
	model := agents.New(w.onDisk(), nil, agents.Machine{})
	for _, p := range j.PackagePages() {
		status := MemoryStatus{Path: p.Memory, Size: agents.Measure(p.Text), MaxLines: p.MaxLines, MaxBytes: p.MaxBytes, Unreadable: p.Problem != nil}
		switch {
		case p.IsGone:
			problems = append(problems, Problem{p.Memory + " was deleted, and no page lists its entries yet", "ctxjournal prune"})
			continue
		case p.Problem != nil:
			problems = append(problems, Problem{Problem: "cannot read " + p.Problem.Error()})
		case p.OnlyInGit:
		case status.Lines > p.MaxLines || status.Bytes > p.MaxBytes:
			problems = append(problems, Problem{p.Memory + " is over budget", "ctxjournal prune"})
		case !isGivenToAny(model, p.Location):
			problems = append(problems, Problem{"no agent gets " + p.Memory, w.atTop(runInit + " " + text.ShellWord(p.Folder))})
		}
		r.Packages = append(r.Packages, status)
	}
	clone, err := install.Survey(w.Repo, w.Config)
	if err == nil && clone.Installed() && !clone.MergesPackagePages() {
		problems = append(problems, Problem{"this clone has no merge driver for the packages' pages", runInit})
	}
	return problems, err
}

func isGivenToAny(model *agents.Model, page config.Location) bool {
	for _, agent := range model.InUse(page.Folder) {
		if how, _ := model.Memory(model.Start(agent, page.Folder), page.Memory); how != agents.NotGiven {
			return true
		}
	}
	return false
}
