package agents

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestCodexRules(t *testing.T) {
	kib := func(n int) string { return strings.Repeat(strings.Repeat("a", 1023)+"\n", n) }
	testRules(t, "codex", []ruleCase{
		{"the user's first file that is not empty", codexDocs, layout{"~/.codex/AGENTS.override.md": "\n", "~/.codex/AGENTS.md": "a"}, "", "~/.codex/AGENTS.md"},
		{"from the top to the start folder, and no further", codexLoader, layout{"../AGENTS.md": "a", "AGENTS.md": "a", "a/AGENTS.md": "a", "a/b/AGENTS.md": "a"}, "a", "AGENTS.md a/AGENTS.md"},
		{"an override wins its folder, even empty", codexLoader, layout{"AGENTS.override.md": "", "AGENTS.md": "a"}, "", "AGENTS.override.md -AGENTS.md:shadowed"},
		{"a fallback name loads only alone", codexLoader, layout{"~/.codex/config.toml": `project_doc_fallback_filenames = ["TEAM.md"]`, "AGENTS.md": "a", "TEAM.md": "a", "a/TEAM.md": "a"}, "a",
			"AGENTS.md a/TEAM.md -TEAM.md:shadowed"},
		{"32 KiB for the project's files together", codexLoader, layout{"~/.codex/AGENTS.md": kib(40), "AGENTS.md": kib(30), "a/AGENTS.md": kib(3), "a/b/AGENTS.md": "a"}, "a/b",
			"~/.codex/AGENTS.md AGENTS.md a/AGENTS.md✂3 a/b/AGENTS.md✂1"},
		{"exactly 32 KiB is whole, and a blank file is free", codexLoader, layout{"AGENTS.md": "\n\n", "a/AGENTS.md": kib(32)}, "a", "AGENTS.md a/AGENTS.md"},
		{"letter case counts", ownRule, layout{"agents.md": "a"}, "", "-agents.md:misnamed"},
		{"the limit can be set", codexLoader, layout{".codex/config.toml": "project_doc_max_bytes = 65_536", "AGENTS.md": kib(40)}, "", "AGENTS.md"},
		{"a limit of 0 loads nothing", codexLoader, layout{"~/.codex/config.toml": "project_doc_max_bytes = 0", "AGENTS.md": "a"}, "", "AGENTS.md✂1"},
		{"the user can mark another top", codexLoader, layout{"~/.codex/config.toml": `project_root_markers = [".hg"]`, "../.hg/a": "", "../AGENTS.md": "a"}, "", "../AGENTS.md"},
		{"a project cannot", codexLoader, layout{".codex/config.toml": `project_root_markers = []`, "AGENTS.md": "a", "a/b": ""}, "a", "AGENTS.md"},
		{"no imports, and symlinks load each time", codexLoader, layout{"AGENTS.md": "@b.md", "b.md": "a", "a/AGENTS.md": "-> ../AGENTS.md"}, "a", "AGENTS.md a/AGENTS.md"},
		{"skills", skillsSpec, layout{".agents/skills/a/SKILL.md": "a"}, "", ".agents/skills/a/SKILL.md?"},
	})
}

