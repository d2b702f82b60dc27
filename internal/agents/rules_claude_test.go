package agents

import (
	"strings"
	"testing"
)

func approvalOf(project string) string {
	return `{"projects": {"` + project + `": {"hasClaudeMdExternalIncludesApproved": true}}}`
}

func TestClaudeRules(t *testing.T) {
	const notes = "~/.claude/projects/-src-my-app/memory/MEMORY.md"
	mode := func(name string) string {
		return `{"pluginConfigs": {"agents-md@builtin": {"options": {"instructionFiles": "` + name + `"}}}}`
	}
	testRules(t, "claude", []ruleCase{
		{"managed, user, project, then local", claudeDocs, layout{"../../etc/CLAUDE.md": "a", "~/.claude/CLAUDE.md": "a", "~/.claude/rules/r.md": "a",
			"CLAUDE.local.md": "a", "CLAUDE.md": "a", ".claude/CLAUDE.md": "a", ".claude/rules/r.md": "a"}, "",
			"../../etc/CLAUDE.md ~/.claude/CLAUDE.md ~/.claude/rules/r.md CLAUDE.md .claude/CLAUDE.md .claude/rules/r.md CLAUDE.local.md"},
		{"ancestors load from the top, past the repository", claudeDocs, layout{"../CLAUDE.md": "a", "CLAUDE.md": "a", "a/CLAUDE.md": "a", "b/CLAUDE.md": "a"}, "a",
			"../CLAUDE.md CLAUDE.md a/CLAUDE.md"},
		{"subfolders load on demand", claudeDocs, layout{"a/b/CLAUDE.md": "@x.md", "a/b/x.md": "a", "c/.claude/CLAUDE.md": "a"}, "",
			"a/b/CLAUDE.md?(a/b/x.md?) c/.claude/CLAUDE.md?"},
		{"a file over 4 MiB is skipped", claudeDocs, layout{"CLAUDE.md": strings.Repeat("a", MaxFileSize+1)}, "", "-CLAUDE.md:too-large"},
		{"200 lines is only advice", claudeDocs, layout{"CLAUDE.md": "@MEMORY.md", "MEMORY.md": strings.Repeat("a\n", 300)}, "", "CLAUDE.md(MEMORY.md)"},
		{"claudeMdExcludes spares the managed file", claudeDocs, layout{"../../etc/CLAUDE.md": "a", "../CLAUDE.md": "a", "CLAUDE.md": "a",
			".claude/settings.local.json": `{"claudeMdExcludes": ["**/work/CLAUDE.md", "**/etc/*"]}`}, "", "../../etc/CLAUDE.md CLAUDE.md -../CLAUDE.md:excluded"},
		{"rules with paths load on demand", claudeDocs, layout{".claude/rules/a.md": matter("paths:\n  - src/**"), ".claude/rules/deep/b.md": matter("globs: x"), ".claude/rules/c.txt": "a"}, "",
			".claude/rules/deep/b.md .claude/rules/a.md?"},
		{"symlinked rules are followed", claudeDocs, layout{".claude/rules/shared": "-> ../../docs", "docs/a.md": "a"}, "", ".claude/rules/shared/a.md"},
		{"imports start at the importing file", claudeDocs, layout{".claude/CLAUDE.md": "See @../README and @b.md", "README": "a", "b.md": "a"}, "",
			".claude/CLAUDE.md(README) -.claude/b.md:missing"},
		{"absolute and home imports", claudeDocs, layout{"~/.claude/CLAUDE.md": "@~/mine.md @$ROOT/a.md", "~/mine.md": "a", "a.md": "a"}, "", "~/.claude/CLAUDE.md(~/mine.md a.md)"},
		{"code imports nothing", claudeDocs, layout{"CLAUDE.md": "`x @a.md`\n```\n@a.md\n```\nask @alice of @scope/pkg", "a.md": "a"}, "", "CLAUDE.md"},
		{"imports go four hops", claudeDocs, importChain("CLAUDE.md"), "", "CLAUDE.md(n1.md(n2.md(n3.md(n4.md)))) -n5.md:import-depth"},
		{"auto memory stops at 200 lines", claudeDocs, layout{notes: strings.Repeat("a\n", 201)}, "", notes + "✂201"},
		{"auto memory stops at 25 KB", claudeDocs, layout{notes: strings.Repeat(strings.Repeat("a", 999)+"\n", 30)}, "", notes + "✂26"},
		{"auto memory's comments and front matter are free", "code.claude.com/docs/en/errors", layout{notes: matter("a: b") + "<!--\nc\n-->\n" + strings.Repeat("a\n", 199)}, "", notes},
		{"auto memory can be off", claudeDocs, layout{notes: "a", ".claude/settings.json": `{"autoMemoryEnabled": false}`}, "", ""},
		{"auto memory can be moved", claudeDocs, layout{"~/n/MEMORY.md": "a", "~/.claude/settings.json": `{"autoMemoryDirectory": "~/n"}`}, "", "~/n/MEMORY.md"},
		{"AGENTS.md loads where no CLAUDE.md does", claudeMod, layout{"~/.claude/CLAUDE.md": "a", ".claude/rules/r.md": "a", "AGENTS.md": "@a.md", "a.md": "a", ".claude/AGENTS.md": "b", "b/AGENTS.md": "a"}, "",
			"~/.claude/CLAUDE.md .claude/rules/r.md AGENTS.md(a.md) .claude/AGENTS.md b/AGENTS.md?"},
		{"any CLAUDE.md on the way turns AGENTS.md off", claudeMod, layout{"../CLAUDE.local.md": "a", "AGENTS.md": "a", "b/AGENTS.md": "a"}, "",
			"../CLAUDE.local.md -AGENTS.md:shadowed -b/AGENTS.md:shadowed"},
		{"a nested CLAUDE.md claims its own folder", claudeMod, layout{"AGENTS.md": "a", "b/AGENTS.md": "a", "b/CLAUDE.md": "a"}, "", "AGENTS.md b/CLAUDE.md? -b/AGENTS.md:shadowed"},
		{"an imported or linked AGENTS.md loads once", claudeMod, layout{"CLAUDE.md": "@AGENTS.md @AGENTS.md", "AGENTS.md": "a", "b/CLAUDE.md": "-> AGENTS.md", "b/AGENTS.md": "a"}, "",
			"CLAUDE.md(AGENTS.md) b/CLAUDE.md?"},
		{"an AGENTS.md that repeats a rule is left out", recorded, layout{".claude/rules/r.md": "a", "AGENTS.md": "a"}, "", ".claude/rules/r.md -AGENTS.md:repeated"},
		{"imports from outside the start folder need approval", recorded, layout{"CLAUDE.md": "@a.md @b/c.md", "a.md": "a", "b/c.md": "@../d.md", "d.md": "a"}, "b",
			"CLAUDE.md(b/c.md) -a.md:unapproved -d.md:unapproved"},
		{"so does a rule that links there", recorded, layout{".claude/rules/r.md": "-> ../../a.md", "a.md": "a", "b/c": ""}, "b", "-.claude/rules/r.md:unapproved"},
		{"approval is for one project", recorded, layout{"~/.claude.json": approvalOf("/src/other"), "AGENTS.md": "@a.md", "a.md": "a", "b/c": ""}, "b", "AGENTS.md -a.md:unapproved"},
		{"approved imports load", recorded, layout{"~/.claude.json": approvalOf("/src/my.app"), "AGENTS.md": "@a.md", "a.md": "a", "b/c": ""}, "b", "AGENTS.md(a.md)"},
		{"the user's imports need no approval", recorded, layout{"~/.claude/CLAUDE.md": "@~/a.md", "~/a.md": "@b.md", "~/b.md": "a", "b/c": ""}, "b", "~/.claude/CLAUDE.md(~/a.md(~/b.md))"},
		{"a full stop may follow an import, and a quote may not", recorded, layout{"CLAUDE.md": `See @a.md. "See @b.md"`, "a.md": "a", "b.md": "a"}, "", "CLAUDE.md(a.md) -b.md:missing"},
		{"the user can ask for both", claudeMod, layout{"~/.claude/settings.json": mode("claude-md-and-agents-md"), "CLAUDE.md": "a", "AGENTS.md": "b"}, "", "CLAUDE.md AGENTS.md"},
		{"the user can refuse AGENTS.md", claudeMod, layout{"~/.claude/settings.json": mode("claude-md"), "AGENTS.md": "a"}, "", ""},
		{"managed files only", claudeMod, layout{"../../etc/managed-settings.json": mode("managed-only"), "../../etc/CLAUDE.md": "a", "CLAUDE.md": "a", "b/CLAUDE.md": "a"}, "",
			"../../etc/CLAUDE.md b/CLAUDE.md?"},
		{"a project cannot choose", claudeMod, layout{".claude/settings.json": mode("claude-md"), "AGENTS.md": "a"}, "", "AGENTS.md"},
		{"a broken link is reported whatever its name", ownRule, layout{"CLAUDE.md": "@a @b @c", "a": "-> a", "b": "-> gone", "c/d": "a"}, "", "CLAUDE.md -a:unreadable -b:unreadable"},
		{"skills load on demand", claudeSkills, layout{"~/.claude/skills/a/SKILL.md": "a", ".claude/skills/b/SKILL.md": "a", ".claude/skills/b/more.md": "a"}, "",
			"~/.claude/skills/a/SKILL.md? .claude/skills/b/SKILL.md?"},
	})
}

