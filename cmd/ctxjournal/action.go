package main

import (
	"errors"

	"github.com/spf13/pflag"

	"ctxjournal/action"
)

func actionCommand() command {
	return command{
		name:    "action",
		summary: "Handle a GitHub Actions event; action.yml calls this",
		example: "ctxjournal action",
		hidden:  true,
		setup:   func(c *cli, _ *pflag.FlagSet) runner { return c.runAction },
	}
}

func (c *cli) runAction([]string) error {
	err := action.Run(action.World{Context: c.ctx, Dir: c.env.Dir, Env: c.env.Vars, Log: c.stdout, Now: c.env.Now, Sleep: action.Sleep})
	if errors.Is(err, action.ErrBroken) {
		return errFindings
	}
	return err
}