func TestGeminiRules(t *testing.T) {
	testRules(t, "gemini", []ruleCase{
		{"the user's file, down from the top, then on demand", geminiLoader, layout{"~/.gemini/GEMINI.md": "a", "../GEMINI.md": "a", "GEMINI.md": "a", "AGENTS.md": "a", "a/GEMINI.md": "a", "a/b/GEMINI.md": "a"}, "a",
			"~/.gemini/GEMINI.md GEMINI.md a/GEMINI.md a/b/GEMINI.md?"},
		{"boundary markers end the walk", geminiLoader, layout{"~/.gemini/settings.json": `{"context": {"memoryBoundaryMarkers": ["go.mod"]}}`, "GEMINI.md": "a", "a/go.mod": "", "a/GEMINI.md": "a"}, "a", "a/GEMINI.md"},
		{"further names add to GEMINI.md", geminiNames, layout{".gemini/settings.json": "// names\n{\"context\": {\"fileName\": [\"AGENTS.md\"]}}", "GEMINI.md": "a", "AGENTS.md": "a"}, "", "AGENTS.md GEMINI.md"},
		{"private notes", geminiStorage, layout{"~/.gemini/projects.json": `{"projects": {"$ROOT": "repo"}}`, "~/.gemini/tmp/repo/memory/MEMORY.md": "a"}, "", "~/.gemini/tmp/repo/memory/MEMORY.md"},
		{"a path runs to the next space", geminiImport, layout{"GEMINI.md": "@a.md. (@a.md) @1.md @alice", "a.md": "a", "1.md": "a"}, "", "GEMINI.md -a.md.:missing -alice:missing"},
		{"only backticks make code", geminiImport, layout{"GEMINI.md": "`x @a.md `\n```\n@a.md\n```\n~~~\n@b.md\n~~~\n", "a.md": "a", "b.md": "a"}, "", "GEMINI.md(b.md)"},
		{"imports go five hops", geminiImport, importChain("GEMINI.md"), "", "GEMINI.md(n1.md(n2.md(n3.md(n4.md(n5.md))))) -n6.md:import-depth"},
		{"a file loads as often as it is named", geminiImport, layout{"GEMINI.md": "@a.md @a.md", "a.md": "a"}, "", "GEMINI.md(a.md a.md)"},
		{"a cycle repeats the first file once", geminiImport, layout{"GEMINI.md": "@a.md", "a.md": "@GEMINI.md"}, "", "GEMINI.md(a.md(GEMINI.md)) -GEMINI.md:import-cycle -a.md:import-cycle"},
		{"nothing from outside the project", geminiImport, layout{"GEMINI.md": "@../a.md @link.md", "link.md": "-> ../a.md", "../a.md": "a"}, "", "GEMINI.md -../a.md:refused -link.md:refused"},
		{"a symlink imports from its own folder", geminiLoader, layout{"GEMINI.md": "-> docs/ai.md", "docs/ai.md": "@a.md", "a.md": "a"}, "", "GEMINI.md(a.md)"},
		{"skills", geminiSkills, layout{"~/.agents/skills/a/SKILL.md": "a", ".gemini/skills/b/SKILL.md": "a"}, "", "~/.agents/skills/a/SKILL.md? .gemini/skills/b/SKILL.md?"},
	})
}

