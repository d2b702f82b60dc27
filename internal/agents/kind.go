// Package agents knows which files each coding agent loads, in what order, and at what cost.
package agents

import "strings"

// Kind says what sort of context file a path is.
type Kind int

// The kinds of context file.
const (
	NotContext   Kind = iota
	Instructions      // AGENTS.md and its like: it speaks for its folder
	Rule              // a file in an agent's rules folder, whose front matter may scope it
	Skill             // SKILL.md: its paths are relative to its folder
	Index             // llms.txt
	Memory            // MEMORY.md
)

// ruleFolder is where an agent keeps rules, at any depth below it.
type ruleFolder struct {
	dir      string
	suffixes []string
}

var ruleFolders = []ruleFolder{
	{".claude/rules/", []string{".md"}},
	{".cursor/rules/", []string{".mdc", ".md"}},
	{".github/instructions/", []string{".instructions.md"}},
	{".windsurf/rules/", []string{".md"}},
	{".devin/rules/", []string{".md"}},
	{".clinerules/", []string{".md", ".txt"}},
	{".cline/rules/", []string{".md", ".txt"}},
}

// Classify tells a repository path's kind from its name alone. It allocates nothing, so it suits a whole file list.
func Classify(name string) Kind {
	kind, _ := classify(name)
	return kind
}

// Home returns the folder that a context file speaks for, where its globs start:
// "web" for web/AGENTS.md, web/.claude/CLAUDE.md and web/.cursor/rules/ui.mdc, and "." at the top.
func Home(name string) string {
	_, home := classify(name)
	if home == "" {
		return "."
	}
	return strings.TrimSuffix(home, "/")
}

func classify(name string) (kind Kind, home string) {
	split := strings.LastIndexByte(name, '/') + 1
	dir, base := name[:split], name[split:]
	if strings.HasPrefix(dir, ".") || strings.Contains(dir, "/.") {
		for _, folder := range ruleFolders {
			if home, inside := above(dir, folder.dir); inside && base != "SKILL.md" && hasSuffix(base, folder.suffixes) {
				return Rule, home
			}
		}
	}
	switch base {
	case "AGENTS.md", "CLAUDE.md":
		home, _ = parentOf(dir, ".claude/")
		return Instructions, home
	case "copilot-instructions.md":
		if home, inside := parentOf(dir, ".github/"); inside {
			return Instructions, home
		}
	case "AGENTS.override.md", "CLAUDE.local.md", "GEMINI.md", "CONVENTIONS.md", ".cursorrules", ".windsurfrules", ".clinerules":
		return Instructions, dir
	case "SKILL.md":
		return Skill, dir
	case "llms.txt":
		return Index, dir
	case "MEMORY.md":
		return Memory, dir
	}
	return NotContext, dir
}

// above returns the part of dir before folder. Both end in a slash.
func above(dir, folder string) (before string, found bool) {
	i := strings.LastIndex(dir, folder)
	if i < 0 || i > 0 && dir[i-1] != '/' {
		return dir, false
	}
	return dir[:i], true
}

// parentOf is above for a folder that dir ends with.
func parentOf(dir, folder string) (before string, found bool) {
	if !strings.HasSuffix(dir, folder) {
		return dir, false
	}
	return above(dir, folder)
}

func hasSuffix(name string, suffixes []string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return false
}
