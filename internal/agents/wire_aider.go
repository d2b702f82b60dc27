package agents

import (
	"strconv"
	"strings"

	"ctxjournal/internal/text"
)

// yamlWord quotes a path if YAML needs that.
func yamlWord(name string) string {
	if strings.ContainsAny(name, ` ,#[]{}'"&*!|>%@`) {
		return strconv.Quote(name)
	}
	return name
}

// withQuotes widens the bytes of a YAML value to its quotes, if it has them.
func withQuotes(settings string, start, end int) (from, to int) {
	if quote := settings[start-1]; quote == '"' || quote == '\'' {
		return start - 1, min(end+1, len(settings))
	}
	return start, end
}

// withReadAt puts a file in the place of an item of Aider's `read` setting.
func withReadAt(settings string, item Glob, name string) string {
	start, end := withQuotes(settings, item.Start, item.End)
	return settings[:start] + yamlWord(name) + settings[end:]
}

// withRead adds a file to the `read` setting of Aider's YAML, in the form that the setting has.
func withRead(settings, name string) string {
	name, eol := yamlWord(name), text.LineEnd(settings)
	read, exists := parseYAML(settings).field("read")
	if !exists {
		return text.WithLastLineEnded(settings, eol) + "read: [" + name + "]" + eol
	}
	colon := read.at + strings.IndexByte(settings[read.at:], ':') + 1
	if value := strings.TrimSpace(strings.Join(read.lines, " ")); strings.HasPrefix(value, "[") {
		if len(read.items) > 0 {
			name += ", "
		}
		at := colon + strings.IndexByte(settings[colon:], '[') + 1
		return settings[:at] + name + settings[at:]
	}
	if len(read.items) == 0 {
		rest := strings.TrimLeft(settings[colon:], " \t")
		rest = strings.TrimPrefix(strings.TrimPrefix(rest, "null"), "~")
		if strings.HasPrefix(rest, "#") {
			rest = " " + rest
		}
		return settings[:colon] + " [" + name + "]" + rest
	}
	start, end := withQuotes(settings, read.items[0].Start, read.items[len(read.items)-1].End)
	lineStart := strings.LastIndexByte(settings[:start], '\n') + 1
	if lead := settings[lineStart:start]; strings.TrimSpace(lead) == "-" {
		return settings[:lineStart] + lead + name + eol + settings[lineStart:]
	}
	return settings[:start] + "[" + settings[start:end] + ", " + name + "]" + settings[end:]
}
