package agents

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/gittest"
	"ctxjournal/internal/markdown"
)

func FuzzCommentsGoAndNothingComes(f *testing.F) {
	f.Add("\ufeff---\na: b\n---\n<!-- a --> b\n\n> <!-- c -->\n<!-- d")
	f.Fuzz(func(t *testing.T, content string) {
		if kept := markdown.WithoutComments(content); !isSubsequence(kept, content) {
			t.Fatalf("%q became %q", content, kept)
		}
	})
}

func FuzzFrontMatter(f *testing.F) {
	for _, seed := range []string{"globs: *.ts, '{a,b}' # c", "paths:\r\n- \"a\"", "read: [a,\n b]", "read: 'a'", "read:\n  - a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, lines string) {
		content := "---\n" + lines + "\n---\n"
		parsed := ParseFrontMatter(content)
		for _, glob := range parsed.Globs {
			if glob.Pattern == "" || content[glob.Start:glob.End] != glob.Pattern || glob.End > parsed.End {
				t.Fatalf("%+v is not at its place in %q", glob, content)
			}
		}
		if value := parsed.Value("globs"); !isSubsequence(strings.ReplaceAll(value, " ", ""), content) {
			t.Fatalf("%q is not in %q", value, content)
		}
		after := withRead(lines, "M")
		for _, item := range parseYAML(lines).list("read") {
			if !strings.Contains(after, item.Pattern) {
				t.Fatalf("%q lost %q", after, item.Pattern)
			}
		}
	})
}

func isSubsequence(part, whole string) bool {
	for i := range len(part) {
		at := strings.IndexByte(whole, part[i])
		if at < 0 {
			return false
		}
		whole = whole[at+1:]
	}
	return true
}

// Whatever files a repository has, each agent in use gets the memory, keeps all that it loaded, and needs no second run.
func TestWireAnyRepository(t *testing.T) {
	names := []string{agentsFile, overrideFile, claudeFile, ".claude/CLAUDE.md", ".claude/AGENTS.md", ".claude/rules/a.md", geminiFile, copilotFile,
		".github/instructions/a.instructions.md", ".cursorrules", ".cursor/rules/a.mdc", ".windsurfrules", ".devin/rules/a.md", ".clinerules", ".cline/rules/a.md",
		".opencode/agents/a.md", "CONTEXT.md"}
	texts := []string{"", "a", "# T\r\n\r\n- a\r\n", "@AGENTS.md\n", "```\nnever closed\n", "<!-- never closed\n", matter("alwaysApply: true")}
	gittest.SeedProperties()
	rapid.Check(t, func(r *rapid.T) {
		before := layout(rapid.MapOfN(rapid.SampledFrom(names), rapid.SampledFrom(texts), 0, 5).Draw(r, "files"))
		cfg := config.Default()
		cfg.Memory = rapid.SampledFrom([]string{cfg.Memory, "docs/notes.md"}).Draw(r, "memory")
		before[cfg.Memory] = "# Memory\n"
		tree := newWorld(t, before).tree
		draft := files.NewDraft(tree)
		wiring, err := Wire(draft, nil, cfg, "ctxjournal", rapid.Bool().Draw(r, "pointer"))
		must(t, err)
		for _, wired := range wiring.Agents {
			if wired.How == NotGiven {
				r.Fatalf("%s lacks the memory", wired.Agent.Name)
			}
			after := New(draft, nil, Machine{}).Start(wired.Agent, ".")
			for old := range New(tree, nil, Machine{}).Start(wired.Agent, ".").All() {
				loads := slices.ContainsFunc(slices.Collect(after.All()), func(file *File) bool { return file.Path == old.Path })
				isRepeated := slices.ContainsFunc(after.Skips, func(skip Skip) bool { return skip.Path == old.Path && skip.Fault == Repeated })
				if !loads && !isRepeated {
					r.Fatalf("%s no longer loads %s", wired.Agent.Name, old.Path)
				}
			}
		}
		for _, edit := range draft.Edits() {
			if !isSubsequence(edit.Before, edit.After) || strings.Count(edit.After, guideHeading) > 1 {
				r.Fatalf("%s went from %q to %q", edit.Path, edit.Before, edit.After)
			}
		}
		if again, err := Wire(draft, nil, cfg, "ctxjournal", false); err != nil || again.Files != nil {
			r.Fatalf("a second run changed %q (%v)", again.Files, err)
		}
	})
}
