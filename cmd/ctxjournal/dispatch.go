package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"ctxjournal/internal/text"
)

// Exit statuses.
const (
	exitFine     = 0
	exitFindings = 1
	exitFailure  = 2
)

// errFindings ends a command that has already reported errors or an exceeded budget.
var errFindings = errors.New("problems were found")

// main runs one command line and returns the exit status.
func (a *app) main(args []string) int {
	defer a.close()
	err := a.dispatch(args)
	switch {
	case err == nil:
		return exitFine
	case errors.Is(err, errFindings):
		return exitFindings
	}
	a.say("%v", err)
	return exitFailure
}

func (a *app) dispatch(args []string) error {
	global := a.newFlags()
	global.SetInterspersed(false)
	if err := global.Parse(args); errors.Is(err, pflag.ErrHelp) {
		return a.help(nil)
	} else if err != nil {
		return fmt.Errorf("%w; see `ctxjournal help`", err)
	}
	if global.NArg() == 0 || global.Arg(0) == "help" {
		return a.help(global.Args()[min(1, global.NArg()):])
	}
	c, err := findCommand(global.Arg(0))
	if err != nil {
		return err
	}
	flags := a.newFlags()
	run := c.setup(a, flags)
	if err := flags.Parse(global.Args()[1:]); errors.Is(err, pflag.ErrHelp) {
		return a.help([]string{c.name})
	} else if err != nil {
		return fmt.Errorf("%w; see `ctxjournal help %s`", err, c.name)
	}
	return run(flags.Args())
}

func (a *app) newFlags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("ctxjournal", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVarP(&a.dir, "directory", "C", a.dir, "run as if started in `DIR`")
	return flags
}

func findCommand(name string) (command, error) {
	var names []string
	for _, c := range commands() {
		if c.name == name {
			return c, nil
		}
		if !c.hidden {
			names = append(names, c.name)
		}
	}
	if near, found := text.Nearest(name, names); found {
		return command{}, fmt.Errorf("%q is not a command; did you mean %s?", name, near)
	}
	return command{}, fmt.Errorf("%q is not a command; see `ctxjournal help`", name)
}

// atMost refuses the arguments past the first n.
func atMost(n int, args []string) error {
	if len(args) > n {
		return fmt.Errorf("unexpected argument %q", strings.Join(args[n:], " "))
	}
	return nil
}
