package agents

import (
	"path"
	"slices"
	"strings"
	"sync"
)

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
	Prompt            // a subagent's definition, a command, a prompt or a workflow
)

// IsForOneTask reports whether files of this kind describe a task and not the project. People copy them from project to project.
func (k Kind) IsForOneTask() bool { return k == Skill || k == Prompt }

// agentFolder is where an agent keeps files of one kind, at any depth below it, and how their names end.
type agentFolder struct{ dir, suffix string }

func folderOf(glob string) agentFolder {
	return agentFolder{glob[:strings.IndexByte(glob, '*')], glob[strings.LastIndexByte(glob, '*')+1:]}
}

// contextNames is the names that the agents of table.go look for in a repository.
type contextNames struct {
	instructions map[string][]string // the folders that a file name may be in, such as ".claude/", the longest first; "" is any
	rules        []agentFolder
	prompts      []agentFolder
}

var knownNames = sync.OnceValue(func() contextNames {
	names := contextNames{instructions: map[string][]string{}}
	for _, agent := range append(otherAgents(), All()...) {
		for _, glob := range agent.prompts {
			names.prompts = append(names.prompts, folderOf(glob))
		}
		for _, glob := range agent.repositoryGlobs() {
			if strings.Contains(glob, "*") {
				if folder := folderOf(glob); !slices.Contains(names.rules, folder) {
					names.rules = append(names.rules, folder)
				}
				continue
			}
			dir, base := path.Split(glob)
			dirs := append(names.instructions[base], dir)
			slices.SortFunc(dirs, func(a, b string) int { return len(b) - len(a) })
			names.instructions[base] = slices.Compact(dirs)
		}
	}
	return names
})

// repositoryGlobs lists the agent's instructions and rules that a repository can hold.
func (a *Agent) repositoryGlobs() []string {
	globs := slices.Clone(a.alsoChecked)
	for _, layer := range a.layers {
		for _, src := range layer.sources {
			if layer.in.isInRepository() && src.via != ViaSkill && !src.isCommonName {
				globs = append(globs, src.glob)
			}
		}
	}
	return globs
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
	dir, base := path.Split(name)
	if base == skillFile {
		return Skill, dir
	}
	known := knownNames()
	if home, inside := homeAmong(known.rules, dir, base); inside {
		return Rule, home
	}
	for _, folder := range known.instructions[base] {
		if home, inside := above(dir, folder); inside && strings.HasSuffix(dir, folder) {
			return Instructions, home
		}
	}
	switch base {
	case "llms.txt":
		return Index, dir
	case "MEMORY.md":
		return Memory, dir
	}
	if home, inside := homeAmong(known.prompts, dir, base); inside {
		return Prompt, home
	}
	return NotContext, dir
}

// homeAmong returns the part of dir before the first of the folders that holds the file.
func homeAmong(folders []agentFolder, dir, base string) (home string, found bool) {
	if !strings.Contains(dir, ".") { // every agent's folder is hidden, and few folders have a dot
		return "", false
	}
	for _, folder := range folders {
		if !strings.HasSuffix(base, folder.suffix) {
			continue
		}
		if home, inside := above(dir, folder.dir); inside {
			return home, true
		}
	}
	return "", false
}

// above returns the part of dir before folder. Each ends in a slash, or is empty.
func above(dir, folder string) (before string, found bool) {
	i := strings.LastIndex(dir, folder)
	if i < 0 || i > 0 && dir[i-1] != '/' {
		return dir, false
	}
	return dir[:i], true
}
