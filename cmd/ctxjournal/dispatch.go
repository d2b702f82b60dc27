package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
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
	global, showVersion := a.globalFlags()
	if err := global.Parse(args); errors.Is(err, pflag.ErrHelp) {
		return a.help(nil)
	} else if err != nil {
		return misusedFlag(err, global, "ctxjournal help")
	}
	if *showVersion {
		return a.printVersion(global.Args())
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
		return misusedFlag(err, flags, "ctxjournal help "+c.name)
	}
	return run(flags.Args())
}

// newFlags declares what every command takes.
func (a *app) newFlags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("ctxjournal", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVarP(&a.dir, "directory", "C", a.dir, "run as if started in `DIR`")
	flags.Lookup("directory").DefValue = ""
	return flags
}

// globalFlags declares what may stand before a command.
func (a *app) globalFlags() (flags *pflag.FlagSet, showVersion *bool) {
	flags = a.newFlags()
	flags.SetInterspersed(false)
	return flags, flags.Bool("version", false, "print the version")
}

// flagsOf declares a command's flags without running it.
func (a *app) flagsOf(c command) *pflag.FlagSet {
	flags := a.newFlags()
	c.setup(a, flags)
	return flags
}

// misusedFlag adds to a parsing error the flag that was probably meant, or else where to read more.
func misusedFlag(err error, flags *pflag.FlagSet, help string) error {
	var unknown *pflag.NotExistError
	if errors.As(err, &unknown) {
		var names []string
		flags.VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if near, found := likeliest(unknown.GetSpecifiedName(), names); found {
			return fmt.Errorf("%w; did you mean --%s?", err, near)
		}
	}
	return fmt.Errorf("%w; see `%s`", err, help)
}

func findCommand(name string) (command, error) {
	names := []string{"help"}
	for _, c := range commands() {
		if c.name == name {
			return c, nil
		}
		if !c.hidden {
			names = append(names, c.name)
		}
	}
	near, found := likeliest(name, names)
	if name == "install" { // a letter or two from its opposite
		near = "init"
	}
	if found {
		return command{}, fmt.Errorf("%q is not a command; did you mean %s?", name, near)
	}
	return command{}, fmt.Errorf("%q is not a command; see `ctxjournal help`", name)
}

// likeliest returns the name that word is the start of, has two letters swapped in, or is otherwise a slip for.
func likeliest(word string, names []string) (string, bool) {
	letters := func(s string) []rune { return slices.Sorted(slices.Values([]rune(s))) }
	for _, name := range names {
		if len(word) >= 3 && (strings.HasPrefix(name, word) || slices.Equal(letters(word), letters(name))) {
			return name, true
		}
	}
	return text.Nearest(word, names)
}

// atMost refuses the arguments past the first n.
func atMost(n int, args []string) error {
	if len(args) > n {
		return fmt.Errorf("unexpected argument %q", strings.Join(args[n:], " "))
	}
	return nil
}
