package agents

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"ctxjournal/internal/text"
)

// ClaudeSettings is the file of Claude Code's settings that a project commits.
const ClaudeSettings = ".claude/settings.json"

const (
	recallHook = "ctxjournal recall --hook claude"

	// With "exit 0", a teammate who lacks the program sees no error on each tool call.
	recallCommand = recallHook + "; exit 0"
	// formerCommand is what init once wrote, which PowerShell 5.1 cannot parse.
	formerCommand = recallHook + " || true"

	recallMatcher = `{"matcher":"Read|Edit|Write","hooks":[{"type":"command","command":"` + recallCommand + `","timeout":10}]}`
)

// AddRecallHook returns Claude Code's settings with the recall hook spliced in. All other bytes stay.
func AddRecallHook(settings string) (string, error) {
	body := strings.TrimPrefix(settings, text.BOM)
	bom := settings[:len(settings)-len(body)]
	if strings.TrimSpace(body) == "" {
		body = "{}\n"
	}
	var parsed struct {
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}
	if err := json.Unmarshal([]byte(body), &parsed); err != nil {
		return "", fmt.Errorf("%s is not settings that Claude Code reads: %w; correct it first", ClaudeSettings, err)
	}
	for _, matchers := range parsed.Hooks {
		for _, matcher := range matchers {
			for _, hook := range matcher.Hooks {
				if strings.Contains(hook.Command, recallHook) {
					return strings.ReplaceAll(settings, `"`+formerCommand+`"`, `"`+recallCommand+`"`), nil
				}
			}
		}
	}
	added, err := spliceHook(body)
	if err != nil {
		return "", fmt.Errorf("%s: %w; correct it first", ClaudeSettings, err)
	}
	return bom + added, nil
}

// spliceHook goes down through hooks and PreToolUse as far as they exist, and adds the rest as the last member there.
func spliceHook(body string) (string, error) {
	levels := []struct{ key, opener, member string }{
		{"hooks", "{", `"hooks":{"PreToolUse":[` + recallMatcher + `]}`},
		{"PreToolUse", "{", `"PreToolUse":[` + recallMatcher + `]`},
		{"", "[", recallMatcher},
	}
	start, end := strings.IndexAny(body, "{n"), len(strings.TrimRight(body, " \t\r\n"))
	for depth := 0; ; depth++ {
		level := levels[depth]
		if !strings.HasPrefix(body[start:], level.opener) {
			return "", errors.New("it has null in place of its hooks")
		}
		from, to, found := memberSpan(body[start:end], level.key)
		if !found {
			return appendMember(body, start, end, depth, level.member), nil
		}
		start, end = start+from, start+to
	}
}

// memberSpan finds the value of a key in a valid JSON object. Of two with one name, the last counts.
func memberSpan(object, key string) (start, end int, found bool) {
	decoder := json.NewDecoder(strings.NewReader(object))
	_, _ = decoder.Token()
	for key != "" && decoder.More() {
		var value json.RawMessage
		if name, _ := decoder.Token(); decoder.Decode(&value) != nil {
			break
		} else if name == key {
			end, found = int(decoder.InputOffset()), true
			start = end - len(value)
		}
	}
	return start, end, found
}

// appendMember adds to the object or array at body[start:end], with the file's own indentation and line ends.
func appendMember(body string, start, end, depth int, member string) string {
	eol, step := text.LineEnd(body), "  "
	if _, second, _ := strings.Cut(strings.TrimSpace(body), "\n"); text.HasPrefix(second, " ", "\t") {
		step = second[:len(second)-len(strings.TrimLeft(second, " \t"))]
	}
	var indented bytes.Buffer
	_ = json.Indent(&indented, []byte(body[start:start+1]+member+body[end-1:end]), strings.Repeat(step, depth), step) // it is a constant
	lines := strings.ReplaceAll(indented.String(), "\n", eol)
	last := len(strings.TrimRight(body[:end-1], " \t\r\n"))
	if last == start+1 {
		return body[:start] + lines + body[end:]
	}
	return body[:last] + "," + lines[1:strings.LastIndex(lines, eol)] + body[last:]
}
