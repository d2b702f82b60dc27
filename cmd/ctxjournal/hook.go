package main

import (
	"errors"

	"github.com/spf13/pflag"

	"ctxjournal/hooks"
)

func hookCommand() command {
	return command{
		name:    "hook",
		usage:   "NAME [ARGUMENT]...",
		summary: "Do the work of one git hook, for git",
		example: "ctxjournal hook post-commit",
		hidden:  true,
		setup: func(a *app, flags *pflag.FlagSet) func([]string) error {
			flags.SetInterspersed(false)
			return a.hook
		},
	}
}

// hook fails only to block a commit. Any other trouble is one line, and git goes on.
func (a *app) hook(args []string) error {
	if len(args) == 0 {
		return errors.New("name the hook, such as post-commit")
	}
	if a.getenv("CTXJOURNAL") == "0" {
		return nil
	}
	collectLess()
	call := hooks.Call{Context: a.ctx, Dir: a.dir, Args: args[1:], Stdin: a.stdin, Stderr: a.stderr, Colour: a.inColour(a.stderr), Env: a.env, Getenv: a.getenv, Now: a.now(), Say: a.say}
	err := call.Run(args[0])
	if errors.Is(err, hooks.ErrBlocked) {
		return errFindings
	}
	if err != nil {
		a.say("%s: %v", args[0], err)
	}
	return nil
}
