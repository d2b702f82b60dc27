package main

import (
	"errors"
	"time"

	"github.com/spf13/pflag"

	"ctxjournal/action"
)

func actionCommand() command {
	return command{
		name:    "action",
		summary: "Handle a GitHub Actions event; action.yml calls this",
		example: "ctxjournal action",
		hidden:  true,
		setup:   func(a *app, _ *pflag.FlagSet) func([]string) error { return a.runAction },
	}
}

func (a *app) runAction(args []string) error {
	if err := atMost(0, args); err != nil {
		return err
	}
	err := action.Run(action.World{Context: a.ctx, Dir: a.dir, Env: a.env, Log: a.stdout, Now: a.now, Sleep: time.Sleep})
	if errors.Is(err, action.ErrBroken) {
		return errFindings
	}
	return err
}
