package app

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"ctxjournal/internal/agenthook"
	"ctxjournal/internal/agents"
	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// WorkTreeTop finds the top of the work tree that holds env.Dir without starting git, or returns "".
func WorkTreeTop(env Env) string {
	dir := env.folder()
	for !files.OnDisk(filepath.Join(dir, ".git")) {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// AnswerAgent is AgentNotes on a workspace of its own, which it opens as quickly as a git hook does.
func AnswerAgent(ctx context.Context, env Env, top string, o AgentNotesOptions) (AgentNotesResult, error) {
	atTop := env
	atTop.Dir = top
	w, err := OpenForHook(ctx, atTop)
	if err != nil {
		return AgentNotesResult{}, err
	}
	defer w.Close()
	w.env = env
	return w.AgentNotes(o)
}

// draftAgentHooks adds `recall --hook` to the settings of the clients that were asked for.
func (r *initRun) draftAgentHooks(draft *files.Draft) (notes []string, err error) {
	clients := r.AgentHooks
	if r.AgentHooksInUse {
		if clients = slices.Concat(clients, clientsInUse(draft)); len(clients) == 0 {
			return nil, errors.New("no agent with hooks is in use here; name yours, as in --agent-hooks=claude,codex")
		}
	}
	var titles []string
	for _, client := range clients {
		changed, err := client.Add(draft, r.plan.Command())
		if err != nil {
			return nil, err
		}
		if changed {
			titles = append(titles, client.Title)
			if client.Advice != "" {
				notes = append(notes, client.Advice)
			}
		}
	}
	if titles == nil {
		return nil, nil
	}
	return slices.Insert(notes, 0, "From the next session, "+text.List(titles)+" will be given the entries about each file that is read or edited."), nil
}

// clientsInUse lists the clients that the repository has context files or settings for.
func clientsInUse(in files.Snapshot) (clients []*agenthook.Client) {
	for _, agent := range agents.New(in, nil, agents.Machine{}).InUse(".") {
		if client := agenthook.Find(agent.Name); client != nil {
			clients = append(clients, client)
		}
	}
	return clients
}

// draftAgentHookRemoval takes our hooks out of every client's settings.
func draftAgentHookRemoval(draft *files.Draft) (err error) {
	for _, client := range agenthook.All() {
		err = errors.Join(err, client.Remove(draft))
	}
	return err
}

func (w *Workspace) surveyAgentHooks(r *StatusResult) ([]Problem, error) {
	r.AgentHooks = []string{}
	for _, client := range agenthook.All() {
		if client.IsSet(w.tree) {
			r.AgentHooks = append(r.AgentHooks, client.Name)
		}
	}
	return nil, nil
}
