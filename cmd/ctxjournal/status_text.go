package main

import (
	"fmt"
	"slices"
	"strings"

	"ctxjournal/hooks/install"
	"ctxjournal/internal/agents"
	"ctxjournal/internal/app"
	"ctxjournal/internal/config"
	"ctxjournal/internal/text"
)

// statusRows is the table at the top of the report: a label and a value in each row.
func statusRows(r *app.StatusResult) (rows []string) {
	rows = pageRows(r)
	width := max(len("MEMORY.md"), len(r.Memory.Path))
	row := func(label, value string) { rows = append(rows, fmt.Sprintf("%-*s  %s", width, label, value)) }
	if r.Entries != nil {
		row("Entries", describeEntries(r.Entries))
	}
	if r.Entries != nil && r.Entries.Waiting > 0 {
		row("Waiting", describeWaiting(r.Entries.Waiting, r.Writer))
	}
	if r.Doubts != nil && r.Doubts.Entries > 0 {
		row("In doubt", describeDoubts(r.Doubts))
	}
	if r.Writer == config.WriterAction {
		row("Writer", "action: entries land when their commits reach the default branch")
	} else {
		row("Writer", "hook: entries land in the commits that state them")
	}
	if r.Hooks != nil {
		row("Hooks", describeHooks(r.Hooks))
	}
	row("Agents", describeAgents(r.Agents))
	if len(r.AgentHooks) > 0 {
		row("", "agent hooks are set for "+strings.Join(r.AgentHooks, ", "))
	}
	if len(r.MCP) > 0 {
		row("", "the MCP server is registered for "+strings.Join(r.MCP, ", "))
	}
	if r.Routes != nil {
		row("Routes", describeRoutes(r.Routes))
	}
	return rows
}

// pageRows draws each page's budget. With packages, the rows stand apart, since their long paths would widen all the others.
func pageRows(r *app.StatusResult) (rows []string) {
	packages := fullest(r.Packages)
	pages, width := append([]app.MemoryStatus{r.Memory}, packages...), len("MEMORY.md")
	for _, memory := range pages {
		width = max(width, len(memory.Path))
	}
	for _, memory := range pages {
		rows = append(rows, fmt.Sprintf("%-*s  %s", width, memory.Path, describeMemory(memory)))
	}
	if rest := len(r.Packages) - len(packages); rest > 0 {
		rows = append(rows, "and "+text.Count(rest, "smaller page", "smaller pages"))
	}
	if len(packages) > 0 {
		rows = append(rows, "")
	}
	return rows
}

// How much the text shows. JSON has it all.
const (
	itemsShown    = 10 // pages, and problems that share a remedy
	remediesShown = 5
)

// fullest returns the pages to show: all of them, or of too many, the longest.
func fullest(pages []app.MemoryStatus) []app.MemoryStatus {
	if len(pages) <= itemsShown {
		return pages
	}
	return slices.SortedStableFunc(slices.Values(pages), func(a, b app.MemoryStatus) int { return b.Lines - a.Lines })[:itemsShown]
}

// describeProblems lists the problems, with one remedy under each run of those that share it.
func describeProblems(r *app.StatusResult) []string {
	if len(r.Problems) == 0 {
		if r.Routes != nil && (r.Routes.Commits > 0 || r.Routes.Notes != nil) {
			return []string{"No problems found, but the routes were not checked in full."}
		}
		return []string{"No problems."}
	}
	lines := []string{text.Count(len(r.Problems), "problem", "problems") + ":"}
	var group []string // the problems that have one remedy
	remedies := 0
	for i, p := range r.Problems {
		if remedies == remediesShown {
			return append(lines, fmt.Sprintf("  and %d more; `ctxjournal status --format json` lists them all", len(r.Problems)-i))
		}
		group = append(group, p.Problem)
		if i+1 < len(r.Problems) && r.Problems[i+1].Remedy == p.Remedy {
			continue
		}
		lines, group = append(lines, indented(text.Shortened(group, itemsShown))...), nil
		if p.Remedy != "" {
			lines = append(lines, "    fix: "+p.Remedy)
			remedies++
		}
	}
	return lines
}

// describeMemory draws the bar of whichever limit is nearer.
func describeMemory(m app.MemoryStatus) string {
	if m.Unreadable {
		return "cannot be read"
	}
	if m.Bytes*m.MaxLines > m.Lines*m.MaxBytes {
		return fmt.Sprintf("%s; %d of %d lines; about %d tokens", bar(m.Bytes, m.MaxBytes, "bytes"), m.Lines, m.MaxLines, m.Tokens)
	}
	return fmt.Sprintf("%s; %d of %d bytes; about %d tokens", bar(m.Lines, m.MaxLines, "lines"), m.Bytes, m.MaxBytes, m.Tokens)
}

func describeWaiting(lessons int, writer config.Writer) string {
	line := text.Count(lessons, "lesson", "lessons") + " from `ctxjournal remember`, to land "
	if writer == config.WriterAction {
		return line + "once committed and merged"
	}
	return line + "with the next commit, or with `ctxjournal sync`"
}

func describeEntries(e *app.EntryStatus) string {
	line := fmt.Sprintf("%d live (%d pinned), %d pruned, %d retired", e.Live, e.Pinned, e.Pruned, e.Retired)
	if waiting := e.Deferred + e.Uncaptured; waiting > 0 {
		line += "; " + text.Count(waiting, "commit", "commits") + " not captured yet"
	}
	if e.Shallow {
		line += "; this shallow clone hides older commits"
	}
	return line
}

func describeDoubts(d *app.DoubtStatus) string {
	line := text.Count(d.Entries, "entry", "entries") + "; `ctxjournal review` gives the evidence"
	if d.Partial {
		return "at least " + line
	}
	return line
}

func describeHooks(h *app.HookStatus) string {
	switch {
	case h.WillRun:
		return "installed, and they will run"
	case slices.ContainsFunc(h.Parts, install.Part.IsWorkingHook):
		return "not all of them will run"
	}
	return "they will not run"
}

func describeAgents(all []app.AgentStatus) string {
	var groups []string
	for _, group := range []struct {
		how   agents.Delivery
		words string
	}{{agents.Loaded, "loaded by "}, {agents.PointedTo, "named to "}, {agents.NotGiven, "not given to "}} {
		var names []string
		for _, s := range all {
			if s.Memory == group.how {
				names = append(names, s.Agent)
			}
		}
		if names != nil {
			groups = append(groups, group.words+strings.Join(names, ", "))
		}
	}
	if groups == nil {
		return "none is set up"
	}
	return "the memory is " + strings.Join(groups, "; ")
}

func describeRoutes(r *app.RouteStatus) string {
	line := fmt.Sprintf("%d stale in %s", r.Stale, text.Count(r.Files, "context file", "context files"))
	if r.Warnings > 0 {
		line += ", and " + text.Count(r.Warnings, "warning", "warnings")
	}
	if r.Commits > 0 {
		line += fmt.Sprintf(", from the last %d commits alone; `ctxjournal check` may find more", r.Commits)
	}
	return strings.Join(append([]string{line}, r.Notes...), "; ")
}
