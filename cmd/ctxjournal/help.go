package main

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

// helpWidth is where the descriptions of flags wrap.
const helpWidth = 100

// help prints the list of commands, or all about the one named.
func (c *cli) help(names []string) error {
	if len(names) == 0 || names[0] == "help" {
		c.listCommands()
		return nil
	}
	cmd, err := findCommand(names[0])
	if err != nil {
		return err
	}
	fmt.Fprintf(c.stdout, "%s.\n\nUsage: %s\n\n%s\nExample:\n  %s\n", cmd.summary, cmd.synopsis(), describeFlags(c.flagsOf(cmd)), cmd.example)
	return nil
}

// describeFlags lists flags with their descriptions. pflag would write `--dry-run[=true|false]` and `--mcp NAMES[=auto]`,
// so it lays out stand-ins that are named as a user types the flags.
func describeFlags(flags *pflag.FlagSet) string {
	shown := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.VisitAll(func(flag *pflag.Flag) {
		standIn := *flag
		if flag.NoOptDefVal != "" {
			_, usage := pflag.UnquoteUsage(flag)
			standIn = pflag.Flag{Name: spelling(flag), Usage: usage, Hidden: flag.Hidden, Value: noValue{}}
		}
		shown.AddFlag(&standIn)
	})
	return shown.FlagUsagesWrapped(helpWidth)
}

// noValue is the value of a flag that is only shown.
type noValue struct{}

func (noValue) String() string   { return "" }
func (noValue) Type() string     { return "" }
func (noValue) Set(string) error { return nil }

// spelling is a flag's name with its value, as in `path PATH` or `mcp[=NAMES]`.
func spelling(flag *pflag.Flag) string {
	value, _ := pflag.UnquoteUsage(flag)
	if flag.NoOptDefVal != "" && value != "" {
		return flag.Name + "[=" + value + "]"
	}
	return strings.TrimSpace(flag.Name + " " + value)
}

func (cmd command) synopsis() string {
	return strings.TrimSpace("ctxjournal " + cmd.name + " " + cmd.usage)
}

func (c *cli) listCommands() {
	fmt.Fprint(c.stdout, "ctxjournal keeps coding agents' project memory true.\n\nUsage: ctxjournal [-C DIR] COMMAND\n\n")
	for _, cmd := range commands() {
		if !cmd.hidden {
			fmt.Fprintf(c.stdout, "  %-11s %s\n", cmd.name, cmd.summary)
		}
	}
	fmt.Fprint(c.stdout, "\nStart with `ctxjournal demo`, or with `ctxjournal init` in a repository.\n"+
		"`ctxjournal help COMMAND` gives its flags and an example.\n"+
		"Exit status: 0 fine; 1 errors found, or over budget; 2 misuse or failure.\n")
}
