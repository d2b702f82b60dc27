package agents

import (
	"path"
	"slices"
	"strings"
	"sync"

	"ctxjournal/internal/markdown"
)

// This file holds every loading rule. docs/agents.md names their sources, and the rules tests have a case for each.
// To add an agent, write a function like those below and list it in table.

// File names that more than one rule uses.
const (
	agentsFile    = "AGENTS.md"
	overrideFile  = "AGENTS.override.md"
	claudeFile    = "CLAUDE.md"
	localFile     = "CLAUDE.local.md"
	geminiFile    = "GEMINI.md"
	copilotFile   = ".github/copilot-instructions.md"
	aiderSettings = ".aider.conf.yml"

	opencodeJSON  = "opencode.json"
	opencodeJSONC = "opencode.jsonc"
)

// MaxFileSize is the largest context file that Claude Code loads, and that ctxjournal reads.
const MaxFileSize = 4 << 20

// PersonalFiles are the names of context files that people keep out of git.
func PersonalFiles() []string { return []string{localFile, overrideFile} }

// ManagedFolder is where an administrator keeps Claude Code's policy on an operating system, named as by GOOS.
func ManagedFolder(system string) string {
	switch system {
	case "darwin":
		return "/Library/Application Support/ClaudeCode"
	case "windows":
		return `C:\Program Files\ClaudeCode`
	}
	return "/etc/claude-code"
}

// All returns the agents.
func All() []*Agent { return table() }

var table = sync.OnceValue(func() []*Agent {
	return []*Agent{claude(), codex(), cursor(), copilot(), gemini(), windsurf(), aider(), cline(), opencode()}
})

func claude() *Agent {
	rules := source{glob: "rules/**/*.md", via: ViaRule, timingOf: claudeRule}
	own := []string{claudeFile, ".claude/" + claudeFile, localFile}
	standIn := func(glob string) source {
		isOtherKind := func(earlier *File) bool { return path.Base(earlier.Path) != agentsFile }
		return source{glob: glob, hiddenBy: own, hiddenFrom: []folderSet{ancestors}, isCopyOf: isOtherKind}
	}
	project := []source{
		{glob: claudeFile}, {glob: ".claude/" + claudeFile},
		{glob: ".claude/" + rules.glob, via: ViaRule, timingOf: claudeRule},
		standIn(agentsFile), standIn(".claude/" + agentsFile),
		{glob: localFile, via: ViaLocal},
	}
	ownSkills := skills(".claude/")
	ownSkills.isOneLevel = true
	return &Agent{
		Name: "claude", Title: "Claude Code",
		signs:   []string{claudeFile, localFile, ".claude", agentsFile},
		prompts: []string{".claude/agents/**/*.md", ".claude/commands/**/*.md", ".claude/output-styles/*.md"},
		layers: []layer{
			{managedFolder, []source{{glob: claudeFile}}},
			{claudeFolder, []source{{glob: claudeFile}, rules, skills("")}},
			{ancestors, project},
			{claudeNotes, []source{{glob: "MEMORY.md", timingOf: always, noImports: true, limit: limit{lines: 200, bytes: 25_000}}}},
			{topToStart, []source{ownSkills}},
			{belowStart, append(project, ownSkills)},
		},
		imports:        importRules{syntax: markdown.ParsedImports, depth: 4, needsApproval: true, punctuationBreaks: true},
		stripsComments: true, configure: configureClaude,
		wiring: wiring{create: []string{agentsFile}},
	}
}

func codex() *Agent {
	instructions := []source{{glob: overrideFile}, {glob: agentsFile, hiddenBy: []string{overrideFile}}}
	return &Agent{
		Name: "codex", Title: "Codex",
		signs:   []string{agentsFile, overrideFile, ".codex"},
		prompts: []string{".codex/agents/*.toml", ".codex/prompts/*.md"},
		layers: []layer{
			{codexFolder, append(instructions, skills(""))},
			{topToStart, instructions},
			{homeFolder, []source{skills(".agents/")}},
			{topToStart, []source{skills(".agents/"), skills(".codex/")}},
		},
		chainBytes: 32 << 10, configure: configureCodex,
		wiring: wiring{create: []string{agentsFile}},
	}
}