// The source is claudeDocs.
func TestClaudeDropsBlockComments(t *testing.T) {
	for content, want := range map[string]string{
		"a\n<!-- b -->\nc\n":           "a\nc\n",
		"\ufeff<!--\r\nb\r\n-->\r\nc":  "\ufeffc",
		"<!-- a --> b\n":               " b\n",
		"a <!-- inline -->\n":          "a <!-- inline -->\n",
		"```\n<!-- in code -->\n```\n": "```\n<!-- in code -->\n```\n",
		"<!-- never closed\nb\n":       "<!-- never closed\nb\n",
	} {
		model := New(newWorld(t, layout{"AGENTS.md": content}).tree, nil, Machine{})
		if got := model.Start(Find("claude"), ".").Files[0]; got.Text != want || got.Bytes != len(want) {
			t.Errorf("%q: Claude gets %q, want %q", content, got.Text, want)
		}
		if got := model.Start(Find("codex"), ".").Files[0].Text; got != content {
			t.Errorf("%q: Codex gets %q", content, got)
		}
	}
}

func TestBadInputIsReported(t *testing.T) {
	testRules(t, "claude", []ruleCase{
		{"an import cycle", ownRule, layout{"CLAUDE.md": "@a.md", "a.md": "@CLAUDE.md"}, "", "CLAUDE.md(a.md) -CLAUDE.md:import-cycle"},
		{"a symlink loop", ownRule, layout{"CLAUDE.md": "-> a.md", "a.md": "-> CLAUDE.md"}, "", "-CLAUDE.md:unreadable"},
		{"a broken symlink hides nothing", ownRule, layout{"CLAUDE.md": "-> gone.md", "AGENTS.md": "a"}, "", "AGENTS.md -CLAUDE.md:unreadable"},
		{"a folder that holds itself", ownRule, layout{".claude/rules/again": "-> .", ".claude/rules/a.md": "a"}, "", ".claude/rules/a.md"},
		{"broken settings", ownRule, layout{".claude/settings.json": `{"claudeMdExcludes"`, "CLAUDE.md": "a"}, "", "CLAUDE.md -.claude/settings.json:unreadable"},
		{"a file where a folder should be", ownRule, layout{".claude": "a", "CLAUDE.md/a": "a"}, "", ""},
	})
}

