package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"ctxjournal/internal/agentconfig"
	"ctxjournal/internal/agenthook"
	"ctxjournal/internal/app"
	"ctxjournal/internal/report"
)

func recallCommand() command {
	return command{
		name:    "recall",
		usage:   "[PATH | WORDS | ID]...",
		summary: "Show what the project remembers about a file or topic, pruned entries too",
		example: "ctxjournal recall src/auth clock skew",
		maxArgs: anyNumber,
		setup: func(c *cli, flags *pflag.FlagSet) runner {
			var o app.RecallOptions
			flags.BoolVar(&o.Retired, "retired", false, "include entries that were replaced or reverted, and all other text that the log holds")
			flags.BoolVar(&o.History, "history", false, "search commit messages too")
			flags.IntVarP(&o.Limit, "limit", "n", 10, "show at most `N` entries; 0 shows all")
			hook := &choice{allowed: agentconfig.Names(agenthook.AllSettings())}
			flags.Var(hook, "hook", "answer an agent's hook on standard input")
			c.formatFlag(flags)
			return func(args []string) error {
				if o.Limit < 0 {
					return fmt.Errorf("--limit %d: use a whole number, or 0 for all", o.Limit)
				}
				if hook.value == "" {
					o.Terms, o.WithCommits = args, c.isJSON()
					return c.recall(o)
				}
				if err := c.answerHook(agenthook.Find(hook.value)); err != nil { // exit status 2 would block the agent's tool call
					c.say("%v", err)
				}
				return nil
			}
		},
	}
}

func (c *cli) recall(o app.RecallOptions) error {
	result, err := run(c, (*app.Workspace).Recall, o)
	if err != nil {
		return err
	}
	if c.isJSON() {
		return report.EncodeJSON(c.stdout, result)
	}
	for _, line := range result.Lines() {
		fmt.Fprintln(c.stdout, line)
	}
	if result.Unshown() > 0 {
		c.say("%d more; add words, or show all with --limit 0", result.Unshown())
	}
	if verdict := result.Verdict(o, "--history"); verdict != "" {
		c.say("%s", verdict)
	}
	return nil
}
