package main

import (
	"github.com/spf13/pflag"

	"ctxjournal/internal/app"
)

func uninstallCommand() command {
	return command{
		name:    "uninstall",
		usage:   "[FLAGS]",
		summary: "Take the hooks and the merge driver out of this clone, keeping the journal",
		example: "ctxjournal uninstall",
		setup: func(c *cli, flags *pflag.FlagSet) runner {
			shared := flags.Bool("shared", false, "also take init's lines out of hook files that other clones use: committed or global ones, and the agents' settings")
			c.dryRunFlag(flags)
			return func([]string) error { return c.uninstall(app.UninstallOptions{Shared: *shared, DryRun: c.dryRun}) }
		},
	}
}

func (c *cli) uninstall(o app.UninstallOptions) error {
	if err := c.checkDir(); err != nil {
		return err
	}
	result, err := app.Uninstall(c.ctx, c.env, o)
	if err != nil {
		return err
	}
	if err := c.printSteps(result.SetupChanges); err != nil {
		return err
	}
	if result.Changed {
		c.tell("The journal's files stay; `ctxjournal init` installs the hooks again.")
	} else {
		c.tell("Nothing is installed in this clone.")
	}
	if result.SharedLeft {
		c.tell("Hook files that other clones use keep their line, which now does nothing here; --shared takes it out too.")
	}
	return nil
}
