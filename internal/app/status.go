package app

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// StatusOptions says how much Status looks at.
type StatusOptions struct {
	Program     string // the absolute path of the running program; "" leaves out the checks of how hooks find it
	OnlyIfSetUp bool   // where init has never run, find out only that
}

// StatusResult is how well a repository is set up.
type StatusResult struct {
	Memory     MemoryStatus   `json:"memory"`
	Packages   []MemoryStatus `json:"packages,omitempty"` // their pages
	Entries    *EntryStatus   `json:"entries"`            // nil, as are Doubts, Hooks and Routes, if it could not be read
	Doubts     *DoubtStatus   `json:"doubts"`
	Writer     config.Writer  `json:"writer"`
	Hooks      *HookStatus    `json:"hooks"`
	Agents     []AgentStatus  `json:"agents"`
	AgentHooks []string       `json:"agentHooks"` // the clients whose settings have our hooks
	MCP        []string       `json:"mcp"`        // and those whose settings have our server
	Routes     *RouteStatus   `json:"routes"`
	Problems   []Problem      `json:"problems"`
}

// Problem is something wrong, and the command that mends it.
type Problem struct {
	Problem string `json:"problem"`
	Remedy  string `json:"remedy,omitempty"`
}

const runInit = "ctxjournal init"

var notSetUp = Problem{"this repository has no journal yet", runInit}

// IsSetUp is false where init has never run.
func (r *StatusResult) IsSetUp() bool { return !slices.Contains(r.Problems, notSetUp) }

// Status looks at every side of a repository at once. One that cannot be read is a problem, since the others are still worth showing.
func (w *Workspace) Status(o StatusOptions) (*StatusResult, error) {
	r := &StatusResult{
		Writer: w.Config.Writer, Agents: []AgentStatus{},
		Memory: MemoryStatus{Path: w.Config.Memory, MaxLines: w.Config.MaxLines, MaxBytes: w.Config.MaxBytes},
	}
	if o.OnlyIfSetUp && w.lacksJournal() {
		r.Problems = []Problem{notSetUp}
		return r, nil
	}
	surveys := []struct {
		subject string
		run     func(*StatusResult) ([]Problem, error) // it fills in its own field alone
	}{
		{w.Config.Memory, w.surveyMemory},
		{"the packages' pages", w.surveyPackages},
		{"the journal", w.surveyEntries},
		{"the entries' history", w.surveyDoubts},
		{"the hooks", w.surveyHooks},
		{"the program", func(*StatusResult) ([]Problem, error) { return w.surveyProgram(o.Program) }},
		{"the agents' files", w.surveyAgents},
		{"the agents' settings", w.surveyAgentSettings},
		{"the routes", w.surveyRoutes},
		{"the decisions", w.surveyDecisions},
	}
	found := make([][]Problem, len(surveys))
	var running sync.WaitGroup
	for i, s := range surveys {
		running.Go(func() {
			problems, err := s.run(r)
			if err != nil {
				problems = append(problems, Problem{Problem: fmt.Sprintf("cannot read %s: %v", s.subject, err)})
			}
			found[i] = problems
		})
	}
	running.Wait()
	r.Problems = append([]Problem{}, slices.Concat(found...)...)
	if slices.Contains(r.Problems, notSetUp) { // the others follow from it, or can wait
		r.Problems = []Problem{notSetUp}
	}
	return r, nil
}

// lacksJournal reports whether there is surely no journal in the work tree.
func (w *Workspace) lacksJournal() bool {
	hasLog, err := files.Exists(w.tree, w.Config.Log)
	return !hasLog && err == nil && w.missingLog() == notSetUp
}

// missingLog is the problem of a work tree that has no log. Where its attributes name one, init has run, and another would start afresh.
func (w *Workspace) missingLog() Problem {
	attributes, _ := w.tree.Read(".gitattributes") // one that cannot be read names nothing
	if !strings.Contains(attributes, "/"+w.Config.Log+" merge=") {
		return notSetUp
	}
	return Problem{w.Config.Log + " is gone; restore it or, if it has moved, say where to", w.atTop("git config --file .ctxjournal journal.log NEW_PATH") + " && " + runInit}
}

// atTop makes a command whose paths start at the top of the work tree work from the user's own folder.
func (w *Workspace) atTop(command string) string {
	if here, _ := w.onDisk().PathOf(w.env.realPath(".")); here == "." {
		return command
	}
	return "(cd " + text.ShellWord(w.Repo.Root) + " && " + command + ")"
}
