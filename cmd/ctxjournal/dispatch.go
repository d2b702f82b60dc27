package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"ctxjournal/internal/app"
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

// findingsIf returns errFindings if problems were found.
func findingsIf(found bool) error {
	if found {
		return errFindings
	}
	return nil
}

// cli is one run of the program.
type cli struct {
	ctx            context.Context
	env            app.Env // its Dir is -C
	stdin          io.Reader
	stdout, stderr io.Writer

	// The flags that many commands have.
	dryRun bool
	format choice
}

// main runs one command line and returns the exit status.
func (c *cli) main(args []string) int {
	err := c.dispatch(args)
	switch {
	case err == nil:
		return exitFine
	case errors.Is(err, errFindings):
		return exitFindings
	}
	c.say("%v", err)
	return exitFailure
}

func (c *cli) dispatch(args []string) error {
	global, showVersion := c.globalFlags()
	if err := global.Parse(args); errors.Is(err, pflag.ErrHelp) {
		return c.help(nil)
	} else if err != nil {
		return misusedFlag(err, global, "ctxjournal help")
	}
	if *showVersion {
		return c.execute(versionCommand(), append([]string{"--"}, global.Args()...))
	}
	if global.NArg() == 0 || global.Arg(0) == "help" {
		return c.help(global.Args()[min(1, global.NArg()):])
	}
	cmd, err := findCommand(global.Arg(0))
	if err != nil {
		return err
	}
	return c.execute(cmd, global.Args()[1:])
}

// execute parses what follows a command's name, and runs it.
func (c *cli) execute(cmd command, args []string) error {
	flags := c.newFlags()
	work := cmd.setup(c, flags)
	if err := flags.Parse(args); errors.Is(err, pflag.ErrHelp) {
		return c.help([]string{cmd.name})
	} else if err != nil {
		return misusedFlag(err, flags, "ctxjournal help "+cmd.name)
	}
	if flags.NArg() > cmd.maxArgs {
		return fmt.Errorf("unexpected argument %q", strings.Join(flags.Args()[cmd.maxArgs:], " "))
	}
	return work(flags.Args())
}

// newFlags declares what every command takes.
func (c *cli) newFlags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("ctxjournal", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVarP(&c.env.Dir, "directory", "C", c.env.Dir, "run as if started in `DIR`")
	flags.Lookup("directory").DefValue = ""
	return flags
}

// globalFlags declares what may stand before a command.
func (c *cli) globalFlags() (flags *pflag.FlagSet, showVersion *bool) {
	flags = c.newFlags()
	flags.SetInterspersed(false)
	return flags, flags.Bool("version", false, "print the version")
}

// flagsOf declares a command's flags without running it.
func (c *cli) flagsOf(cmd command) *pflag.FlagSet {
	flags := c.newFlags()
	cmd.setup(c, flags)
	return flags
}

// misusedFlag adds to a parsing error the flag that was probably meant, or else where to read more.
func misusedFlag(err error, flags *pflag.FlagSet, help string) error {
	var unknown *pflag.NotExistError
	if errors.As(err, &unknown) {
		if strings.Contains(unknown.GetSpecifiedName()+unknown.GetSpecifiedShortnames(), " ") { // no flag has a space
			return fmt.Errorf("%w; put -- before text that starts with a dash, and the flags before that", err)
		}
		var names []string
		flags.VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if near, found := text.Meant(unknown.GetSpecifiedName(), names); found {
			return fmt.Errorf("%w; did you mean --%s?", err, near)
		}
	}
	return fmt.Errorf("%w; see `%s`", err, help)
}

func findCommand(name string) (command, error) {
	names := []string{"help"}
	for _, cmd := range commands() {
		if cmd.name == name {
			return cmd, nil
		}
		if !cmd.hidden {
			names = append(names, cmd.name)
		}
	}
	near, found := text.Meant(name, names)
	if name == "install" { // a letter or two from its opposite
		near = "init"
	}
	if found {
		return command{}, fmt.Errorf("%q is not a command; did you mean %s?", name, near)
	}
	return command{}, fmt.Errorf("%q is not a command; see `ctxjournal help`", name)
}

// run calls a use case in the repository that the command line names.
func run[Options, Result any](c *cli, useCase func(*app.Workspace, Options) (Result, error), options Options) (result Result, err error) {
	if err := c.checkDir(); err != nil {
		return result, err
	}
	return app.Run(c.ctx, c.env, useCase, options)
}

// checkDir fails if the folder that -C names is not there.
func (c *cli) checkDir() error {
	if _, err := os.Stat(c.env.Dir); err != nil {
		return fmt.Errorf("-C: %w", err)
	}
	return nil
}