func TestRepositoryOpensNothingOutside(t *testing.T) {
	for agent, c := range map[string]ruleCase{
		"claude": {"imports and links", ownRule, layout{"CLAUDE.md": "@~/s.md @../s.md @link.md @.git/config", "link.md": "-> ../s.md", ".claude/rules/out": "-> ../../../rules",
			"~/s.md": "secret", "../s.md": "secret", "../rules/r.md": "secret", ".git/config": "secret"}, "", "CLAUDE.md(~/s.md! ../s.md! link.md!) .claude/rules/out!"},
		"codex":    {"fallback names", ownRule, layout{".codex/config.toml": `project_doc_fallback_filenames = ["../s.md"]`, "../s.md": "secret"}, "", "../s.md!"},
		"gemini":   {"file names", ownRule, layout{".gemini/settings.json": `{"context": {"fileName": "creds.json"}}`, "~/.gemini/creds.json": "secret"}, "", "~/.gemini/creds.json!"},
		"opencode": {"instructions", ownRule, layout{opencodeJSON: `{"instructions": ["~/s.md", "../d/*"]}`, "~/s.md": "secret", "../d/s.md": "secret"}, "", "~/s.md! ../d/*!"},
		"aider":    {"the read list", ownRule, layout{".aider.conf.yml": "read: [~/s.md, ../d]", "~/s.md": "secret", "../d/s.md": "secret"}, "", "~/s.md! ../d!"},
	} {
		testRules(t, agent, []ruleCase{c})
	}
	testRules(t, "claude", []ruleCase{{"a user's link into the repository", ownRule,
		layout{"~/.claude/CLAUDE.md": "-> ../../work/repo/dot.md", "dot.md": "@~/s.md", "~/s.md": "secret"}, "", "~/.claude/CLAUDE.md(~/s.md!)"}})
}

func TestImportsThatMultiplyEnd(t *testing.T) {
	w := newWorld(t, layout{"GEMINI.md": strings.Repeat("@a.md\n", 200), "a.md": strings.Repeat("@b.md\n", 200), "b.md": "b"})
	c := New(w.tree, nil, Machine{}).Start(Find("gemini"), ".")
	if _, count := c.Total(AtStart); count != maxImports+1 || len(c.Skips) != 1 || c.Skips[0].Fault != TooLarge {
		t.Errorf("%d files, skips %+v", count, c.Skips)
	}
}
