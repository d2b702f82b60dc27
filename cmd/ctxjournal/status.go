package main

import (
	"cmp"

	"github.com/spf13/pflag"

	"ctxjournal/internal/app"
	"ctxjournal/internal/report"
)

func statusCommand() command {
	return command{
		name:    "status",
		usage:   "[--format json]",
		summary: "Show the budget, hooks, wiring and uncaptured entries, each problem with its remedy",
		example: "ctxjournal status",
		setup: func(c *cli, flags *pflag.FlagSet) runner {
			c.formatFlag(flags)
			return c.status
		},
	}
}

func (c *cli) status([]string) error {
	program, _ := c.program() // without it, only the checks of the program are left out
	result, err := run(c, (*app.Workspace).Status, app.StatusOptions{Program: program, OnlyIfSetUp: !c.isJSON()})
	if err != nil {
		return err
	}
	switch {
	case c.isJSON():
		err = report.EncodeJSON(c.stdout, result)
	case !result.IsSetUp():
		c.print(describeProblems(result)...)
	default:
		c.print(statusRows(result)...)
		c.print("")
		c.print(describeProblems(result)...)
	}
	return cmp.Or(err, findingsIf(len(result.Problems) > 0))
}
