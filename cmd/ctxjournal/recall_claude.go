package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"

	"ctxjournal/internal/app"
	"ctxjournal/internal/report"
)

// claudeInputLimit is in bytes. The input of a Write holds the whole file.
const claudeInputLimit = 64 << 20

// claudeEvent is what Claude Code sends to a tool hook.
type claudeEvent struct {
	Name  string `json:"hook_event_name"`
	Dir   string `json:"cwd"`
	Input struct {
		File     string `json:"file_path"`
		Notebook string `json:"notebook_path"`
	} `json:"tool_input"`
}

// claudeAnswer has no permissionDecision, so the user's own rules and prompts decide on the tool call.
type claudeAnswer struct {
	Output struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	} `json:"hookSpecificOutput"`
}

// answerClaude reads a tool event, and prints the notes on its file, if there are any.
func (c *cli) answerClaude() error {
	var event claudeEvent
	if err := json.NewDecoder(io.LimitReader(c.stdin, claudeInputLimit)).Decode(&event); err != nil {
		return fmt.Errorf("recall --hook claude reads a Claude Code tool event as JSON on standard input: %w", err)
	}
	file := cmp.Or(event.Input.File, event.Input.Notebook)
	if file == "" || c.env.IsTurnedOff() {
		return nil
	}
	env := c.env
	if env.Dir == "." {
		env.Dir = cmp.Or(event.Dir, env.Dir)
	}
	notes, err := app.Run(c.ctx, env, (*app.Workspace).FileNotes, app.FileNotesOptions{File: filepath.FromSlash(file)})
	if err != nil || notes.Text == "" {
		return err
	}
	var answer claudeAnswer
	answer.Output.Event, answer.Output.Context = cmp.Or(event.Name, "PreToolUse"), notes.Text
	return report.EncodeJSON(c.stdout, answer)
}
