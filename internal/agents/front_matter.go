package agents

import (
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// FrontMatter is the block between two "---" lines at the top of a rule or skill.
// It is read leniently, since Cursor's own `globs: *.ts` is not YAML.
type FrontMatter struct {
	End       int    // where the body starts; 0 with no front matter, or one that is never closed
	Malformed string // what is wrong with it, or ""
	Globs     []Glob // from `globs`, `paths` and `applyTo`

	fields []field
}

// Glob is one pattern of a rule's scope. Start and End are its bytes in the file, without quotes.
type Glob struct {
	Pattern    string
	Start, End int
}

// field is a top-level key, with the part of each line that its value covers.
type field struct {
	key   string
	at    int // where the key starts
	lines []string
	items []Glob // the value read as a list
}

// ParseFrontMatter reads a file's front matter, if it has any.
func ParseFrontMatter(content string) FrontMatter {
	content = text.WithLineFeeds(content)
	found := markdown.FindFrontMatter(content)
	if found.Unclosed {
		return FrontMatter{Malformed: "it has no closing --- line"}
	}
	matter := readYAML(content, found.Settings)
	if len(matter.fields) == 0 { // it holds nothing that an agent reads
		matter.Malformed = ""
	}
	matter.End = found.End
	matter.checkLists()
	return matter
}

// parseYAML reads the top-level keys of a settings file in the same lenient way.
func parseYAML(content string) FrontMatter {
	start := len(content) - len(strings.TrimPrefix(content, text.BOM))
	return readYAML(text.WithLineFeeds(content), markdown.Span{Start: start, End: len(content)})
}

func readYAML(content string, lines markdown.Span) FrontMatter {
	var matter FrontMatter
	at := lines.Start
	for line := range strings.Lines(lines.In(content)) {
		if !markdown.IsDelimiter(line) {
			matter.readLine(strings.TrimRight(line, " \t\r\n"), at)
		}
		at += len(line)
	}
	return matter
}

func (m *FrontMatter) readLine(line string, at int) {
	value := strings.TrimLeft(line, " \t")
	continuesValue := value != line || text.HasPrefix(value, "-", "]")
	switch key := markdown.YAMLKey().FindStringSubmatch(line); {
	case value == "" || value[0] == '#':
		return
	case key != nil:
		m.fields = append(m.fields, field{key: key[1], at: at})
		value = strings.TrimLeft(line[len(key[0]):], " \t")
	case len(m.fields) == 0 || !continuesValue:
		m.fail("a line of it is not `key: value`")
		return
	}
	current := &m.fields[len(m.fields)-1]
	current.lines = append(current.lines, value)
	isScope := current.key == "globs" || current.key == "paths" || current.key == "applyTo"
	if !isScope && current.key != "read" || isBlockMarker(value) {
		return
	}
	value = strings.TrimLeft(strings.TrimPrefix(value, "- "), " ")
	items, closed := splitList(value, at+len(line)-len(value))
	if !closed {
		m.fail("a quote in `" + current.key + "` is never closed")
	}
	current.items = append(current.items, items...)
	if isScope {
		m.Globs = append(m.Globs, items...)
	}
}

func (m *FrontMatter) checkLists() {
	for _, f := range m.fields {
		if value := strings.Join(f.lines, ""); f.items != nil && strings.HasPrefix(value, "[") && !strings.Contains(value, "]") {
			m.fail("the list in `" + f.key + "` is never closed")
		}
	}
}

func (m *FrontMatter) fail(reason string) {
	if m.Malformed == "" {
		m.Malformed = reason
	}
}

func isBlockMarker(value string) bool {
	return value != "" && strings.Trim(value, "|>+-") == ""
}

// splitList splits one line's value at the commas outside braces, leaving out quotes, list brackets and a comment.
func splitList(value string, at int) (items []Glob, quotesClosed bool) {
	var quote byte
	start, depth := 0, 0
	flush := func(end int) {
		pattern := strings.TrimSpace(value[start:end])
		if pattern != "" && pattern != "null" && pattern != "~" {
			offset := at + start + strings.Index(value[start:end], pattern)
			items = append(items, choicesOf(pattern, offset)...)
		}
		start, depth = end+1, 0
	}
	for i := range len(value) {
		c := value[i]
		startsComment := c == '#' && (i == 0 || value[i-1] == ' ')
		opensQuote := (c == '"' || c == '\'') && strings.TrimSpace(value[start:i]) == ""
		endsItem := c == ',' || c == ']' && quote == 0
		switch {
		case quote == 0 && startsComment:
			flush(i)
			return items, true
		case c == quote && quote != 0:
			quote = 0
			flush(i)
		case quote == 0 && opensQuote:
			quote = c
			flush(i)
		case c == '[' && i == 0, depth == 0 && endsItem:
			flush(i)
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth = max(depth-1, 0)
		}
	}
	flush(len(value))
	return items, quote == 0
}

// choicesOf splits a glob that is all one choice, such as {app/**,lib/**}, since that is another way to write a list.
func choicesOf(pattern string, at int) []Glob {
	depth := 0
	for i, c := range pattern {
		switch c {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth > 0 {
			continue
		}
		if c == '}' && i == len(pattern)-1 && i > 1 {
			choices, _ := splitList(pattern[1:i], at+1)
			return choices
		}
		break
	}
	return []Glob{{Pattern: pattern, Start: at, End: at + len(pattern)}}
}

func (m FrontMatter) field(key string) (field, bool) {
	i := slices.IndexFunc(m.fields, func(f field) bool { return f.key == key })
	if i < 0 {
		return field{}, false
	}
	return m.fields[i], true
}

func (m FrontMatter) list(key string) []Glob {
	found, _ := m.field(key)
	return found.items
}

// Value returns a key's value as one line, without quotes, or "".
func (m FrontMatter) Value(key string) string {
	found, exists := m.field(key)
	if !exists {
		return ""
	}
	lines := found.lines
	if isBlockMarker(lines[0]) {
		return strings.Join(lines[1:], " ")
	}
	value := strings.TrimSpace(strings.Join(lines, " "))
	if text.HasPrefix(value, `"`, "'") {
		if end := strings.LastIndexByte(value, value[0]); end > 0 {
			return value[1:end]
		}
	}
	value, _, _ = strings.Cut(value, " #")
	return strings.TrimSpace(value)
}

// AlwaysApplies reports whether Cursor loads the rule whatever its globs say.
func (m FrontMatter) AlwaysApplies() bool { return strings.EqualFold(m.Value("alwaysApply"), "true") }
