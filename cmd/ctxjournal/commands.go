package main

import (
	"math"

	"github.com/spf13/pflag"
)

// command is one verb of the program.
type command struct {
	name    string
	usage   string // what follows the name
	summary string
	example string
	hidden  bool // for git or a runner to call, not for people
	maxArgs int  // that may follow the flags

	// setup declares the flags, and returns what runs once they are parsed.
	setup func(c *cli, flags *pflag.FlagSet) runner
}

// runner does a command's work, given the arguments that are not flags.
type runner func(args []string) error

// anyNumber is maxArgs for a command that takes a list.
const anyNumber = math.MaxInt

// commands is in the order that help lists them.
func commands() []command {
	return []command{
		// setting up
		initCommand(),
		uninstallCommand(),

		// the journal
		rememberCommand(),
		syncCommand(),
		pruneCommand(),
		recallCommand(),
		reviewCommand(),
		pinCommand(),
		retireCommand(),
		forgetCommand(),

		// context files
		checkCommand(),
		contextCommand(),
		statusCommand(),

		// the rest
		mcpCommand(),
		demoCommand(),
		completionCommand(),
		completeCommand(),
		versionCommand(),
		actionCommand(),
		hookCommand(),
		mergeDriverCommand(),
	}
}
