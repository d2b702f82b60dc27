package main

import (
	"cmp"

	"github.com/spf13/pflag"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/app"
	"ctxjournal/internal/report"
)

func contextCommand() command {
	return command{
		name:    "context",
		usage:   "[DIR] [--agent NAME] [--show]",
		summary: "Show what an agent loads when started in a folder, and its cost",
		example: "ctxjournal context web --agent claude",
		maxArgs: 1,
		setup: func(c *cli, flags *pflag.FlagSet) runner {
			agent := &choice{allowed: agents.Names()}
			flags.Var(agent, "agent", "list this agent's files; without it, compare the agents in use")
			show := flags.Bool("show", false, "print the text that the agent gets at the start")
			c.formatFlag(flags)
			return func(args []string) error {
				return c.context(app.ContextOptions{Dir: cmp.Or(args...), Agent: agent.value, WithText: *show})
			}
		},
	}
}

func (c *cli) context(o app.ContextOptions) error {
	result, err := app.Context(c.ctx, c.env, o)
	if err != nil {
		return err
	}
	view := &contextView{cli: c, ContextResult: result}
	compares := o.Agent == "" && !o.WithText
	switch {
	case compares && c.isJSON():
		return report.EncodeJSON(c.stdout, result)
	case compares:
		return view.showTable()
	case c.isJSON():
		return report.EncodeJSON(c.stdout, result.Agents[0])
	case o.WithText:
		view.showText(result.Agents[0].Tree)
	default:
		view.showTree(result.Agents[0])
	}
	return nil
}
