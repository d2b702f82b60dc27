package install

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// At each `npm install`, simple-git-hooks writes the scripts that its settings name and deletes the others.
// So the line goes in those settings, at the start of each hook's command.
const (
	simpleHooksName = "simple-git-hooks"
	packageFile     = "package.json"
)

// simpleHooks is the settings of simple-git-hooks.
type simpleHooks struct {
	path, content string
	document      *hujson.Value  // the whole file
	hooks         *hujson.Object // the part of it that names the hooks; nil if the settings are a program
}

// findSimpleHooks returns the settings that the tool would use, or nil. It too passes over a file that it cannot read.
func findSimpleHooks(from files.Snapshot) *simpleHooks {
	var candidates []string
	for _, extensions := range [][]string{{".cjs", ".js", ".mjs"}, {".json"}} {
		for _, name := range []string{"." + simpleHooksName, simpleHooksName} {
			for _, extension := range extensions {
				candidates = append(candidates, name+extension)
			}
		}
	}
	for _, name := range append(candidates, packageFile) {
		if content, err := from.Read(name); err == nil {
			if settings := parseSimpleHooks(name, content); settings != nil {
				return settings
			}
		}
	}
	return nil
}

func parseSimpleHooks(name, content string) *simpleHooks {
	s := &simpleHooks{path: name, content: content}
	if path.Ext(name) != ".json" {
		return s
	}
	document, err := hujson.Parse([]byte(strings.TrimPrefix(content, text.BOM)))
	if err != nil {
		return nil
	}
	s.document = &document
	holder := s.document
	if name == packageFile {
		holder = document.Find("/" + simpleHooksName)
	}
	if holder == nil {
		return nil
	}
	s.hooks, _ = holder.Value.(*hujson.Object)
	if s.hooks == nil {
		return nil
	}
	return s
}

// member returns the value of a key, or nil.
func (s *simpleHooks) member(key string) *hujson.Value {
	return (&hujson.Value{Value: s.hooks}).Find("/" + key)
}

// command returns a hook's command as a JSON string, or "" if it has none.
func (s *simpleHooks) command(name string) string {
	if value := s.member(name); value != nil {
		if literal, isLiteral := value.Value.(hujson.Literal); isLiteral && literal.Kind() == '"' {
			return string(literal)
		}
	}
	return ""
}

// keeps reports whether a hook will still load the runner after the next install.
func (s *simpleHooks) keeps(name string) bool {
	if s.hooks == nil { // a program can only be searched
		if strings.Contains(s.content, name) {
			return strings.Contains(s.content, runnerPath)
		}
		return preservesAll().MatchString(s.content)
	}
	if s.member(name) != nil {
		return strings.Contains(s.command(name), runnerPath)
	}
	preserved := s.member("preserveUnused")
	if preserved == nil {
		return false
	}
	var listed []string
	value := hujson.Value{Value: preserved.Value}.Pack()
	return string(value) == "true" || json.Unmarshal(value, &listed) == nil && slices.Contains(listed, name)
}

var preservesAll = text.Pattern(`preserveUnused["']?\s*:\s*true`)

// commandStart is the line as the start of a JSON string.
func commandStart() string {
	return strings.TrimSuffix(string(hujson.String(loadLine(runnerAnywhere))), `"`)
}

// addLine puts the line first in a hook's command. A new member is laid out like the one before it.
func (s *simpleHooks) addLine(name string) {
	if command := s.command(name); command != "" {
		s.member(name).Value = hujson.Literal(commandStart() + `\n` + command[1:])
		return
	}
	if s.member(name) != nil {
		return
	}
	var added hujson.ObjectMember
	if count := len(s.hooks.Members); count > 0 {
		added = s.hooks.Members[count-1]
	}
	added.Name.Value, added.Value.Value = hujson.String(name), hujson.Literal(commandStart()+`"`)
	s.hooks.Members = append(s.hooks.Members, added)
}

// removeLine takes back addLine.
func (s *simpleHooks) removeLine(name string) {
	if rest, joined := strings.CutPrefix(s.command(name), commandStart()+`\n`); joined {
		s.member(name).Value = hujson.Literal(`"` + rest)
	} else if s.command(name) == commandStart()+`"` {
		s.hooks.Members = slices.DeleteFunc(s.hooks.Members, func(m hujson.ObjectMember) bool {
			return m.Name.Value.(hujson.Literal).String() == name
		})
	}
}

// editSimpleHooks drafts a change to each hook's command, where the settings are JSON.
func editSimpleHooks(draft *files.Draft, change func(s *simpleHooks, name string)) error {
	s := findSimpleHooks(draft)
	if s == nil || s.hooks == nil {
		return nil
	}
	for _, name := range hookNames() {
		change(s, name)
	}
	bom := strings.TrimSuffix(s.content, strings.TrimPrefix(s.content, text.BOM))
	return draft.Write(s.path, bom+s.document.String())
}

func draftSimpleHooks(draft *files.Draft) error {
	return editSimpleHooks(draft, func(s *simpleHooks, name string) {
		if !s.keeps(name) {
			s.addLine(name)
		}
	})
}

// simpleHooksProblem says whether the next install will take a hook away.
func (c *Clone) simpleHooksProblem(name string) (problem, remedy string) {
	s := c.simpleHooks
	if s == nil || s.keeps(name) {
		return "", ""
	}
	problem = simpleHooksName + " will take ctxjournal out of the hooks at its next install, since " + s.path + " does not call it"
	if s.hooks != nil {
		return problem, runInit
	}
	return problem, c.orConfigHooks("in " + s.path + ", start the command of each of these hooks with: " + strings.TrimSuffix(loadLine(runnerAnywhere), lineMarker) + ";")
}
