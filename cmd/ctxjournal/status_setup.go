package main

import (
	"path"
	"slices"
	"strings"
	"sync"

	"ctxjournal/hooks/install"
	"ctxjournal/internal/agents"
	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

type hookStatus struct {
	WillRun bool           `json:"willRun"`
	Parts   []install.Part `json:"parts"`
}

func (h *hookStatus) String() string {
	switch {
	case h.WillRun:
		return "installed, and they will run"
	case slices.ContainsFunc(h.Parts, func(p install.Part) bool { return p.Problem == "" && p.Name != install.Driver }):
		return "not all of them will run"
	}
	return "they will not run"
}

func (a *app) surveyHooks(w workspace, r *statusReport) (problems []statusProblem, err error) {
	clone, err := install.Survey(w.repo, w.config)
	if err != nil {
		return nil, err
	}
	parts, err := clone.Inspect()
	if err != nil {
		return nil, err
	}
	for _, p := range install.Problems(parts) {
		problems = append(problems, statusProblem{p.Name + ": " + p.Problem, p.Remedy})
	}
	if off, isOff := a.shellProblem(clone); isOff {
		problems = append(problems, off)
		for i, p := range parts {
			if p.Problem == "" && p.Name != install.Driver {
				parts[i].Problem, parts[i].Remedy = off.Problem, off.Remedy
			}
		}
	}
	r.Hooks = &hookStatus{WillRun: len(problems) == 0, Parts: parts}
	return problems, nil
}

// shellProblem says why commits made in this shell run none of the hooks, though others do.
func (a *app) shellProblem(clone *install.Clone) (problem statusProblem, found bool) {
	if a.getenv("CTXJOURNAL") == "0" {
		return statusProblem{"CTXJOURNAL=0 turns the hooks off in this shell", "unset CTXJOURNAL"}, true
	}
	const off = "this shell's environment overrides core.hooksPath, so its commits run no hooks, and their entries wait for one that does"
	return statusProblem{off, "ctxjournal sync"}, clone.OffInShell()
}

type agentStatus struct {
	Agent   string          `json:"agent"`
	Memory  agents.Delivery `json:"memory"`
	Through string          `json:"through,omitempty"`
}

func describeAgents(all []agentStatus) string {
	var groups []string
	for _, group := range []struct {
		how   agents.Delivery
		words string
	}{{agents.Loaded, "loaded by "}, {agents.PointedTo, "named to "}, {agents.NotGiven, "not given to "}} {
		var names []string
		for _, s := range all {
			if s.Memory == group.how {
				names = append(names, s.Agent)
			}
		}
		if names != nil {
			groups = append(groups, group.words+strings.Join(names, ", "))
		}
	}
	if groups == nil {
		return "none is set up"
	}
	return "the memory is " + strings.Join(groups, "; ")
}

func (a *app) surveyAgents(w workspace, r *statusReport) (problems []statusProblem, err error) {
	model := agents.New(w.onDisk(), nil, a.machine(w))
	planWiring := sync.OnceValues(func() (agents.Wiring, error) { return agents.Wire(files.NewDraft(w.tree), w.config, false) })
	for _, agent := range model.InUse(".") {
		c := model.Start(agent, ".")
		how, through := model.Memory(c, w.config.Memory)
		r.Agents = append(r.Agents, agentStatus{agent.Name, how, through})
		if how == agents.NotGiven {
			wiring, failure := planWiring()
			problems, err = append(problems, unwired(w, c, wiring)), failure
		}
	}
	if len(r.Agents) == 0 {
		problems = append(problems, statusProblem{"no agent gets " + w.config.Memory + ", since there is no context file", runInit})
	}
	return problems, err
}

// unwired says why an agent lacks the memory, and what mends that. wiring is what init would do.
func unwired(w workspace, c *agents.Context, wiring agents.Wiring) statusProblem {
	problem := c.Agent.Title + " does not get " + w.config.Memory
	i := slices.IndexFunc(wiring.Agents, func(wired agents.Wired) bool { return wired.Agent == c.Agent && wired.How != agents.NotGiven })
	if i >= 0 && wiring.Agents[i].Before == agents.NotGiven {
		return statusProblem{problem, runInit}
	}
	for file := range c.All() {
		if !agents.Outside(file.Path) && w.repo.WorkTree().IsTextLink(file.Path) {
			remedy := "git config core.symlinks true && " + atTop(w, "git checkout -- "+text.ShellWord(file.Path))
			return statusProblem{problem + ": " + file.Path + " is a symlink that was checked out as a plain file", remedy}
		}
	}
	for _, skip := range c.Skips {
		switch {
		case skip.Fault == agents.Misnamed:
			return statusProblem{problem + ": it looks for " + skip.Wanted, atTop(w, "git mv "+skip.Path+" "+skip.Wanted) + " && " + runInit}
		case i >= 0 && skip.Fault == agents.Shadowed && skip.Path == "AGENTS.md" && strings.HasPrefix(path.Base(skip.By), "CLAUDE"):
			// The team's files are right, so what hides it is this user's own, and the cure goes in a personal file too.
			return statusProblem{problem + ": " + skip.By + " hides AGENTS.md", atTop(w, `printf '\n@AGENTS.md\n' >> CLAUDE.local.md`)}
		}
	}
	return statusProblem{problem, "ctxjournal context --agent " + c.Agent.Name}
}