// The source is geminiImport.
func TestGeminiReplacesAFailedImport(t *testing.T) {
	w := newWorld(t, layout{"GEMINI.md": "Ask @alice about @a.md and @../b.md", "a.md": "A"})
	c := New(w.tree, nil, w.Machine).Start(Find("gemini"), ".")
	want := "Ask <!-- Import failed: alice - ENOENT: no such file or directory, access '" + filepath.Join(w.Root, "alice") + "' --> about " +
		"<!-- Imported from: a.md -->\nA\n<!-- End of import from: a.md --> and <!-- Import failed: ../b.md - Path traversal attempt -->"
	if got, _ := c.Assemble(c.Files[0]); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAiderRules(t *testing.T) {
	testRules(t, "aider", []ruleCase{
		{"nothing unless listed", aiderLoader, layout{"CONVENTIONS.md": "a", "AGENTS.md": "a"}, "", ""},
		{"the nearest list replaces the others", aiderLoader, layout{"~/.aider.conf.yml": "read: ~/a.md", "~/a.md": "a", ".aider.conf.yml": "read:\n- b.md", "b.md": "@c.md", "c.md": "a"}, "", "b.md"},
		{"the user's list holds where the project has none", aiderLoader, layout{"~/.aider.conf.yml": "read: ~/a.md", "~/a.md": "a", ".aider.conf.yml": "model: x"}, "", "~/a.md"},
		{"paths start at the start folder", aiderLoader, layout{".aider.conf.yml": "read: b.md", "b.md": "a", "a/c": ""}, "a", "-a/b.md:missing"},
		{"a folder gives all its files", aiderLoader, layout{".aider.conf.yml": "read: [docs]", "docs/a.md": "a", "docs/b/c.txt": "a"}, "", "docs/a.md docs/b/c.txt"},
	})
}

func TestClineRules(t *testing.T) {
	testRules(t, "cline", []ruleCase{
		{"rules load in the order of their names", clinePrompt, layout{"AGENTS.md": "a", ".clinerules/z.txt": "a", ".cline/rules/b.markdown": "a", "~/Documents/Cline/Rules/a.md": "a", "~/.agents/AGENTS.md": "a"}, "",
			"~/Documents/Cline/Rules/a.md .cline/rules/b.markdown ~/.agents/AGENTS.md AGENTS.md .clinerules/z.txt"},
		{"only the start folder", recorded, layout{"AGENTS.md": "a", ".clinerules/a.md": "a", "a/AGENTS.md": "a"}, "a", "a/AGENTS.md"},
		{".clinerules may be one file", clineLoader, layout{".clinerules": "a"}, "", ".clinerules"},
		{"no subfolders, nested files or other agents' rules", clinePaths, layout{".clinerules/workflows/a.md": "a", "a/AGENTS.md": "a", ".cursorrules": "a", ".windsurfrules": "a"}, "", ""},
		{"one rule of each name", clineLoader, layout{".clinerules/a.md": "a", ".cline/rules/b.md": matter("name: A")}, "", ".cline/rules/b.md -.clinerules/a.md:shadowed"},
		{"paths is not applied", clinePrompt, layout{".clinerules/a.md": matter("paths: [src/**]")}, "", ".clinerules/a.md"},
		{"a rule can be off, or broken", clineLoader, layout{".clinerules/a.md": matter("disabled: true"), ".clinerules/b.md": matter("enabled: false"), ".clinerules/c.md": matter("a: b\nstray")}, "",
			"-.clinerules/a.md:excluded -.clinerules/b.md:excluded -.clinerules/c.md:malformed"},
		{"skills", clinePaths, layout{".cline/skills/a/SKILL.md": "a"}, "", ".cline/skills/a/SKILL.md?"},
	})
}

func TestCopilotRules(t *testing.T) {
	const folder = ".github/instructions/"
	testRules(t, "copilot", []ruleCase{
		{"its own file and other agents' together", recorded, layout{copilotFile: "a", "AGENTS.md": "b", "CLAUDE.md": "c", ".claude/CLAUDE.md": "d", "a/GEMINI.md": "e", "a/b/AGENTS.md": "f"}, "a",
			copilotFile + " AGENTS.md CLAUDE.md a/GEMINI.md a/b/AGENTS.md?"},
		{"the top, the start, then the folders between", recorded, layout{"AGENTS.md": "a", "a/AGENTS.md": "b", "a/b/AGENTS.md": "c", "a/b/c/AGENTS.md": "d", "a/.claude/rules/r.md": "e"}, "a/b/c",
			"AGENTS.md a/b/c/AGENTS.md a/b/AGENTS.md a/AGENTS.md"},
		{"identical files load once", recorded, layout{"AGENTS.md": "a", "CLAUDE.md": "a", "GEMINI.md": "-> AGENTS.md"}, "", "AGENTS.md -CLAUDE.md:repeated"},
		{"an import loads once in each file", recorded, layout{"AGENTS.md": "@a.md @a.md", "CLAUDE.md": "@AGENTS.md", "a.md": "a"}, "", "AGENTS.md(a.md) CLAUDE.md(AGENTS.md(a.md))"},
		{"only code hides an import", recorded, layout{"AGENTS.md": "<!-- @a.md -->\n(@b.md)\n`@c.md`\n~~~\n@c.md\n~~~\n", "a.md": "a", "b.md": "a", "c.md": "a"}, "", "AGENTS.md(a.md b.md)"},
		{"Claude's rules", recorded, layout{".claude/rules/a.md": matter("paths: [src/**]"), ".claude/rules/b.md": "a"}, "", ".claude/rules/b.md .claude/rules/a.md?"},
		{"the user's file", copilotCLI, layout{"~/.copilot/copilot-instructions.md": "a"}, "", "~/.copilot/copilot-instructions.md"},
		{"applyTo scopes a file", copilotScopes, layout{folder + "a.instructions.md": matter(`applyTo: "*.py,*.go"`), folder + "x/b.instructions.md": matter(`applyTo: "**"`), folder + "c.md": "a"}, "",
			folder + "x/b.instructions.md " + folder + "a.instructions.md?"},
		{"imports stay in the repository", copilotCLI, layout{copilotFile: "@../a.md @../../a.md", "a.md": "@b.md", "b.md": "a"}, "", copilotFile + "(a.md(b.md)) -../a.md:refused"},
		skillCase(copilotSkills, "~/.copilot", "~/.agents", ".github", ".agents", ".claude"),
		{"GEMINI.md and scoped files import nothing", copilotCLI, layout{"GEMINI.md": "@a.md", "a.md": "a", folder + "a.instructions.md": "@../../a.md"}, "", "GEMINI.md " + folder + "a.instructions.md"},
	})
}

func TestOpencodeRules(t *testing.T) {
	testRules(t, "opencode", []ruleCase{
		{"from the start folder up, then on demand", opencodeLoader, layout{"../AGENTS.md": "a", "AGENTS.md": "@x.md", "x.md": "a", "a/AGENTS.md": "a", "a/b/CLAUDE.md": "a"}, "a",
			"a/AGENTS.md AGENTS.md a/b/CLAUDE.md?"},
		{"any AGENTS.md on the way hides CLAUDE.md", opencodeLoader, layout{"AGENTS.md": "a", "a/CLAUDE.md": "a"}, "a", "AGENTS.md -a/CLAUDE.md:shadowed"},
		{"CONTEXT.md is the last choice", opencodeLoader, layout{"CONTEXT.md": "a"}, "", "CONTEXT.md"},
		{"the user's file, or else Claude's", opencodeLoader, layout{"~/.config/opencode/AGENTS.md": "a", "~/.claude/CLAUDE.md": "a"}, "", "~/.config/opencode/AGENTS.md -~/.claude/CLAUDE.md:shadowed"},
		{"instructions are looked for on the way up", opencodeLoader, layout{opencodeJSONC: `{"instructions": ["N.md", "gone.md", "https://example.com/a.md",]}`, "N.md": "a", "a/N.md": "a"}, "a", "a/N.md N.md"},
		{"instructions may be globs", opencodeLoader, layout{".opencode/" + opencodeJSON: `{"instructions": ["*/a.md", "d/**/*.txt"]}`, "b/a.md": "a", "b/c/a.md": "a", "d/e/f.txt": "a"}, "", "b/a.md d/e/f.txt"},
		{"the user's instructions come first", opencodeLoader, layout{"~/.config/opencode/" + opencodeJSON: `{"instructions": ["~/a.md"]}`, "~/a.md": "a", opencodeJSON: `{"instructions": ["b.md"]}`, "b.md": "a"}, "", "~/a.md b.md"},
		skillCase(opencodeLoader, "~/.config/opencode", "~/.claude", "~/.agents", ".opencode", ".claude", ".agents"),
	})
}

func TestCursorRules(t *testing.T) {
	const folder = ".cursor/rules/"
	testRules(t, "cursor", []ruleCase{
		{"only alwaysApply loads at the start", cursorReports, layout{folder + "a.mdc": matter("globs: *.ts\nalwaysApply: false"), folder + "b.mdc": matter("description: x"),
			folder + "c.mdc": "a", folder + "x/d.mdc": matter("alwaysApply: true"), folder + "e.md": matter("alwaysApply: true")}, "",
			folder + "x/d.mdc " + folder + "a.mdc? " + folder + "b.mdc? " + folder + "c.mdc?"},
		{"bad front matter turns a rule off", cursorReports, layout{folder + "a.mdc": "---\nalwaysApply: true\nbody"}, "", "-" + folder + "a.mdc:malformed"},
		{"so does a list that is never closed", ownRule, layout{folder + "a.mdc": matter("globs: [a"), folder + "b.mdc": matter("globs: [\n  a,\n]")}, "", folder + "b.mdc? -" + folder + "a.mdc:malformed"},
		{"a rule pulls in a file", cursorReports, layout{folder + "a.mdc": matter("alwaysApply: true") + "@b.md", "b.md": "@c.md", "c.md": "a"}, "", folder + "a.mdc(b.md)"},
		skillCase(cursorSkills, "~/.agents", "~/.cursor", "~/.claude", "~/.codex", ".agents", ".cursor", ".claude", ".codex"),
		{"AGENTS.md and .cursorrules", cursorReports, layout{".cursorrules": "a", "AGENTS.md": "a", "a/AGENTS.md": "a"}, "", ".cursorrules AGENTS.md a/AGENTS.md?"},
	})
}

func TestWindsurfRules(t *testing.T) {
	const global, always = "~/.codeium/windsurf/memories/global_rules.md", "---\ntrigger: always_on\n---\n"
	line := strings.Repeat("字", 999) + "\n"
	testRules(t, "windsurf", []ruleCase{
		{"only always_on loads at the start", windsurfDocs, layout{".devin/rules/a.md": always, ".windsurf/rules/b.md": matter("trigger: glob\nglobs: *.go"),
			".windsurf/rules/c.md": matter("trigger: model_decision"), ".windsurf/rules/d.md": matter("trigger: manual")}, "",
			".devin/rules/a.md .windsurf/rules/b.md? .windsurf/rules/c.md? .windsurf/rules/d.md?"},
		{"AGENTS.md and .windsurfrules", windsurfDocs, layout{".windsurfrules": "a", "AGENTS.md": "a", "a/AGENTS.md": "a"}, "", ".windsurfrules AGENTS.md a/AGENTS.md?"},
		skillCase(windsurfSkills, "~/.codeium/windsurf", "~/.agents", ".windsurf", ".agents"),
		{"limits count characters", windsurfDocs, layout{global: strings.Repeat(line, 7), ".windsurf/rules/a.md": always + strings.Repeat(line, 13)}, "", global + "✂7 .windsurf/rules/a.md✂16"},
	})
}
