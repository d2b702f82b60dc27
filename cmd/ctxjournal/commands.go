package main

import "github.com/spf13/pflag"

// command is one verb of the program.
type command struct {
	name    string
	usage   string // what follows the name
	summary string
	example string
	hidden  bool // for git or a runner to call, not for people

	// setup declares the flags, and returns what runs once they are parsed.
	setup func(a *app, flags *pflag.FlagSet) func(args []string) error
}

// commands is in the order that help lists them.
func commands() []command {
	return []command{
		// setting up
		initCommand(),
		uninstallCommand(),

		// the journal
		syncCommand(),
		pruneCommand(),
		recallCommand(),
		pinCommand(),
		forgetCommand(),

		// context files
		checkCommand(),
		contextCommand(),
		statusCommand(),

		// the rest
		demoCommand(),
		completionCommand(),
		completeCommand(),
		versionCommand(),
		actionCommand(),
		hookCommand(),
		mergeDriverCommand(),
	}
}
