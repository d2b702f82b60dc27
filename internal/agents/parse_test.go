package agents

import (
	"slices"
	"strings"
	"testing"
)

func TestClassify(t *testing.T) {
	for _, c := range []struct {
		path string
		kind Kind
		home string
	}{
		{"AGENTS.md", Instructions, "."},
		{"web/.claude/CLAUDE.md", Instructions, "web"},
		{"web/.cursor/rules/ui/forms.mdc", Rule, "web"},
		{".github/copilot-instructions.md", Instructions, "."},
		{"docs/copilot-instructions.md", NotContext, "docs"},
		{".github/instructions/go.instructions.md", Rule, "."},
		{".github/instructions/README.md", NotContext, ".github/instructions"},
		{".clinerules", Instructions, "."},
		{".clinerules/style.txt", Rule, "."},
		{".docs/not.claude/rules/a.md", NotContext, ".docs/not.claude/rules"},
		{".claude/skills/pdf/SKILL.md", Skill, ".claude/skills/pdf"},
		{"web/.claude/commands/git/ship.md", Prompt, "web"},
		{".claude/agents/CLAUDE.md", Instructions, ".claude/agents"},
		{".gemini/commands/ship.toml", Prompt, "."},
		{".github/prompts/ship.prompt.md", Prompt, "."},
		{".github/prompts/README.md", NotContext, ".github/prompts"},
		{".github/workflows/triage.md", NotContext, ".github/workflows"},
		{"web/.junie/guidelines.md", Instructions, "web"},
		{"docs/guidelines.md", NotContext, "docs"},
		{"site/llms.txt", Index, "site"},
		{"MEMORY.md", Memory, "."},
		{"docs/agents.md", NotContext, "docs"},
	} {
		if kind, home := Classify(c.path), Home(c.path); kind != c.kind || home != c.home {
			t.Errorf("%s: kind %d at %q, want %d at %q", c.path, kind, home, c.kind, c.home)
		}
	}
}

func TestEveryFileThatAnAgentLoadsIsChecked(t *testing.T) {
	for _, agent := range All() {
		for _, glob := range agent.repositoryGlobs() {
			name := "web/" + strings.NewReplacer("**", "ui", "*", "forms").Replace(glob)
			if Classify(name) == NotContext || Home(name) != "web" {
				t.Errorf("%s loads %s, which is of kind %d at %q", agent.Title, name, Classify(name), Home(name))
			}
		}
	}
}

func TestFrontMatterGlobs(t *testing.T) {
	for matter, want := range map[string][]string{
		"globs: *.ts, src/**/*.{js,jsx}":                {"*.ts", "src/**/*.{js,jsx}"},
		`applyTo: "a/**,b/*.py" # both`:                 {"a/**", "b/*.py"},
		"paths:\r\n  - 'a/**'\r\n  - app/[id]/*\r":      {"a/**", "app/[id]/*"},
		"paths:\n- a\nname: b":                          {"a"},
		`globs: ["a/*", b/*]`:                           {"a/*", "b/*"},
		"globs: [\n  \"a/*\",\n]":                       {"a/*"},
		"globs:\nalwaysApply: true":                     nil,
		"description: |\n  globs: no\nglobs: >-\n  a/*": {"a/*"},
	} {
		content := "\ufeff---\n" + matter + "\n---\nbody"
		parsed := ParseFrontMatter(content)
		var got []string
		for _, glob := range parsed.Globs {
			got = append(got, content[glob.Start:glob.End])
		}
		if !slices.Equal(got, want) || parsed.Malformed != "" || content[parsed.End:] != "body" {
			t.Errorf("%q: got %q from %+v, want %q", matter, got, parsed, want)
		}
	}
}

func TestMalformedFrontMatter(t *testing.T) {
	for content, want := range map[string]string{
		"---\nglobs: a\nbody":             "it has no closing --- line",
		"---\nglobs: \"a\n---\n":          "a quote in `globs` is never closed",
		"---\nname: a\nstray words\n---":  "a line of it is not `key: value`",
		"---\nProse between rules\n---\n": "",
		"---\rglobs: 'a\r---\r":           "a quote in `globs` is never closed",
		"# Title\n":                       "",
	} {
		if got := ParseFrontMatter(content).Malformed; got != want {
			t.Errorf("%q: got %q, want %q", content, got, want)
		}
	}
}
