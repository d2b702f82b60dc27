package app

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"ctxjournal/internal/agenthook"
	"ctxjournal/internal/agents"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// ContextOptions names an agent, and the folder that it starts in.
type ContextOptions struct {
	Dir      string // "" is the folder to work in
	Agent    string // "" compares the agents in use
	WithText bool   // of one agent's files that load at the start
}

// ContextResult is what agents load in one folder.
type ContextResult struct {
	Agents []AgentContext `json:"agents"`

	Dir         string         `json:"-"` // from the top of the work tree
	Config      config.Config  `json:"-"`
	Machine     agents.Machine `json:"-"`
	TrackedOnly bool           `json:"-"` // nested files that git does not know were not looked for
}

// AgentContext is what one agent loads.
type AgentContext struct {
	Agent       string          `json:"agent"`
	Dir         string          `json:"dir"`
	Files       []ContextFile   `json:"files"`
	Skipped     []agents.Skip   `json:"skipped"`
	Total       agents.Size     `json:"total"`       // of the files that load at the start
	SkillTokens int             `json:"skillTokens"` // their names and descriptions, listed at the start
	Memory      agents.Delivery `json:"memory"`

	Through string          `json:"-"` // the file that loads or names the memory
	Tree    *agents.Context `json:"-"` // the same files, each under the one that imports it
}

// ContextFile is one file that an agent loads.
type ContextFile struct {
	Path string      `json:"path"`
	When agents.When `json:"when"`
	Via  agents.Via  `json:"via"`
	agents.Size
	Cut      *agents.Cut `json:"cut,omitempty"`
	Unopened bool        `json:"unopened,omitempty"`
	Note     string      `json:"note,omitempty"`
	Text     string      `json:"text,omitempty"`
}

// Context works out what agents load when they start in a folder, which may be in a nested repository.
func Context(ctx context.Context, env Env, o ContextOptions) (result *ContextResult, err error) {
	defer reportCancellation(ctx, &err)
	env.Dir = files.From(env.Dir, o.Dir)
	if info, err := os.Stat(env.folder()); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; name the one that the agent starts in", env.Dir)
	}
	return Run(ctx, env, (*Workspace).contextHere, o)
}

// contextHere is Context for the folder that the workspace was opened in.
func (w *Workspace) contextHere(o ContextOptions) (*ContextResult, error) {
	dir, inside := w.onDisk().PathOf(w.env.folder())
	if !inside {
		return nil, fmt.Errorf("%s is outside the work tree %s", w.env.Dir, w.Repo.Root)
	}
	listed, withUntracked, err := w.Repo.FilesUnder(dir, agents.PersonalFiles()...)
	if err != nil {
		return nil, err
	}
	result := &ContextResult{Agents: []AgentContext{}, Dir: dir, Config: w.Config, Machine: w.machine(), TrackedOnly: !withUntracked}
	model := agents.New(w.onDisk(), listed, result.Machine)
	chosen, err := chooseAgents(model, dir, o)
	if err != nil {
		return nil, err
	}
	for _, agent := range chosen {
		loaded := model.Load(agent, dir)
		if o.WithText {
			if err := w.withholdIgnored(loaded, listed); err != nil {
				return nil, err
			}
		}
		how, through := model.Memory(loaded, w.Config.Memory)
		settings := w.addStartHook(loaded)
		if settings != "" && how != agents.Loaded {
			how, through = agents.Loaded, "the hook in "+settings
		}
		c := newAgentContext(loaded, o.WithText)
		c.Memory, c.Through = how, through
		result.Agents = append(result.Agents, c)
	}
	return result, nil
}

// addStartHook adds what our hook gives the agent at the start. It returns the file that sets that hook, or "" if none answers.
func (w *Workspace) addStartHook(c *agents.Context) (settings string) {
	client := agenthook.Find(c.Agent.Name)
	if client != nil {
		settings = client.FileInEffect(w.tree, c.Dir)
	}
	if settings == "" {
		return ""
	}
	start := agenthook.Event{Moment: agenthook.Start} // it names no session, so no conversation is stored
	notes, err := w.AgentNotes(AgentNotesOptions{Client: client, Event: start})
	if err != nil { // the real hook would fail too, and give nothing
		return ""
	}
	if notes.Text != "" {
		c.AddFromHook(settings, notes.Text)
	}
	return settings
}

// chooseAgents returns the named agent, or those that the repository is set up for or, with none, those that load something all the same.
func chooseAgents(model *agents.Model, dir string, o ContextOptions) ([]*agents.Agent, error) {
	names := strings.Join(agents.Names(), ", ")
	if o.Agent != "" {
		if agent := agents.Find(o.Agent); agent != nil {
			return []*agents.Agent{agent}, nil
		}
		return nil, fmt.Errorf("%q is not an agent; use one of %s", o.Agent, names)
	}
	chosen := model.InUse(dir)
	if len(chosen) == 0 {
		loadsNothing := func(agent *agents.Agent) bool { return len(model.Start(agent, dir).Files) == 0 }
		chosen = slices.DeleteFunc(slices.Clone(agents.All()), loadsNothing)
	}
	if o.WithText && len(chosen) != 1 {
		return nil, fmt.Errorf("--show prints one agent's text; add --agent with one of %s", names)
	}
	return chosen, nil
}

// withholdIgnored takes out the text of each imported file that git ignores, so that a cloned file cannot have the user's .env shown.
// The files that git has listed are not ignored.
func (w *Workspace) withholdIgnored(c *agents.Context, listed []string) error {
	ignored := map[string]bool{}
	for _, name := range listed {
		ignored[name] = false
	}
	for file := range c.All() {
		isShown := file.When == agents.AtStart && !file.Unopened
		isOrdinaryFile := !agents.Outside(file.Real) && agents.Classify(file.Real) == agents.NotContext
		if !isShown || !isOrdinaryFile {
			continue
		}
		if _, known := ignored[file.Real]; !known {
			status, err := w.Repo.IndexStatus(file.Real)
			if err != nil {
				return fmt.Errorf("cannot tell whether git ignores %s: %w", file.Real, err)
			}
			ignored[file.Real] = status == git.PathIgnored
		}
		if ignored[file.Real] {
			file.Withhold("git ignores it, so its text is not shown")
		}
	}
	return nil
}

func newAgentContext(c *agents.Context, withText bool) AgentContext {
	result := AgentContext{Agent: c.Agent.Name, Dir: c.Dir, SkillTokens: c.SkillTokens, Files: []ContextFile{}, Skipped: append([]agents.Skip{}, c.Skips...), Tree: c}
	result.Total, _ = c.Total(agents.AtStart)
	for file := range c.All() {
		row := ContextFile{Path: file.Path, When: file.When, Via: file.Via, Size: file.Size, Cut: file.Cut, Unopened: file.Unopened, Note: file.Note}
		if withText && file.When == agents.AtStart {
			row.Text = file.Text
		}
		result.Files = append(result.Files, row)
	}
	return result
}
