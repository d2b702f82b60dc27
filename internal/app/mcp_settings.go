package app

import (
	"errors"
	"slices"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/files"
	"ctxjournal/internal/mcpconfig"
	"ctxjournal/internal/text"
)

// draftMCP registers `ctxjournal mcp` with the clients that were asked for.
func (r *initRun) draftMCP(draft *files.Draft) (notes []string, err error) {
	clients, err := r.mcpClients(draft)
	if err != nil {
		return nil, err
	}
	// Which of them lack it is decided before any is added, since two clients may share a file.
	clients = slices.DeleteFunc(clients, func(c mcpconfig.Client) bool { return c.IsSet(draft) })
	var titles []string
	for _, client := range clients {
		if err := client.Add(draft, r.plan.Command()); err != nil {
			return nil, err
		}
		if client.File != "" {
			titles = append(titles, client.Title)
		}
		if client.Advice != "" {
			notes = append(notes, client.Advice)
		}
	}
	if titles == nil {
		return notes, nil
	}
	return slices.Insert(notes, 0, "From the next session, "+text.List(titles)+" will have the memory's MCP tools."), nil
}

func (r *initRun) mcpClients(in files.Snapshot) ([]mcpconfig.Client, error) {
	names := slices.Clone(r.MCP)
	if r.MCPInUse {
		for _, agent := range agents.New(in, nil, agents.Machine{}).InUse(".") {
			names = append(names, agent.Name)
		}
	}
	clients := slices.DeleteFunc(mcpconfig.All(), func(c mcpconfig.Client) bool { return !slices.Contains(names, c.Name) })
	if r.MCPInUse && len(clients) == 0 {
		return nil, errors.New("no agent that takes MCP servers is in use here; name yours, as in --mcp=claude,codex")
	}
	return clients, nil
}

// draftMCPRemoval takes the server out of every client's settings.
func draftMCPRemoval(draft *files.Draft) (err error) {
	for _, client := range mcpconfig.All() {
		err = errors.Join(err, client.Remove(draft))
	}
	return err
}

func (w *Workspace) surveyMCP(r *StatusResult) ([]Problem, error) {
	r.MCP = []string{}
	for _, client := range mcpconfig.All() {
		if client.IsSet(w.tree) {
			r.MCP = append(r.MCP, client.Name)
		}
	}
	return nil, nil
}
