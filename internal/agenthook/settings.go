package agenthook

import (
	_ "embed" // for the plugins
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/jsonfile"
	"ctxjournal/internal/text"
)

// settings is the way that a client's file holds hooks. Each method takes the file's content, and the call that a hook makes.
type settings interface {
	add(content, call string) (string, error)
	remove(content, call string) (string, error) // "" if nothing else is left
}

const usualProgram = "ctxjournal"

// call is what each of the client's hooks runs.
func (c *Client) call() string { return usualProgram + " recall --hook " + c.Name }

// command is the line of shell that makes a call. It succeeds for a teammate who lacks the program, who would otherwise
// have tools denied. It is valid in PowerShell too.
func command(call string) string { return call + "; exit 0" }

// Add puts the hooks in the client's file, and reports whether that changed it.
// program is the command that starts ctxjournal.
func (c *Client) Add(draft *files.Draft, program string) (changed bool, err error) {
	before, _, err := files.ReadOrEmpty(draft, c.File)
	if err != nil {
		return false, err
	}
	after, err := c.settings.add(before, c.call())
	if err != nil {
		return false, fmt.Errorf("%s: %w; correct it first", c.File, err)
	}
	if program == usualProgram {
		program = c.programIn(before)
	}
	after = strings.ReplaceAll(after, `"`+c.call(), `"`+program+strings.TrimPrefix(c.call(), usualProgram))
	return after != before, draft.Write(c.File, after)
}

// Program returns the command by which the hooks in the client's file start ctxjournal.
func (c *Client) Program(in files.Snapshot) string {
	content, _ := in.Read(c.File) // a file that we cannot read holds none of ours
	return c.programIn(content)
}

// programIn keeps git's alias once a file has it, since that works for every teammate.
func (c *Client) programIn(content string) string {
	if strings.Contains(content, `"git `+c.call()) {
		return "git " + usualProgram
	}
	return usualProgram
}

// Remove takes the hooks out of the client's file, and deletes a file that holds nothing else.
func (c *Client) Remove(draft *files.Draft) error {
	if !c.IsSet(draft) {
		return nil
	}
	before, _ := draft.Read(c.File) // IsSet has read it
	after, err := c.settings.remove(before, c.call())
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w; correct it first", c.File, err)
	case after == "":
		return draft.Remove(c.File)
	}
	return draft.Write(c.File, after)
}

// IsSet reports whether the client's file has any of the hooks.
func (c *Client) IsSet(in files.Snapshot) bool {
	content, _ := in.Read(c.File) // a file that we cannot read holds none of ours
	return strings.Contains(content, c.call())
}

// HasEveryHook reports whether Add would change nothing.
func (c *Client) HasEveryHook(in files.Snapshot) bool {
	changed, err := c.Add(files.NewDraft(in), usualProgram)
	return !changed && err == nil
}

// FileInEffect returns the file whose hooks the client runs when it is started in a folder of the work tree, or "".
func (c *Client) FileInEffect(in files.Snapshot, dir string) string {
	if (dir == "." || !c.needsTop) && c.IsSet(in) && c.HasEveryHook(in) {
		return c.File
	}
	if personal := c.Personal(); personal != nil && personal.IsSet(in) && personal.HasEveryHook(in) {
		return personal.File
	}
	return ""
}

// Personal returns the client with the user's own settings as its file, or nil if it needs no hooks there.
func (c *Client) Personal() *Client {
	if c.personalFile == "" {
		return nil
	}
	personal := *c
	personal.File = c.personalFile
	return &personal
}

// hookList is a settings file that the user shares with us, in the shape that Claude Code, Codex and Gemini have in common.
type hookList struct {
	hooks   []hook
	options string // further members of each hook, as JSON
}

// hook is an event, and for an event about a tool, the pattern of the tools' names.
type hook struct{ event, matcher string }

// placed is a hook of ours that a file has.
type placed struct {
	event string
	path  []string // of the hook, or of its group if that has no other
}

// ownHooks finds the hooks that make the call, each event's in the order of the file.
func ownHooks(content, call string) (own []placed, err error) {
	type group struct{ Hooks []struct{ Command string } }
	file, err := jsonfile.Decode[struct{ Hooks map[string]json.RawMessage }](content)
	for _, event := range slices.Sorted(maps.Keys(file.Hooks)) {
		for g, group := range lenient[[]group](file.Hooks[event]) { // Gemini keeps switches among the events
			for h, hook := range group.Hooks {
				if !strings.Contains(hook.Command, call) {
					continue
				}
				path := []string{"hooks", event, strconv.Itoa(g)}
				if len(group.Hooks) > 1 {
					path = append(path, "hooks", strconv.Itoa(h))
				}
				own = append(own, placed{event, path})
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
		if err != nil || slices.ContainsFunc(own, func(p placed) bool { return p.event == h.event }) {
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
