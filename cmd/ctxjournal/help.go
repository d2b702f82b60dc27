package main

import (
	"fmt"
	"strings"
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
	fmt.Fprintf(c.stdout, "%s.\n\nUsage: %s\n\n%s\nExample:\n  %s\n", cmd.summary, cmd.synopsis(), c.flagsOf(cmd).FlagUsagesWrapped(helpWidth), cmd.example)
	return nil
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
	fmt.Fprint(c.stdout, "\n`ctxjournal help COMMAND` gives its flags and an example.\n"+
		"Exit status: 0 fine; 1 errors found, or over budget; 2 misuse or failure.\n")
}
