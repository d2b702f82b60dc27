package app

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/agentconfig"
	"ctxjournal/internal/agenthook"
	"ctxjournal/internal/agents"
	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// AgentsInUse stands, in a list of names, for the agents that the repository has context files or settings for.
const AgentsInUse = "auto"

// draftAgentHooks adds `recall --hook` to the settings of the agents that were asked for.
func (r *initRun) draftAgentHooks(draft *files.Draft) (notes []string, err error) {
	chosen, err := chooseSettings(draft, "--agent-hooks", r.AgentHooks, agenthook.AllSettings())
	if err != nil {
		return nil, err
	}
	if filesOnly := agenthook.ClaudeFilesOnly(); r.ClaudeHook && !slices.Contains(agentconfig.Names(chosen), filesOnly.Name) {
		chosen = append(chosen, filesOnly)
	}
	return r.draftSettings(draft, chosen, "will be given the entries about each file that is read or edited")
}

// draftMCP registers `ctxjournal mcp` with the agents that were asked for.
func (r *initRun) draftMCP(draft *files.Draft) (notes []string, err error) {
	chosen, err := chooseSettings(draft, "--mcp", r.MCP, agentconfig.MCP())
	if err != nil {
		return nil, err
	}
	return r.draftSettings(draft, chosen, "will have the memory's MCP tools")
}

// chooseSettings picks the settings of the agents that a flag names.
func chooseSettings(in files.Snapshot, flag string, names []string, all []agentconfig.Settings) ([]agentconfig.Settings, error) {
	known, wanted := agentconfig.Names(all), slices.Clone(names)
	for _, name := range names {
		if name == AgentsInUse {
			wanted = append(wanted, namesInUse(in)...)
		} else if !slices.Contains(known, name) {
			return nil, fmt.Errorf("%s: %q is not an agent that it can set up; use %s", flag, name, strings.Join(known, ", "))
		}
	}
	chosen := settingsOf(wanted, all)
	if len(names) > 0 && len(chosen) == 0 {
		return nil, fmt.Errorf("no agent that %s can set up is in use here; name yours, as in %[1]s=claude,codex", flag)
	}
	return chosen, nil
}

func namesInUse(in files.Snapshot) (names []string) {
	for _, agent := range agents.New(in, nil, agents.Machine{}).InUse(".") {
		names = append(names, agent.Name)
	}
	return names
}

func settingsOf(names []string, all []agentconfig.Settings) []agentconfig.Settings {
	return slices.DeleteFunc(all, func(s agentconfig.Settings) bool { return !slices.Contains(names, s.Name) })
}

// draftSettings completes some settings, and tells the user what their agents gain.
func (r *initRun) draftSettings(draft *files.Draft, chosen []agentconfig.Settings, gain string) (notes []string, err error) {
	// Which of them lack something is decided first, since two agents may share a file.
	lacking := slices.DeleteFunc(chosen, func(s agentconfig.Settings) bool { return s.IsComplete(draft, r.plan.Command()) })
	var titles []string
	for _, s := range lacking {
		if err := s.Add(draft, r.plan.Command()); err != nil {
			return nil, err
		}
		if s.File != "" {
			titles = append(titles, s.Title)
		}
		if s.Advice != "" {
			notes = append(notes, s.Advice)
		}
	}
	if titles == nil {
		return notes, nil
	}
	return slices.Insert(notes, 0, "From the next session, "+text.List(titles)+" "+gain+"."), nil
}

// draftSettingsRemoval takes our hooks and our MCP server out of every agent's settings.
func draftSettingsRemoval(draft *files.Draft) (err error) {
	for _, s := range append(agenthook.AllSettings(), agentconfig.MCP()...) {
		err = errors.Join(err, s.Remove(draft))
	}
	return err
}

func (w *Workspace) surveyAgentSettings(r *StatusResult) ([]Problem, error) {
	namesOfSet := func(all []agentconfig.Settings) []string {
		set := slices.DeleteFunc(all, func(s agentconfig.Settings) bool { return !s.IsSet(w.tree) })
		return append([]string{}, agentconfig.Names(set)...) // never null in JSON
	}
	r.AgentHooks, r.MCP = namesOfSet(agenthook.AllSettings()), namesOfSet(agentconfig.MCP())
	return nil, nil
}
