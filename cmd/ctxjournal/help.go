package main

import (
	"fmt"
	"strings"
)

// helpWidth is where the descriptions of flags wrap.
const helpWidth = 100

// help prints the list of commands, or all about the one named.
func (a *app) help(names []string) error {
	if len(names) == 0 || names[0] == "help" {
		a.listCommands()
		return nil
	}
	c, err := findCommand(names[0])
	if err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "%s.\n\nUsage: %s\n\n%s\nExample:\n  %s\n", c.summary, c.synopsis(), a.flagsOf(c).FlagUsagesWrapped(helpWidth), c.example)
	return nil
}

func (c command) synopsis() string { return strings.TrimSpace("ctxjournal " + c.name + " " + c.usage) }

func (a *app) listCommands() {
	fmt.Fprint(a.stdout, "ctxjournal keeps coding agents' project memory true.\n\nUsage: ctxjournal [-C DIR] COMMAND\n\n")
	for _, c := range commands() {
		if !c.hidden {
			fmt.Fprintf(a.stdout, "  %-11s %s\n", c.name, c.summary)
		}
	}
	fmt.Fprint(a.stdout, "\n`ctxjournal help COMMAND` gives its flags and an example.\n"+
		"Exit status: 0 fine; 1 errors found, or over budget; 2 misuse or failure.\n")
}
