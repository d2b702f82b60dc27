package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"ctxjournal/internal/app"
)

func pruneCommand() command {
	return command{
		name:    "prune",
		usage:   "[FILE] [--max-lines N] [--max-bytes N] [--check]",
		summary: "Bring a memory file under budget",
		example: "ctxjournal prune ~/.claude/projects/shop/memory/MEMORY.md --dry-run",
		maxArgs: 1,
		setup: func(c *cli, flags *pflag.FlagSet) runner {
			var o app.PruneOptions
			flags.IntVar(&o.MaxLines, "max-lines", 0, "allow `N` lines, whatever the settings say")
			flags.IntVar(&o.MaxBytes, "max-bytes", 0, "allow `N` bytes, whatever the settings say")
			flags.BoolVar(&o.Check, "check", false, "change nothing, and exit 1 if the file is over budget")
			c.dryRunFlag(flags)
			c.formatFlag(flags)
			return func(args []string) error {
				for name, value := range map[string]int{"max-lines": o.MaxLines, "max-bytes": o.MaxBytes} {
					if flags.Changed(name) && value < 1 {
						return fmt.Errorf("--%s %d: use a whole number above 0", name, value)
					}
				}
				o.File, o.DryRun = cmp.Or(args...), c.dryRun
				return c.prune(o)
			}
		},
	}
}

func (c *cli) prune(o app.PruneOptions) error {
	if err := c.checkDir(); err != nil && o.File == "" { // a named file is looked for, and reported, by itself
		return err
	}
	result, err := app.Prune(c.ctx, c.env, o)
	if err != nil {
		return err
	}
	if err := c.printResult(result, result.Edits); err != nil {
		return err
	}
	pages := append([]*app.PruneResult{result}, result.Packages...)
	switch {
	case c.isJSON(): // it says all that the text would
	case o.Check:
		for _, page := range pages {
			c.print(describeOverflow(page)...)
		}
	default:
		c.tell(result.Messages...)
		for _, page := range pages {
			c.tell(page.Folding...)
			c.tell(describePruning(page)...)
		}
	}
	if c.dryRun && len(result.Edits) > 0 {
		c.say(dryRunNote)
	}
	isOver := false
	for _, page := range pages {
		if page.OnlyProtectedLeft {
			c.say("%s is over budget with protected text alone (%s): pinned entries and the text above the first section never leave; shorten them, or raise the budget",
				page.File, budgetUsed(page))
		}
		isOver = isOver || page.OnlyProtectedLeft || page.FirstPast > 0
	}
	return findingsIf(isOver)
}

func budgetUsed(r *app.PruneResult) string {
	return fmt.Sprintf("%d of %d lines, %d of %d bytes", r.Lines, r.MaxLines, r.Bytes, r.MaxBytes)
}

// pastListed is the most units that --check names in text; a file far over budget has hundreds.
const pastListed = 20

func describeOverflow(r *app.PruneResult) []string {
	if r.FirstPast == 0 {
		return []string{r.File + " is within budget: " + budgetUsed(r)}
	}
	lines := []string{fmt.Sprintf("%s is over budget: %s. Past the limit, from line %d on:", r.File, budgetUsed(r), r.FirstPast)}
	for _, unit := range r.Past[:min(pastListed, len(r.Past))] {
		lines = append(lines, "  "+unit.Label)
	}
	if len(r.Past) > pastListed {
		lines = append(lines, fmt.Sprintf("  and %d more, down to %s", len(r.Past)-pastListed, r.Past[len(r.Past)-1].Label))
	}
	return append(lines, "fix: run the same command without --check")
}

// describePruning returns one message, or none if the file is over budget and nothing could leave.
func describePruning(r *app.PruneResult) []string {
	switch {
	case len(r.Moved) > 0:
		var message strings.Builder
		fmt.Fprintf(&message, "%s, leaving %s:", r.Summary, budgetUsed(r))
		for _, unit := range r.Moved {
			fmt.Fprintf(&message, "\n  %s (%s)", unit.Label, unit.Reason)
		}
		return []string{message.String()}
	case r.OnlyProtectedLeft:
		return nil
	case r.Changed && r.Folded == 0:
		return []string{"brought " + r.File + " up to date; it is within budget: " + budgetUsed(r)}
	}
	return []string{r.File + " is within budget: " + budgetUsed(r)}
}