func cursor() *Agent {
	instructions := source{glob: agentsFile, noImports: true}
	rules := source{glob: ".cursor/rules/**/*.mdc", via: ViaRule, timingOf: cursorRule}
	known := []source{skills(".agents/"), skills(".cursor/"), skills(".claude/"), skills(".codex/")}
	return &Agent{
		Name: "cursor", Title: "Cursor",
		signs: []string{".cursor", ".cursorrules"}, alsoChecked: []string{".cursor/rules/**/*.md"},
		prompts: []string{".cursor/agents/*.md", ".cursor/commands/*.md"},
		layers: []layer{
			{topFolder, []source{rules, {glob: ".cursorrules", noImports: true}}},
			{homeFolder, known},
			{topToStart, append([]source{instructions, rules}, known...)},
			{belowStart, []source{instructions, rules}},
		},
		imports: importRules{syntax: markdown.ParsedImports, inside: true, attaches: true},
		wiring:  wiring{create: []string{".cursor/rules/project-memory.mdc"}, header: "alwaysApply: true"},
	}
}

func copilot() *Agent {
	isMainFile := func(earlier *File) bool { return earlier.Via != ViaRule }
	own := source{glob: copilotFile, isCopyOf: isMainFile}
	shared := []source{
		{glob: agentsFile, isCopyOf: isMainFile}, {glob: claudeFile, isCopyOf: isMainFile}, {glob: geminiFile, isCopyOf: isMainFile, noImports: true},
	}
	rules := func(glob, scopeKey string) source {
		return source{glob: glob, via: ViaRule, timingOf: copilotRule(scopeKey), noImports: true, keepsFrontMatter: true}
	}
	return &Agent{
		Name: "copilot", Title: "GitHub Copilot",
		signs:   []string{copilotFile, ".github/instructions"},
		prompts: []string{".github/agents/*.md", ".github/prompts/*.prompt.md", ".github/chatmodes/*.chatmode.md"},
		layers: []layer{
			{homeFolder, []source{{glob: ".copilot/copilot-instructions.md"}, skills(".copilot/"), skills(".agents/")}},
			{topAndStart, []source{own}},
			{topAndStart, shared},
			{inBetween, append([]source{own}, shared...)},
			{homeFolder, []source{rules(".copilot/instructions/**/*.instructions.md", "applyTo")}},
			{topAndStart, []source{rules(".github/instructions/**/*.instructions.md", "applyTo"), rules(".claude/rules/**/*.md", "paths")}},
			{topFolder, []source{skills(".github/"), skills(".agents/"), skills(".claude/")}},
			{belowStart, shared},
		},
		imports: importRules{syntax: markdown.LooseImports, depth: 8, inside: true, placed: afterThePath},
		wiring:  wiring{create: []string{copilotFile}, ownFile: true},
	}
}

func gemini() *Agent {
	instructions := []source{{glob: geminiFile}}
	known := []source{skills(".gemini/"), skills(".agents/")}
	return &Agent{
		Name: "gemini", Title: "Gemini CLI",
		signs:   []string{geminiFile, ".gemini/settings.json"},
		prompts: []string{".gemini/agents/*.md", ".gemini/commands/**/*.toml"},
		layers: []layer{
			{homeFolder, append([]source{{glob: ".gemini/" + geminiFile}}, known...)},
			{topToStart, instructions},
			{geminiNotes, []source{{glob: "MEMORY.md"}}},
			{startFolder, known},
			{belowStart, instructions},
		},
		imports:   importRules{syntax: markdown.RawImports, depth: 5, inside: true, placed: overThePath, punctuationBreaks: true},
		configure: configureGemini,
		wiring:    wiring{create: []string{geminiFile}, prefix: "./"},
	}
}

