package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/git"
)

func contextCommand() command {
	return command{
		name: "context", usage: "[DIR] [--agent NAME] [--show]",
		summary: "Show what an agent loads when started in a folder, and its cost",
		example: "ctxjournal context web --agent claude",
		setup: func(a *app, flags *pflag.FlagSet) func([]string) error {
			agent := &choice{allowed: agents.Names()}
			flags.Var(agent, "agent", "list this agent's files; without it, compare the agents in use")
			show := flags.Bool("show", false, "print the text that the agent gets at the start")
			format := formatFlag(flags)
			return func(args []string) error {
				if err := atMost(1, args); err != nil {
					return err
				}
				view, err := a.openContext(strings.Join(args, ""))
				if err != nil {
					return err
				}
				return view.print(agents.Find(agent.value), *show, *format == "json")
			}
		},
	}
}

// contextView is what agents load in one folder.
type contextView struct {
	*app
	workspace
	model       *agents.Model
	machine     agents.Machine
	start       string   // the folder, from the top of the work tree
	listed      []string // the files under it that git lists
	trackedOnly bool     // nested files that git does not know were not looked for
}

func (a *app) openContext(dir string) (*contextView, error) {
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(a.dir, dir)
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; name the one that the agent starts in", dir)
	}
	a.dir = dir
	w, err := a.open()
	if err != nil {
		return nil, err
	}
	start, inside := w.onDisk().PathOf(withoutLinks(dir))
	if !inside {
		return nil, fmt.Errorf("%s is outside the work tree %s", dir, w.repo.Root)
	}
	view := &contextView{app: a, workspace: w, machine: a.machine(w), start: start}
	paths, withUntracked, err := w.repo.FilesUnder(view.start, agents.PersonalFiles()...)
	view.model, view.listed, view.trackedOnly = agents.New(w.onDisk(), paths, view.machine), paths, !withUntracked
	return view, err
}

// machine says where the agents keep this user's own files.
func (a *app) machine(w workspace) agents.Machine {
	m := agents.Machine{
		Root: w.repo.Root, Project: w.repo.Root, Managed: agents.ManagedFolder(runtime.GOOS),
		Home:       withoutLinks(cmp.Or(a.getenv("HOME"), a.getenv("USERPROFILE"))),
		ClaudeHome: withoutLinks(a.getenv("CLAUDE_CONFIG_DIR")), CodexHome: withoutLinks(a.getenv("CODEX_HOME")),
		NoAutoMemory: a.getenv("CLAUDE_CODE_DISABLE_AUTO_MEMORY") == "1",
	}
	if filepath.Base(w.repo.CommonDir) == ".git" {
		m.Project = filepath.Dir(w.repo.CommonDir)
	}
	if m.Home != "" {
		m.ClaudeHome, m.CodexHome = cmp.Or(m.ClaudeHome, filepath.Join(m.Home, ".claude")), cmp.Or(m.CodexHome, filepath.Join(m.Home, ".codex"))
	}
	return m
}

// withoutLinks returns a location's real, absolute path, or "" if there is nothing there.
func withoutLinks(location string) string {
	absolute, err := filepath.Abs(location)
	if err != nil || location == "" {
		return ""
	}
	resolved, _ := filepath.EvalSymlinks(absolute)
	return resolved
}

func (v *contextView) print(agent *agents.Agent, show, asJSON bool) error {
	if agent == nil {
		compared := v.compared()
		if !show {
			return v.compare(compared, asJSON)
		}
		if len(compared) != 1 {
			return fmt.Errorf("--show prints one agent's text; add --agent with one of %s", strings.Join(agents.Names(), ", "))
		}
		agent = compared[0]
	}
	c := v.model.Load(agent, v.start)
	if show {
		if err := v.withholdIgnored(c); err != nil {
			return err
		}
	}
	switch {
	case asJSON:
		return printJSON(v.stdout, v.report(c, show))
	case show:
		v.showText(c)
	default:
		v.showTree(c)
	}
	return nil
}

// withholdIgnored keeps a cloned file from having the user's .env printed: git ignores it, so it is no part of the repository.
func (v *contextView) withholdIgnored(c *agents.Context) error {
	ignored := map[string]bool{}
	for _, name := range v.listed {
		ignored[name] = false
	}
	for file := range c.All() {
		if file.When != agents.AtStart || file.Unopened || agents.Outside(file.Real) || agents.Classify(file.Real) != agents.NotContext {
			continue
		}
		if _, known := ignored[file.Real]; !known {
			standing, err := v.repo.IndexStatus(file.Real)
			if err != nil {
				return fmt.Errorf("cannot tell whether git ignores %s: %w", file.Real, err)
			}
			ignored[file.Real] = standing == git.PathIgnored
		}
		if ignored[file.Real] {
			file.Withhold("git ignores it, so its text is not shown")
		}
	}
	return nil
}

// compared returns the agents that the repository is set up for or, with none, those that load something all the same.
func (v *contextView) compared() []*agents.Agent {
	if inUse := v.model.InUse(v.start); len(inUse) > 0 {
		return inUse
	}
	return slices.DeleteFunc(slices.Clone(agents.All()), func(agent *agents.Agent) bool { return len(v.model.Start(agent, v.start).Files) == 0 })
}

func (v *contextView) compare(compared []*agents.Agent, asJSON bool) error {
	var contexts []*agents.Context
	for _, agent := range compared {
		contexts = append(contexts, v.model.Load(agent, v.start))
	}
	if !asJSON {
		return v.showTable(contexts)
	}
	all := struct {
		Agents []contextReport `json:"agents"`
	}{[]contextReport{}}
	for _, c := range contexts {
		all.Agents = append(all.Agents, v.report(c, false))
	}
	return printJSON(v.stdout, all)
}

// contextReport is one agent's context as JSON.
type contextReport struct {
	Agent       string          `json:"agent"`
	Dir         string          `json:"dir"`
	Files       []contextFile   `json:"files"`
	Skipped     []agents.Skip   `json:"skipped"`
	Total       agents.Size     `json:"total"`       // of the files that load at the start
	SkillTokens int             `json:"skillTokens"` // their names and descriptions, listed at the start
	Memory      agents.Delivery `json:"memory"`
}

type contextFile struct {
	Path string      `json:"path"`
	When agents.When `json:"when"`
	Via  agents.Via  `json:"via"`
	agents.Size
	Cut      *agents.Cut `json:"cut,omitempty"`
	Unopened bool        `json:"unopened,omitempty"`
	Note     string      `json:"note,omitempty"`
	Text     string      `json:"text,omitempty"`
}

func (v *contextView) report(c *agents.Context, withText bool) contextReport {
	r := contextReport{Agent: c.Agent.Name, Dir: c.Dir, SkillTokens: c.SkillTokens, Files: []contextFile{}, Skipped: append([]agents.Skip{}, c.Skips...)}
	r.Total, _ = c.Total(agents.AtStart)
	r.Memory, _ = v.model.Memory(c, v.config.Memory)
	for file := range c.All() {
		row := contextFile{Path: file.Path, When: file.When, Via: file.Via, Size: file.Size, Cut: file.Cut, Unopened: file.Unopened, Note: file.Note}
		if withText && file.When == agents.AtStart {
			row.Text = file.Text
		}
		r.Files = append(r.Files, row)
	}
	return r
}
