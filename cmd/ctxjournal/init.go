package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"ctxjournal/hooks/install"
	"ctxjournal/internal/agentconfig"
	"ctxjournal/internal/agenthook"
	"ctxjournal/internal/app"
	"ctxjournal/internal/text"
)

func initCommand() command {
	return command{
		name:    "init",
		usage:   "[FOLDER...] [FLAGS]",
		summary: "Set a repository or a fresh clone up, or give a package a memory of its own",
		example: "ctxjournal init --dry-run",
		maxArgs: anyNumber,
		setup: func(c *cli, flags *pflag.FlagSet) runner {
			var o app.InitOptions
			method := &choice{allowed: []string{string(install.Auto), string(install.Files), string(install.Config)}}
			flags.Var(method, "hooks", "install the hooks as script files, or in git's configuration (git 2.54 or later)")
			flags.BoolVar(&o.Pointer, "pointer", false, "name the memory file in the context files, but do not import it into every session")
			flags.BoolVar(&o.GitHub, "github", false, "add a workflow, and let the GitHub Action write the journal when a change is merged")
			flags.StringVar(&o.DefaultAction, "action", actionSource, "where the Action is published, as `OWNER/REPO@REF`")
			flags.BoolVar(&o.CloneOnly, "clone-only", false, "only install the hooks and the merge driver in this clone, as a package.json prepare script should")
			agentsFlag(flags, &o.AgentHooks, "agent-hooks", "add hooks that give entries to agents as they work", agenthook.AllSettings())
			agentsFlag(flags, &o.MCP, "mcp", "register the MCP server with agents", agentconfig.MCP())
			flags.BoolVar(&o.ClaudeHook, "claude-hook", false, "add only the one hook that gives Claude Code the entries about each file that it reads or edits")
			c.dryRunFlag(flags)
			return func(folders []string) error {
				if o.CloneOnly && len(folders) > 0 {
					return errors.New("--clone-only writes no page; give a folder without it")
				}
				lacksList := slices.Contains(slices.Concat(o.AgentHooks, o.MCP), app.AgentsInUse)
				if i := slices.IndexFunc(folders, isListOfAgents); lacksList && i >= 0 {
					return fmt.Errorf("join the agents' names to their flag, as in --agent-hooks=%s or --mcp=%[1]s; for a folder, write ./%[1]s", folders[i])
				}
				o.Folders = folders
				if flags.Changed("action") {
					if !o.GitHub {
						return errors.New("--action is for --github; give both")
					}
					o.Action = o.DefaultAction
				}
				o.NoGitHub = flags.Changed("github") && !o.GitHub
				o.Hooks, o.DryRun = install.Method(method.value), c.dryRun
				return c.initialize(o)
			}
		},
	}
}

// agentsFlag adds a flag that takes a list of agents, and without one means those in use.
func agentsFlag(flags *pflag.FlagSet, names *[]string, flag, does string, all []agentconfig.Settings) {
	flags.StringSliceVar(names, flag, nil, does+": those in use, or the `NAMES` after an = sign, among "+strings.Join(agentconfig.Names(all), ", "))
	flags.Lookup(flag).NoOptDefVal = app.AgentsInUse
}

// isListOfAgents reports whether an argument is the list of --agent-hooks or --mcp, typed after a space.
func isListOfAgents(argument string) bool {
	first, _, _ := strings.Cut(argument, ",")
	return slices.Contains(agentconfig.Names(agentconfig.MCP()), first)
}

func (c *cli) initialize(o app.InitOptions) (err error) {
	if o.Program, err = c.program(); err != nil {
		return err
	}
	result, err := run(c, (*app.Workspace).Init, o)
	if err != nil {
		return err
	}
	if err := c.printSteps(result.SetupChanges); err != nil {
		return err
	}
	c.tell(result.FileNotes...)
	c.tell(result.CloneNotes...)
	for _, p := range result.Problems {
		c.say("%s will not run: %s\n  fix: %s", p.Name, p.Problem, p.Remedy)
	}
	switch {
	case c.dryRun:
		for _, step := range result.NextSteps {
			c.say("%s: ctxjournal %s", step.Reason, step.Command)
		}
	case len(result.Problems) > 0:
		return errFindings
	case !result.Changed && len(result.FileNotes) > 0:
		c.tell("Nothing changed.")
	case !result.Changed:
		c.tell("Already set up; nothing changed.")
	case result.IsFirst:
		look, err := run(c, (*app.Workspace).FirstLook, app.FirstLookOptions{})
		if err != nil {
			return err
		}
		c.tell(describeFirstLook(look)...)
		c.tell(describeNextSteps(result.NextSteps)...)
	}
	return nil
}

// stepsShown is enough for a first init with every option. One for many packages has more.
const stepsShown = 24

// printSteps says what init or uninstall did, or on a dry run would do.
func (c *cli) printSteps(changes app.SetupChanges) error {
	if err := c.printDiff(changes.Edits); err != nil {
		return err
	}
	if !c.dryRun {
		c.tell(indented(text.Shortened(changes.Steps, stepsShown))...)
		return nil
	}
	for _, step := range changes.Steps {
		c.tell("would " + step)
	}
	return nil
}

// program is the absolute path to remember for this executable. Its name on PATH is
// preferred, since a package manager's symlink outlives the versioned file behind it.
func (c *cli) program() (string, error) {
	own, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("finding this program's path: %w", err)
	}
	self, err := os.Stat(own)
	if err != nil {
		return "", fmt.Errorf("finding this program's path: %w", err)
	}
	for _, dir := range filepath.SplitList(c.env.Getenv("PATH")) {
		candidate := filepath.Join(dir, filepath.Base(own))
		if info, err := os.Stat(candidate); err == nil && filepath.IsAbs(dir) && os.SameFile(info, self) {
			return candidate, nil
		}
	}
	return own, nil
}
