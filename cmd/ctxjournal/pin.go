package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"ctxjournal/internal/app"
)

func pinCommand() command {
	return entryCommand("pin", "Keep an entry on the front page for good", (*app.Workspace).Pin)
}

func retireCommand() command {
	return entryCommand("retire", "End an entry that is no longer true; the log keeps its text", (*app.Workspace).Retire)
}

func forgetCommand() command {
	return entryCommand("forget", "Take an entry's text out of the journal's files", (*app.Workspace).Forget)
}

// entryCommand is a command that does one thing to each of the entries named.
func entryCommand(name, summary string, useCase func(*app.Workspace, app.EntryOptions) (*app.EntryResult, error)) command {
	return command{
		name:    name,
		usage:   "ID...",
		summary: summary,
		example: "ctxjournal " + name + " 7f3a9c21",
		maxArgs: anyNumber,
		setup: func(c *cli, flags *pflag.FlagSet) runner {
			c.dryRunFlag(flags)
			return func(ids []string) error {
				if len(ids) == 0 {
					return fmt.Errorf("give the id of the entry to %s; `ctxjournal recall WORDS` shows the ids", name)
				}
				result, err := run(c, useCase, app.EntryOptions{IDs: ids, DryRun: c.dryRun})
				if err != nil {
					return err
				}
				return c.printEntryChanges(result)
			}
		},
	}
}

func (c *cli) printEntryChanges(result *app.EntryResult) error {
	if err := c.printDiff(result.Edits); err != nil {
		return err
	}
	c.tell(result.Done...)
	if c.dryRun {
		c.say(dryRunNote)
	}
	return findingsIf(result.OverBudget)
}
