package main

import (
	"cmp"
	"fmt"

	"ctxjournal/hooks"
	"ctxjournal/internal/agenthook"
	"ctxjournal/internal/app"
	"ctxjournal/internal/files"
	"ctxjournal/internal/report"
)

// answerHook reads an agent's event, and prints what the agent lacks, if there is anything.
func (c *cli) answerHook(named *agenthook.Client) error {
	client := named.Running(c.env.Getenv)
	event, err := client.Read(c.stdin, c.env.Getenv)
	if err != nil || event.Moment == agenthook.Other || c.env.IsTurnedOff() {
		return err
	}
	env := c.env
	if env.Dir == "." {
		env.Dir = cmp.Or(event.Dir, env.Dir)
	}
	top := app.WorkTreeTop(env)
	if top == "" || client != named && client.IsSet(files.Tree(top)) { // its own hook answers
		return nil
	}
	o := app.AgentNotesOptions{Client: client, Event: event}
	if client.SkipsGitHooks && event.MayHaveCommitted() {
		o.News = c.captureForAgent(top)
	}
	notes, err := app.AnswerAgent(c.ctx, env, top, o)
	if err != nil || notes.Text == "" {
		return err
	}
	return report.EncodeJSON(c.stdout, client.Answer(event, notes.Text))
}

// captureForAgent stands in for git's hooks, and returns the lines that those would have printed.
func (c *cli) captureForAgent(top string) (lines []string) {
	call := hooks.Call{Context: c.ctx, Env: c.env, Stderr: c.stderr}
	call.Env.Dir = top
	call.Say = func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	if err := call.AfterUnhookedCommand(); err != nil {
		call.Say("%v", err)
	}
	return lines
}
