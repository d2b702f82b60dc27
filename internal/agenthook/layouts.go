package agenthook

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/jsonfile"
	"ctxjournal/internal/text"
)

// layout is the way that a client's file holds hooks. Each method takes the file's content, and the call that a hook makes.
type layout interface {
	add(content, call string) (string, error)
	remove(content, call string) (string, error) // "" if nothing else is left
}

// hookList is a settings file that the user shares with us, in the shape that Claude Code, Codex and Gemini have in common.
type hookList struct {
	hooks   []hook
	options string // further members of each hook, as JSON
}

// hook is an event, and for an event about a tool, the pattern of the tools' names.
type hook struct{ event, matcher string }

// ownHook is a hook of ours that a file has.
type ownHook struct {
	event string
	path  []string // of the hook, or of its group if that has no other
}

// ownHooks finds the hooks that make the call, each event's in the order of the file.
func ownHooks(content, call string) (own []ownHook, err error) {
	type group struct{ Hooks []struct{ Command string } }
	file, err := jsonfile.Decode[map[string]json.RawMessage](content)
	events := decodeLoosely[map[string]json.RawMessage](file["hooks"])
	for _, event := range slices.Sorted(maps.Keys(events)) {
		for g, group := range decodeLoosely[[]group](events[event]) { // Gemini keeps switches among the events
			for h, hook := range group.Hooks {
				if !strings.Contains(hook.Command, call) {
					continue
				}
				path := []string{"hooks", event, strconv.Itoa(g)}
				if len(group.Hooks) > 1 {
					path = append(path, "hooks", strconv.Itoa(h))
				}
				own = append(own, ownHook{event, path})
			}
		}
	}
	return own, err
}

// add leaves an event alone that has a hook of ours, which the user may have adapted.
func (l hookList) add(content, call string) (string, error) {
	content = strings.ReplaceAll(content, `"`+call+` || true"`, strconv.Quote(command(call))) // PowerShell 5.1 cannot parse that older form
	own, err := ownHooks(content, call)
	for _, h := range l.hooks {
		if err != nil || slices.ContainsFunc(own, func(p ownHook) bool { return p.event == h.event }) {
			continue
		}
		group := fmt.Sprintf(`"hooks":[{"type":"command","command":%q,%s}]`, command(call), l.options)
		if h.matcher != "" {
			group = fmt.Sprintf(`"matcher":%q,%s`, h.matcher, group)
		}
		content, err = jsonfile.Append(content, "{"+group+"}", "hooks", h.event)
	}
	return content, err
}

func (hookList) remove(content, call string) (string, error) {
	own, err := ownHooks(content, call)
	for _, p := range slices.Backward(own) {
		if err == nil {
			content, err = jsonfile.Remove(content, p.path...)
		}
	}
	if jsonfile.IsEmpty(content) {
		return "", err
	}
	return content, err
}

// ownFile is the content of a file that holds nothing but our hooks.
type ownFile string

var (
	//go:embed plugins/cline.js
	clinePlugin string
	//go:embed plugins/opencode.js
	opencodePlugin string
)

func (f ownFile) add(content, call string) (string, error) {
	if strings.TrimSpace(content) != "" && !strings.Contains(content, call) {
		return "", errors.New("it is not a file that ctxjournal wrote, and needs another name")
	}
	return text.WithLineEnd(string(f), text.LineEnd(content)), nil
}

func (ownFile) remove(string, string) (string, error) { return "", nil }

// copilotEvents is a file of our own in Copilot's shape, with a hook for each event.
type copilotEvents []string

func (events copilotEvents) add(before, call string) (string, error) {
	content := "{\n  \"version\": 1\n}\n"
	for _, event := range events {
		hook := fmt.Sprintf(`{"type":"command","bash":%q,"powershell":%[1]q,"timeoutSec":10}`, command(call))
		content, _ = jsonfile.Append(content, hook, "hooks", event) // all of it is constant
	}
	return ownFile(content).add(before, call)
}

func (copilotEvents) remove(string, string) (string, error) { return "", nil }