func windsurf() *Agent {
	perRule := limit{characters: 12_000}
	project := []source{
		{glob: agentsFile},
		{glob: ".devin/rules/*.md", via: ViaRule, timingOf: windsurfRule, limit: perRule},
		{glob: ".windsurf/rules/*.md", via: ViaRule, timingOf: windsurfRule, limit: perRule},
	}
	return &Agent{
		Name: "windsurf", Title: "Windsurf",
		signs:   []string{".windsurf", ".devin/rules", ".windsurfrules"},
		prompts: []string{".windsurf/workflows/*.md", ".devin/workflows/*.md"},
		layers: []layer{
			{homeFolder, []source{{glob: ".codeium/windsurf/memories/global_rules.md", limit: limit{characters: 6_000}}}},
			{homeFolder, []source{skills(".codeium/windsurf/"), skills(".agents/")}},
			{topFolder, []source{{glob: ".windsurfrules"}, skills(".windsurf/"), skills(".agents/")}},
			{topToStart, project},
			{belowStart, project},
		},
		wiring: wiring{create: []string{".devin/rules/project-memory.md", ".windsurf/rules/project-memory.md"}, header: "trigger: always_on"},
	}
}

// aider loads only what its settings list.
func aider() *Agent {
	return &Agent{
		Name: "aider", Title: "Aider",
		signs: []string{aiderSettings}, alsoChecked: []string{"CONVENTIONS.md"},
		configure: configureAider, wiring: wiring{needsReadList: true},
	}
}

func cline() *Agent {
	rules := func(names ...string) (sources []source) {
		for _, name := range names {
			folder, isFolder := strings.CutSuffix(name, "/")
			if !isFolder {
				sources = append(sources, source{glob: name, timingOf: clineRule})
				continue
			}
			for _, suffix := range []string{".md", ".markdown", ".txt"} {
				sources = append(sources, source{glob: folder + "/*" + suffix, via: ViaRule, timingOf: clineRule})
			}
		}
		return sources
	}
	return &Agent{
		Name: "cline", Title: "Cline",
		signs:   []string{".clinerules", ".cline"},
		prompts: []string{".cline/workflows/*.md"},
		layers: []layer{
			{startFolder, append(rules(agentsFile, ".clinerules", ".clinerules/", ".cline/rules/"), skills(".clinerules/"), skills(".cline/"), skills(".agents/"))},
			{homeFolder, append(rules(".agents/"+agentsFile, ".cline/rules/", "Documents/Cline/Rules/"), skills(".cline/"), skills(".agents/"))},
		},
		sortsRulesByName: true,
		wiring:           wiring{create: []string{".clinerules/project-memory.md", ".cline/rules/project-memory.md"}},
	}
}

// opencode loads the files of one name: the first name that it finds on the way up.
func opencode() *Agent {
	const usersFile = ".config/opencode/" + agentsFile
	instructions := func(hiddenFrom ...folderSet) []source {
		return []source{
			{glob: agentsFile},
			{glob: claudeFile, hiddenBy: []string{agentsFile}, hiddenFrom: hiddenFrom},
			{glob: "CONTEXT.md", hiddenBy: []string{agentsFile, claudeFile}, hiddenFrom: hiddenFrom, isCommonName: true},
		}
	}
	return &Agent{
		Name: "opencode", Title: "opencode",
		signs:   []string{opencodeJSON, opencodeJSONC, ".opencode"},
		prompts: []string{".opencode/agent/**/*.md", ".opencode/agents/**/*.md", ".opencode/command/**/*.md", ".opencode/commands/**/*.md"},
		layers: []layer{
			{homeFolder, []source{{glob: usersFile}, {glob: ".claude/" + claudeFile, hiddenBy: []string{usersFile}}}},
			{startToTop, instructions(startToTop)},
			{homeFolder, []source{skills(".config/opencode/"), skills(".claude/"), skills(".agents/")}},
			{startToTop, []source{skills(".opencode/"), skills(".claude/"), skills(".agents/")}},
			{belowStart, instructions()},
		},
		configure: configureOpencode,
		wiring:    wiring{create: []string{agentsFile}, listsFiles: true},
	}
}

