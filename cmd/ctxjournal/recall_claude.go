package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"

	"ctxjournal/journal"
)

const (
	// claudeContextLimit is in bytes, of the whole answer's text, and so well within Claude Code's 10,000 characters.
	claudeContextLimit = 4000
	claudeReach        = 5000     // commits; the agent waits for the answer at each tool call
	claudeInputLimit   = 64 << 20 // the input of a Write holds the whole file
)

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

// answerClaude never fails: exit status 2 would block the agent's tool call.
func (a *app) answerClaude() {
	var event claudeEvent
	if err := json.NewDecoder(io.LimitReader(a.stdin, claudeInputLimit)).Decode(&event); err != nil {
		a.say("recall --hook claude reads a Claude Code tool event as JSON on standard input: %v", err)
		return
	}
	file := cmp.Or(event.Input.File, event.Input.Notebook)
	if file == "" || a.getenv("CTXJOURNAL") == "0" {
		return
	}
	if a.dir == "." {
		a.dir = cmp.Or(event.Dir, a.dir)
	}
	var answer claudeAnswer
	var err error
	answer.Output.Event = cmp.Or(event.Name, "PreToolUse")
	if answer.Output.Context, err = a.contextFor(filepath.FromSlash(file)); err == nil && answer.Output.Context != "" {
		err = printJSON(a.stdout, answer)
	}
	if err != nil {
		a.say("%v", err)
	}
}

// contextFor words the pruned entries about a file as facts, since text that reads as a command may be distrusted.
func (a *app) contextFor(file string) (string, error) {
	w, err := a.open()
	if err != nil {
		return "", err
	}
	name, outside := a.inTree(w, file)
	if outside != nil || name == "." {
		return "", nil //nolint:nilerr // an agent may read any file, and the project knows nothing of this one
	}
	j, err := w.journal()
	if err != nil {
		return "", err
	}
	j.UseHistory(w.repo)
	hits, total, err := j.Recall(journal.Search{Paths: []string{name}, OffPage: true, Limit: recallLimit / 2, Reach: claudeReach})
	if total == 0 {
		return "", err
	}
	context := fmt.Sprintf("The project's memory has older notes on this file that are not in %s:", w.config.Memory)
	for _, h := range hits {
		if line := "\n- " + describeHit(h); len(context)+len(line) < claudeContextLimit {
			context, total = context+line, total-1
		}
	}
	if total > 0 {
		context += fmt.Sprintf("\n`ctxjournal recall` with the file's path lists %d more.", total)
	}
	return context, nil
}
