package main

import (
	"cmp"
	"errors"

	"github.com/spf13/pflag"

	"ctxjournal/internal/app"
)

func syncCommand() command {
	return command{
		name:    "sync",
		usage:   "[--since REV_OR_DATE | --all] [--dry-run]",
		summary: "Capture what history holds and the journal lacks",
		example: "ctxjournal sync --since 2026-01-01 --dry-run",
		setup: func(c *cli, flags *pflag.FlagSet) runner {
			var o app.SyncOptions
			flags.StringVar(&o.Since, "since", "", "read the commits after `REV_OR_DATE`, not those since the journal began")
			flags.BoolVar(&o.All, "all", false, "read all of history")
			c.dryRunFlag(flags)
			c.formatFlag(flags)
			return func([]string) error {
				if o.All && o.Since != "" {
					return errors.New("give --since or --all, not both")
				}
				o.DryRun, o.Progress = c.dryRun, func(line string) { c.sayEach(line) }
				return c.sync(o)
			}
		},
	}
}

func (c *cli) sync(o app.SyncOptions) error {
	result, err := run(c, (*app.Workspace).Sync, o)
	if err != nil {
		return err
	}
	err = c.printResult(result, result.Edits)
	changed := len(result.Edits) > 0
	if !changed {
		c.tell("the journal is up to date")
	}
	c.tell(result.Done...)
	c.sayEach(result.Notes...)
	if changed && c.dryRun {
		c.say(dryRunNote)
	} else if changed && !c.isJSON() {
		c.say("the changes are in the work tree; commit them when you are ready")
	}
	return cmp.Or(err, findingsIf(result.OverBudget))
}
