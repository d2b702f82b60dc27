package main

import "fmt"

// help prints the list of commands, or all about the one named.
func (a *app) help(names []string) error {
	if len(names) == 0 {
		fmt.Fprint(a.stdout, "ctxjournal keeps coding agents' project memory true.\n\nUsage: ctxjournal [-C DIR] COMMAND\n\n")
		for _, c := range commands() {
			if !c.hidden {
				fmt.Fprintf(a.stdout, "  %-11s %s\n", c.name, c.summary)
			}
		}
		fmt.Fprint(a.stdout, "\n`ctxjournal help COMMAND` gives its flags and an example.\n")
		return nil
	}
	c, err := findCommand(names[0])
	if err != nil {
		return err
	}
	flags := a.newFlags()
	c.setup(a, flags)
	fmt.Fprintf(a.stdout, "%s.\n\nUsage: ctxjournal %s %s\n\n%s\nExample:\n  %s\n", c.summary, c.name, c.usage, flags.FlagUsages(), c.example)
	return nil
}
