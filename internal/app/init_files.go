package app

import (
	"fmt"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/page"
)

// draftJournal creates the memory file and the log, and says what would keep a hook from writing to them.
func (r *initRun) draftJournal(draft *files.Draft) (notes []string, err error) {
	for _, name := range []string{r.Config.Memory, r.Config.Log} {
		path, err := r.tree.Resolve(name)
		if err != nil {
			return nil, err
		}
		if twin := files.OtherCase(r.tree, path); twin != "" {
			return nil, fmt.Errorf("%s differs from %s only in letter case, so macOS and Windows cannot hold both; rename it, or name another file in .ctxjournal", twin, path)
		}
		status, err := r.Repo.IndexStatus(path)
		if err != nil {
			return nil, err
		}
		if exists, _ := files.Exists(r.tree, path); status == git.PathIgnored { // Create reports a failure
			notes = append(notes, fmt.Sprintf("Git ignores %s, so no entry can land until you run: git add --force %[1]s", path))
		} else if status == git.PathUntracked && exists {
			notes = append(notes, fmt.Sprintf("%s is not tracked, so no entry can land until you run: git add %[1]s", path))
		}
	}
	return notes, journal.Create(draft, r.Config.Location)
}

// draftWiring tells the repository's agents about the memory file.
func (r *initRun) draftWiring(draft *files.Draft) ([]string, error) {
	if r.freshClone && !r.Pointer {
		return nil, nil
	}
	wiring, err := agents.Wire(draft, r.Repo, r.Config, r.plan.Command(), r.Pointer)
	wiring.Warnings = append(wiring.Warnings, r.textLinkNotes()...)
	if err != nil || len(wiring.Files) == 0 {
		return wiring.Warnings, err
	}
	return append(describeWiring(wiring, r.Config.Location), wiring.Warnings...), nil
}

// draftLateWiring wires the agents that count as in use only now that their hooks or MCP settings are drafted.
// The next init would do it otherwise.
func (r *initRun) draftLateWiring(draft *files.Draft) ([]string, error) {
	if len(r.AgentHooks)+len(r.MCP) == 0 && !r.ClaudeHook {
		return nil, nil
	}
	_, err := r.draftWiring(draft) // its notes were given the first time
	return nil, err
}

// textLinkNotes warns of each context file at the top that is a symlink in git, but a plain file in this clone.
func (w *Workspace) textLinkNotes() (notes []string) {
	names, _ := w.tree.List(".") // Wire reports what it cannot read
	for _, name := range names {
		if agents.Classify(name) != agents.NotContext && w.Repo.WorkTree().IsTextLink(name) {
			notes = append(notes, name+" is a symlink that was checked out as a plain file, so agents in this clone cannot follow it. "+
				"Set core.symlinks to true, and check it out again.")
		}
	}
	return notes
}

func describeWiring(wiring agents.Wiring, loc config.Location) []string {
	memory, size := loc.Memory, wiring.Memory
	isOver := !page.Size{Lines: size.Lines, Bytes: size.Bytes}.Fits(page.Budget(loc))
	titles := map[agents.Delivery][]string{}
	for _, wired := range wiring.Agents {
		titles[wired.How] = append(titles[wired.How], wired.Agent.Title)
	}
	var notes []string
	if wiring.Tokens > 0 {
		notes = append(notes, fmt.Sprintf("The new lines for agents cost about %d tokens a session.", wiring.Tokens))
	}
	if loading := titles[agents.Loaded]; len(loading) > 0 {
		cost := fmt.Sprintf("about %d tokens now", size.Tokens)
		if !isOver {
			cost += fmt.Sprintf(", and up to about %d when it is full", wiring.MemoryTokens)
		}
		notes = append(notes, fmt.Sprintf("%s will load %s in every session: %s. `ctxjournal init --pointer` only names it.", text.List(loading), memory, cost))
	}
	if pointed := titles[agents.PointedTo]; len(pointed) > 0 {
		notes = append(notes, fmt.Sprintf("%s will be told to read %s.", text.List(pointed), memory))
	}
	if isOver {
		notes = append(notes, fmt.Sprintf("%s is over budget: %d of %d lines, %d of %d bytes, about %d tokens to read. `ctxjournal prune --dry-run` shows what would move to the archive.",
			memory, size.Lines, loc.MaxLines, size.Bytes, loc.MaxBytes, size.Tokens))
	}
	return notes
}
