package app

import (
	"path"
	"slices"
	"strings"
	"sync"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// AgentStatus says how one agent gets the memory.
type AgentStatus struct {
	Agent   string          `json:"agent"`
	Memory  agents.Delivery `json:"memory"`
	Through string          `json:"through,omitempty"`
}

func (w *Workspace) surveyAgents(r *StatusResult) (problems []Problem, err error) {
	model := agents.New(w.onDisk(), nil, w.machine())
	planWiring := sync.OnceValues(func() (agents.Wiring, error) {
		return agents.Wire(files.NewDraft(w.tree), w.Repo, w.Config, "ctxjournal", false)
	})
	for _, agent := range model.InUse(".") {
		c := model.Start(agent, ".")
		how, through := model.Memory(c, w.Config.Memory)
		r.Agents = append(r.Agents, AgentStatus{agent.Name, how, through})
		if how == agents.NotGiven {
			wiring, failure := planWiring()
			problems, err = append(problems, w.unwired(c, wiring)), failure
		}
	}
	if len(r.Agents) == 0 {
		problems = append(problems, Problem{"no agent gets " + w.Config.Memory + ", since there is no context file", runInit})
	}
	return problems, err
}

// unwired says why an agent lacks the memory, and what mends that. wiring is what init would do.
func (w *Workspace) unwired(c *agents.Context, wiring agents.Wiring) Problem {
	problem := c.Agent.Title + " does not get " + w.Config.Memory
	i := slices.IndexFunc(wiring.Agents, func(wired agents.Wired) bool { return wired.Agent == c.Agent && wired.How != agents.NotGiven })
	if i >= 0 && wiring.Agents[i].Before == agents.NotGiven {
		return Problem{problem, runInit}
	}
	for file := range c.All() {
		if !agents.Outside(file.Path) && w.Repo.WorkTree().IsTextLink(file.Path) {
			remedy := "git config core.symlinks true && " + w.atTop("git checkout -- "+text.ShellWord(file.Path))
			return Problem{problem + ": " + file.Path + " is a symlink that was checked out as a plain file", remedy}
		}
	}
	for _, skip := range c.Skips {
		isHiddenByClaudeFile := skip.Fault == agents.Shadowed && skip.Path == "AGENTS.md" && strings.HasPrefix(path.Base(skip.By), "CLAUDE")
		switch {
		case skip.Fault == agents.Misnamed:
			return Problem{problem + ": it looks for " + skip.Wanted, w.atTop("git mv "+skip.Path+" "+skip.Wanted) + " && " + runInit}
		case i >= 0 && isHiddenByClaudeFile:
			// The team's files are right, so what hides it is this user's own, and the cure goes in a personal file too.
			return Problem{problem + ": " + skip.By + " hides AGENTS.md", w.atTop(`printf '\n@AGENTS.md\n' >> CLAUDE.local.md`)}
		}
	}
	return Problem{problem, "ctxjournal context --agent " + c.Agent.Name}
}