// otherAgents are those whose files check reads, though their loading rules are not known here.
func otherAgents() []*Agent {
	return []*Agent{
		{
			Title:       "Junie",
			alsoChecked: []string{".junie/guidelines.md", ".junie/" + agentsFile, ".junie/guidelines/*.md", ".junie/rules/*.md"},
			prompts:     []string{".junie/agents/*.md", ".junie/commands/*.md"},
		},
		{Title: "Antigravity", prompts: []string{".agent/workflows/*.md", ".agents/workflows/*.md"}},
		{Title: "Amp", prompts: []string{".agents/commands/*.md"}},
		{Title: "Roo Code", prompts: []string{".roo/commands/*.md"}},
		{Title: "Kilo Code", prompts: []string{".kilocode/workflows/*.md"}},
		{Title: "Factory", prompts: []string{".factory/droids/*.md", ".factory/commands/*.md"}},
		{Title: "Qwen Code", prompts: []string{".qwen/agents/*.md", ".qwen/commands/*.md", ".qwen/commands/*.toml"}},
		{Title: "Augment", prompts: []string{".augment/commands/*.md"}},
	}
}

func skills(parent string) source {
	return source{glob: parent + "skills/*/SKILL.md", via: ViaSkill, noImports: true, timingOf: func(FrontMatter) timing { return timing{when: OnDemand} }}
}

func always(FrontMatter) timing { return timing{when: AtStart} }

func claudeRule(matter FrontMatter) timing { return scoped(matter, "paths", timing{when: AtStart}) }

// copilotRule times a rule whose globs are under the given key.
func copilotRule(key string) func(FrontMatter) timing {
	return func(matter FrontMatter) timing {
		if slices.ContainsFunc(matter.list(key), func(glob Glob) bool { return glob.Pattern == "**/*" }) {
			return timing{when: AtStart}
		}
		return scoped(matter, key, timing{when: AtStart})
	}
}

func cursorRule(matter FrontMatter) timing {
	switch {
	case matter.Malformed != "":
		return timing{}
	case matter.AlwaysApplies():
		return timing{when: AtStart}
	case matter.Value("description") != "":
		return scoped(matter, "globs", timing{OnDemand, "when the model picks it"})
	}
	return scoped(matter, "globs", timing{OnDemand, "when named"})
}

func windsurfRule(matter FrontMatter) timing {
	switch matter.Value("trigger") {
	case "always_on":
		return timing{when: AtStart}
	case "glob":
		return scoped(matter, "globs", timing{OnDemand, "when named"})
	case "model_decision":
		return timing{OnDemand, "when the model picks it"}
	}
	return timing{OnDemand, "when named"}
}

func clineRule(matter FrontMatter) timing {
	switch disabled := matter.Value("disabled"); {
	case matter.Malformed != "" && matter.End > 0:
		return timing{}
	case disabled == "true" || disabled == "" && matter.Value("enabled") == "false":
		return timing{note: "its front matter turns it off"}
	case len(matter.list("paths")) > 0:
		return timing{AtStart, "Cline's loader ignores `paths`"}
	}
	return timing{when: AtStart}
}

// scoped is the timing of a rule that applies to the files which the key's globs match.
func scoped(matter FrontMatter, key string, withoutGlobs timing) timing {
	var patterns []string
	for _, glob := range matter.list(key) {
		if glob.Pattern == "**" {
			return timing{when: AtStart}
		}
		patterns = append(patterns, glob.Pattern)
	}
	if patterns == nil {
		return withoutGlobs
	}
	return timing{OnDemand, "for " + strings.Join(patterns, ", ")}
}
