package main

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/config"
	"ctxjournal/internal/text"
)

func statusCommand() command {
	return command{
		name: "status", usage: "[--format json]",
		summary: "Show the budget, hooks, wiring and uncaptured entries, each problem with its remedy",
		example: "ctxjournal status",
		setup: func(a *app, flags *pflag.FlagSet) func([]string) error {
			format := formatFlag(flags)
			return func(args []string) error {
				if err := atMost(0, args); err != nil {
					return err
				}
				return a.status(*format)
			}
		},
	}
}

// statusReport is all that status knows. Each survey fills in its own part.
type statusReport struct {
	Memory   memoryStatus    `json:"memory"`
	Entries  *entryStatus    `json:"entries"` // nil, as are Hooks and Routes, if it could not be read
	Writer   config.Writer   `json:"writer"`
	Hooks    *hookStatus     `json:"hooks"`
	Agents   []agentStatus   `json:"agents"`
	Routes   *routeStatus    `json:"routes"`
	Problems []statusProblem `json:"problems"`
}

type memoryStatus struct {
	Path string `json:"path"`
	agents.Size
	MaxLines int `json:"maxLines"`
	MaxBytes int `json:"maxBytes"`

	Unreadable bool `json:"unreadable,omitempty"`
}

// statusProblem is something wrong, and the command that mends it.
type statusProblem struct {
	Problem string `json:"problem"`
	Remedy  string `json:"remedy,omitempty"`
}

const runInit = "ctxjournal init"

// atTop makes a command whose paths start at the top of the work tree work from the user's own folder.
func atTop(w workspace, command string) string {
	if here, _ := w.onDisk().PathOf(withoutLinks(".")); here == "." {
		return command
	}
	return "(cd " + text.ShellWord(w.repo.Root) + " && " + command + ")"
}

// survey looks at one side of a repository. Surveys run at the same time.
type survey struct {
	subject string
	run     func(w workspace, r *statusReport) ([]statusProblem, error)
}

func (a *app) status(format string) error {
	collectLess()
	w, err := a.open()
	if err != nil {
		return err
	}
	r := &statusReport{
		Writer: w.config.Writer, Agents: []agentStatus{},
		Memory: memoryStatus{Path: w.config.Memory, MaxLines: w.config.MaxLines, MaxBytes: w.config.MaxBytes},
	}
	surveys := []survey{
		{w.config.Memory, surveyMemory}, {"the journal", surveyEntries}, {"the hooks", a.surveyHooks},
		{"the agents' files", a.surveyAgents}, {"the routes", surveyRoutes}, {"the decisions", surveyDecisions},
	}
	found := make([][]statusProblem, len(surveys))
	var running sync.WaitGroup
	for i, s := range surveys {
		running.Go(func() {
			problems, err := s.run(w, r)
			if found[i] = problems; err != nil { // the other parts are still worth showing
				found[i] = append(problems, statusProblem{Problem: fmt.Sprintf("cannot read %s: %v", s.subject, err)})
			}
		})
	}
	running.Wait()
	r.Problems = append([]statusProblem{}, slices.Concat(found...)...)
	if format == "json" {
		err = printJSON(a.stdout, r)
	} else {
		fmt.Fprint(a.stdout, text.Visible(r.String()))
	}
	if err == nil && len(r.Problems) > 0 {
		return errFindings
	}
	return err
}

func (r *statusReport) String() string {
	var out strings.Builder
	width := max(len(r.Memory.Path), len("MEMORY.md"))
	row := func(label, value string) { fmt.Fprintf(&out, "%-*s  %s\n", width, label, value) }
	row(r.Memory.Path, r.Memory.String())
	if r.Entries != nil {
		row("Entries", r.Entries.String())
	}
	if r.Writer == config.WriterAction {
		row("Writer", "action: entries land when their commits reach the default branch")
	} else {
		row("Writer", "hook: entries land in the commits that state them")
	}
	if r.Hooks != nil {
		row("Hooks", r.Hooks.String())
	}
	row("Agents", describeAgents(r.Agents))
	if r.Routes != nil {
		row("Routes", r.Routes.String())
	}
	if len(r.Problems) == 0 && r.Routes != nil && (r.Routes.Commits > 0 || r.Routes.Notes != nil) {
		return out.String() + "\nNo problems found, but the routes were not checked in full.\n"
	}
	if len(r.Problems) == 0 {
		return out.String() + "\nNo problems.\n"
	}
	fmt.Fprintf(&out, "\n%s:\n", text.Count(len(r.Problems), "problem", "problems"))
	for i, p := range r.Problems {
		fmt.Fprintf(&out, "  %s\n", text.Clean(p.Problem))
		if sameAsNext := i+1 < len(r.Problems) && r.Problems[i+1].Remedy == p.Remedy; p.Remedy != "" && !sameAsNext {
			fmt.Fprintf(&out, "    fix: %s\n", p.Remedy)
		}
	}
	return out.String()
}

// String draws the bar of whichever limit is nearer.
func (m memoryStatus) String() string {
	if m.Unreadable {
		return "cannot be read"
	}
	if m.Bytes*m.MaxLines > m.Lines*m.MaxBytes {
		return fmt.Sprintf("%s; %d of %d lines; about %d tokens", bar(m.Bytes, m.MaxBytes, "bytes"), m.Lines, m.MaxLines, m.Tokens)
	}
	return fmt.Sprintf("%s; %d of %d bytes; about %d tokens", bar(m.Lines, m.MaxLines, "lines"), m.Bytes, m.MaxBytes, m.Tokens)
}
