package app

import (
	"slices"
	"strconv"
	"sync"

	"ctxjournal/internal/agents"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// firstLookDepth is how many commits of the main line are searched for reverts. Someone is waiting for init to end.
const firstLookDepth = 1000

// FirstLookOptions is empty: the look is the same everywhere.
type FirstLookOptions struct{}

// FirstLookResult is what a repository stands to gain from the journal that it has just been given.
type FirstLookResult struct {
	Routes  *RouteStatus // nil, as Reverts is, if history could not be read
	Agents  []AgentLoad
	Reverts *PastReverts
}

// AgentLoad is what one agent is given at the start of a session.
type AgentLoad struct {
	Title  string
	Files  []string
	Tokens int
}

// PastReverts is what `sync --all` would find in recent history.
type PastReverts struct {
	Count   int      // of the reverts whose changes have not come back, so that a commit can be warned of repeating them
	Lessons []string // those of them that are worth a bullet, newest first
	Commits int      // how far back the search went; 0 is all the way
}

// FirstLook surveys the routes, the agents and the reverts. It changes nothing.
// It leaves out what it cannot read, since `check` and `sync` report that.
func (w *Workspace) FirstLook(FirstLookOptions) (*FirstLookResult, error) {
	r := &FirstLookResult{}
	var running sync.WaitGroup
	running.Go(func() {
		var status StatusResult
		if _, err := w.surveyRoutes(&status); err == nil {
			r.Routes = status.Routes
		}
	})
	running.Go(func() { r.Reverts = w.pastReverts() })
	model := agents.New(w.onDisk(), nil, w.machine())
	for _, agent := range model.InUse(".") {
		load := AgentLoad{Title: agent.Title}
		for file := range model.Start(agent, ".").All() {
			if file.When == agents.AtStart {
				load.Files, load.Tokens = append(load.Files, file.Path), load.Tokens+file.Tokens
			}
		}
		r.Agents = append(r.Agents, load)
	}
	running.Wait()
	return r, nil
}

func (w *Workspace) pastReverts() *PastReverts {
	found, o := &PastReverts{}, SyncOptions{All: true, DryRun: true}
	limit := "HEAD~" + strconv.Itoa(firstLookDepth)
	if isLong, _ := w.Repo.Has(limit); isLong { // Sync meets any failure again
		found.Commits, o = firstLookDepth, SyncOptions{Since: limit, DryRun: true}
	}
	synced, err := w.Sync(o)
	if err != nil {
		return nil
	}
	seen := map[string]bool{}
	for _, e := range slices.Backward(synced.Entries) {
		if e.Kind != eventlog.Revert || e.State == eventlog.Retired || seen[e.ID] {
			continue
		}
		seen[e.ID] = true
		found.Count++
		if e.State == eventlog.Live && statement.GivesReason(e.Text) {
			found.Lessons = append(found.Lessons, e.Text)
		}
	}
	return found
}
