package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/app"
	"ctxjournal/internal/text"
)

// suggestedTokens is the bar's length where budget.maxTokens is not set.
const suggestedTokens = 1500

const estimateNote = "Token counts are estimates."

// bar draws how much of a budget is used.
func bar(used, budget int, unit string) string {
	const cells = 20
	filled := cells
	if used < budget {
		filled = min((used*cells+budget-1)/budget, cells-1)
	}
	line := fmt.Sprintf("[%s%s] %d of %d %s", strings.Repeat("█", filled), strings.Repeat("░", cells-filled), used, budget, unit)
	if used > budget {
		line += fmt.Sprintf(", %d over", used-budget)
	}
	return line
}

// contextView prints what agents load in one folder.
type contextView struct {
	*cli
	*app.ContextResult
}

// showTree prints one agent's files in load order.
func (v *contextView) showTree(agent app.AgentContext) {
	c := agent.Tree
	fmt.Fprintf(v.stdout, "%s, started in %s\n\n%6s %7s %7s  At the start\n", c.Agent.Title, v.folderName(), "lines", "bytes", "~tokens")
	v.branch(loadedAt(c, agents.AtStart), "")
	total, count := c.Total(agents.AtStart)
	v.row(total, "total, "+text.Count(count, "file", "files"))
	unit := "tokens"
	if v.Config.MaxTokens == 0 {
		unit = "suggested tokens"
	}
	fmt.Fprintf(v.stdout, "\n%s\n", bar(total.Tokens, cmp.Or(v.Config.MaxTokens, suggestedTokens), unit))
	if c.ChainBytes > 0 {
		fmt.Fprintln(v.stdout, bar(c.ChainUsed, c.ChainBytes, "bytes that "+c.Agent.Title+" reads of a project"))
	}
	if later := loadedAt(c, agents.OnDemand); len(later) > 0 {
		fmt.Fprintf(v.stdout, "\n%6s %7s %7s  On demand\n", "lines", "bytes", "~tokens")
		v.branch(later, "")
	}
	if len(c.Skips) > 0 {
		fmt.Fprintln(v.stdout, "\nNot loaded")
	}
	for _, skip := range c.Skips {
		fmt.Fprintln(v.stdout, "  "+v.describeSkip(skip))
	}
	fmt.Fprintf(v.stdout, "\n%s: %s.\n", v.Config.Memory, describeDelivery(agent.Memory, agent.Through))
	if c.SkillTokens > 0 {
		fmt.Fprintf(v.stdout, "The skills' names and descriptions add about %d tokens at the start.\n", c.SkillTokens)
	}
	if v.TrackedOnly {
		fmt.Fprintln(v.stdout, "In a folder this large, nested files are listed once git tracks them.")
	}
	fmt.Fprintln(v.stdout, estimateNote)
}

func loadedAt(c *agents.Context, when agents.When) []*agents.File {
	return slices.DeleteFunc(slices.Clone(c.Files), func(file *agents.File) bool { return file.When != when })
}

func (v *contextView) branch(files []*agents.File, indent string) {
	for i, file := range files {
		fork, stem := "├─ ", "│  "
		if i == len(files)-1 {
			fork, stem = "└─ ", "   "
		}
		v.row(file.Size, indent+fork+v.label(file, indent == ""))
		if file.Cut != nil {
			fmt.Fprintf(v.stdout, "%24s%s✂ %s\n", "", indent+stem, describeCut(file.Cut))
		}
		v.branch(file.Imports, indent+stem)
	}
}

func (v *contextView) row(size agents.Size, label string) {
	fmt.Fprintf(v.stdout, "%6d %7d %7d  %s\n", size.Lines, size.Bytes, size.Tokens, label)
}

func (v *contextView) label(file *agents.File, withVia bool) string {
	label := v.pathName(file.Path)
	if file.Real != file.Path {
		label += " → " + v.pathName(file.Real)
	}
	var notes []string
	if withVia && file.Via != agents.ViaProject {
		notes = append(notes, v.pathName(string(file.Via)))
	}
	if file.Note != "" {
		notes = append(notes, text.Clip(text.Clean(file.Note), 100))
	}
	if notes != nil {
		label += "  (" + strings.Join(notes, ", ") + ")"
	}
	return label
}

