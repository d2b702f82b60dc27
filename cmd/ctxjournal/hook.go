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
		maxArgs: anyNumber,
		setup: func(c *cli, flags *pflag.FlagSet) runner {
			flags.SetInterspersed(false)
			return c.hook
		},
	}
}

// hook fails only to block a commit. Any other trouble is one line, and git goes on.
func (c *cli) hook(args []string) error {
	if len(args) == 0 {
		return errors.New("name the hook, such as post-commit")
	}
	if c.env.IsTurnedOff() {
		return nil
	}
	call := hooks.Call{Context: c.ctx, Env: c.env, Args: args[1:], Stdin: c.stdin, Stderr: c.stderr, Colour: c.inColour(c.stderr), Say: c.say}
	err := call.Run(args[0])
	if errors.Is(err, hooks.ErrBlocked) {
		return errFindings
	}
	if err != nil {
		c.say("%s: %v", args[0], err)
	}
	return nil
}
