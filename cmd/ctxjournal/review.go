package main

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"ctxjournal/internal/app"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

func reviewCommand() command {
	return command{
		name:    "review",
		usage:   "[--format json | --keep ID...]",
		summary: "List the entries that may no longer be true, each with its evidence",
		example: "ctxjournal review --format json",
		maxArgs: anyNumber,
		setup: func(c *cli, flags *pflag.FlagSet) runner {
			kept := flags.StringSlice("keep", nil, "confirm the entry with this `ID` until its evidence changes; more ids may follow")
			c.dryRunFlag(flags)
			c.formatFlag(flags)
			return func(args []string) error {
				switch {
				case flags.Changed("keep"):
					return c.keep(append(*kept, args...))
				case len(args) > 0:
					return fmt.Errorf("review takes ids only after --keep; `ctxjournal recall %s` shows an entry with its doubt", text.ShellWord(args[0]))
				}
				return c.review()
			}
		},
	}
}

func (c *cli) keep(ids []string) error {
	switch {
	case len(ids) == 0:
		return errors.New("give the id of the entry to keep; `ctxjournal review` shows the ids")
	case c.isJSON():
		return errors.New("give --keep or --format json, not both")
	}
	result, err := run(c, (*app.Workspace).Keep, app.EntryOptions{IDs: ids, DryRun: c.dryRun})
	if err != nil {
		return err
	}
	return c.printEntryChanges(result)
}

func (c *cli) review() error {
	collectLess()
	result, err := run(c, (*app.Workspace).Review, app.ReviewOptions{})
	if err != nil {
		return err
	}
	if c.isJSON() {
		return report.EncodeJSON(c.stdout, result)
	}
	for _, e := range result.Entries {
		c.print(e.Lines()...)
	}
	c.print(result.Verdict())
	c.sayEach(result.Notes...)
	return nil
}