// pathName writes a path outside the work tree from the user's home or, unless it is in a parent folder, in full.
func (v *contextView) pathName(name string) string {
	if !strings.HasPrefix(name, "../") {
		return text.Clean(name)
	}
	location := filepath.Join(v.Machine.Root, name)
	if rest, err := filepath.Rel(v.Machine.Home, location); err == nil && filepath.IsLocal(rest) {
		name = "~/" + filepath.ToSlash(rest)
	} else if strings.Contains(strings.TrimLeft(name, "./"), "/") {
		name = location
	}
	return text.Clean(name)
}

func (v *contextView) folderName() string {
	if v.Dir == "." {
		return "the repository's top folder"
	}
	return text.Clean(v.Dir) + "/"
}

func describeCut(cut *agents.Cut) string {
	return fmt.Sprintf("cut off from line %d: %s past the limit of %s", cut.Line, text.Count(cut.LostBytes, "byte", "bytes"), cut.Limit)
}

func (v *contextView) describeSkip(skip agents.Skip) string {
	line := v.pathName(skip.Path) + ": " + text.Clean(skip.Reason)
	if skip.Line > 0 {
		line += fmt.Sprintf(" (imported at %s:%d)", v.pathName(skip.By), skip.Line)
	}
	return line
}

func describeDelivery(how agents.Delivery, through string) string {
	switch how {
	case agents.Loaded:
		return "loaded, through " + text.Clean(through)
	case agents.PointedTo:
		return "named in " + text.Clean(through) + ", for the agent to read"
	}
	return "not given to this agent"
}

// showText prints what the agent gets at the start, and on stderr what it does not.
func (v *contextView) showText(c *agents.Context) {
	var show func(files []*agents.File)
	show = func(files []*agents.File) {
		for _, file := range files {
			assembled, following := c.Assemble(file)
			if file.Unopened {
				assembled = "[" + file.Note + "]"
			}
			fmt.Fprintf(v.stdout, "==> %s <==\n%s\n", v.pathName(file.Path), strings.TrimRight(text.Visible(assembled), "\n"))
			if file.Cut != nil {
				fmt.Fprintf(v.stdout, "[%s]\n", describeCut(file.Cut))
			}
			fmt.Fprintln(v.stdout)
			show(following)
		}
	}
	show(loadedAt(c, agents.AtStart))
	for _, skip := range c.Skips {
		v.say("not loaded: %s", v.describeSkip(skip))
	}
}

// showTable compares agents, one to a row.
func (v *contextView) showTable() error {
	if len(v.Agents) == 0 {
		fmt.Fprintf(v.stdout, "No agent loads anything in %s. `ctxjournal init` writes an AGENTS.md.\n", v.folderName())
		return nil
	}
	table := tabwriter.NewWriter(v.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "agent\tfiles\tlines\tbytes\t~tokens\ton demand\t%s\n", v.Config.Memory)
	var notes []string
	for _, agent := range v.Agents {
		c := agent.Tree
		total, count := c.Total(agents.AtStart)
		_, later := c.Total(agents.OnDemand)
		fmt.Fprintf(table, "%s\t%5d\t%5d\t%5d\t%7d\t%9d\t%s\n", c.Agent.Name, count, total.Lines, total.Bytes, total.Tokens, later,
			describeDelivery(agent.Memory, agent.Through))
		notes = append(notes, v.tableNotes(c, total)...)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	notes = append(notes, estimateNote+" `ctxjournal context --agent NAME` lists the files.")
	fmt.Fprintf(v.stdout, "\n%s\n", strings.Join(notes, "\n"))
	return nil
}

func (v *contextView) tableNotes(c *agents.Context, total agents.Size) (notes []string) {
	note := func(words string) { notes = append(notes, c.Agent.Name+": "+words) }
	if budget := v.Config.MaxTokens; budget > 0 && total.Tokens > budget {
		note(bar(total.Tokens, budget, "tokens"))
	}
	for _, file := range loadedAt(c, agents.AtStart) {
		if file.Via == agents.ViaParent {
			note("also loads " + v.pathName(file.Path) + ", from a parent folder")
		}
		if file.Cut != nil {
			note(v.pathName(file.Path) + " is " + describeCut(file.Cut))
		}
	}
	lost := slices.DeleteFunc(slices.Clone(c.Skips), func(skip agents.Skip) bool { return skip.IsRepeated })
	if len(lost) == 1 {
		note("does not load " + v.describeSkip(lost[0]))
	} else if len(lost) > 1 {
		note(fmt.Sprintf("does not load %d files, among them %s", len(lost), v.describeSkip(lost[0])))
	}
	return notes
}
