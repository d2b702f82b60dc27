package clienttest

import (
	"fmt"
	"maps"
	"strings"
)

// layout is a set of context files, and the folder that an agent starts in. Each client is run on each layout.
type layout struct {
	name, start string
	files       tree
	init        bool // run `ctxjournal init`, and commit a lesson
	hooks       bool // with the agents' hooks
}

const (
	mark        = "$MARK\n"
	copilotFile = ".github/copilot-instructions.md"
)

// each gives all the files one content.
func each(content string, names ...string) tree {
	files := tree{}
	for _, name := range names {
		files[name] = content
	}
	return files
}

func (t tree) with(more tree) tree {
	both := tree{}
	maps.Copy(both, t)
	maps.Copy(both, more)
	return both
}

func withFrontMatter(settings string) string { return "---\n" + settings + "\n---\n" + mark }

// mainFiles gives each agent's main file at the top of the repository one content.
func mainFiles(content string) tree { return each(content, "AGENTS.md", "CLAUDE.md", "GEMINI.md") }

// importChain has the main files import 1.md, which imports 2.md, and so on.
func importChain(length int) tree {
	files := each(mark+"@1.md\n", "CLAUDE.md", "GEMINI.md")
	for n := 1; n < length; n++ {
		files[fmt.Sprintf("%d.md", n)] = fmt.Sprintf("%s@%d.md\n", mark, n+1)
	}
	return files.with(each(mark, fmt.Sprintf("%d.md", length)))
}

var (
	everyName = each(mark, "AGENTS.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md", "CONTEXT.md", ".claude/CLAUDE.md", ".claude/AGENTS.md",
		copilotFile, ".clinerules", ".cursorrules", ".windsurfrules")
	nested = each(mark, "AGENTS.md", "GEMINI.md", copilotFile, ".clinerules/top.md", ".claude/rules/top.md", ".github/instructions/top.instructions.md",
		"web/AGENTS.md", "web/GEMINI.md", "web/"+copilotFile, "web/.clinerules/web.md", "web/.claude/rules/web.md", "web/.github/instructions/web.instructions.md",
		"web/ui/AGENTS.md", "api/AGENTS.md")
	everyAgent    = each(mark, "AGENTS.md", "CLAUDE.md", "GEMINI.md", copilotFile, ".clinerules/style.md").with(tree{"opencode.json": "{}\n"})
	importsFromUp = tree{"CLAUDE.md": mark + "@top.md\n\n@web/inner.md\n", "GEMINI.md": mark + "@top.md\n", "web/CLAUDE.md": mark + "@../other.md\n",
		"top.md": mark, "other.md": mark, "web/inner.md": mark}
	approval     = tree{"~/.claude.json": `{"projects": {"$TOP": {"hasClaudeMdExternalIncludesApproved": true}}}`}
	instructions = tree{"opencode.json": `{"instructions": ["NOTES.md", "docs/*.md", "gone.md", "AGENTS.md"]}`}.
			with(each(mark, "AGENTS.md", "NOTES.md", "web/NOTES.md", "docs/a.md", "docs/deep/b.md"))
)

// commonLayouts are what most repositories have, and all that `go test -short` runs.
var commonLayouts = []layout{
	{name: "after init", start: ".", init: true},
	{name: "after init, in a subfolder", start: "web", init: true},
	{name: "after init for every agent", start: ".", files: everyAgent, init: true},
	{name: "after init for every agent, in a subfolder", start: "web", files: everyAgent, init: true},
	{name: "with hooks", start: ".", init: true, hooks: true},
	{name: "with hooks, in a subfolder", start: "web", files: everyAgent, init: true, hooks: true},
	{name: "every name", start: ".", files: everyName},
	{name: "nested files, in a subfolder", start: "web", files: nested},
}

var rarerLayouts = []layout{
	{name: "every name, in a subfolder", start: "web", files: everyName},
	{name: "no CLAUDE.md", start: ".", files: each(mark, "AGENTS.md", ".claude/AGENTS.md", ".claude/rules/a.md", "AGENTS.override.md")},
	{name: "no AGENTS.md", start: "web", files: each(mark, "CLAUDE.md", "web/CLAUDE.md", "web/.claude/CLAUDE.md", "CONTEXT.md")},
	{name: "only CONTEXT.md", start: ".", files: each(mark, "CONTEXT.md")},
	{name: "a name for each folder", start: "web", files: each(mark, "AGENTS.md", "web/CLAUDE.md")},
	{name: "nested files", start: ".", files: nested},
	{name: "nested files, two folders down", start: "web/ui", files: nested},
	{name: "nested files, three folders down", start: "web/ui/forms", files: nested.with(each(mark, "web/ui/forms/AGENTS.md", "web/ui/forms/"+copilotFile))},
	{name: "above the repository", start: ".", files: each(mark, "../AGENTS.md", "../CLAUDE.md", "../GEMINI.md", "AGENTS.md")},
	{name: "the user's files", start: ".", files: each(mark, "AGENTS.md", "~/.claude/CLAUDE.md", "~/.claude/rules/a.md", "~/.codex/AGENTS.md", "~/.gemini/GEMINI.md",
		"~/.copilot/copilot-instructions.md", "~/.copilot/instructions/a.instructions.md", "~/.config/opencode/AGENTS.md", "~/.agents/AGENTS.md", "~/.cline/rules/a.md")},
	{name: "the user's CLAUDE.md", start: "web", files: tree{"~/.claude/CLAUDE.md": mark + "@~/mine.md\n", "~/mine.md": mark, "AGENTS.md": mark}},

	{name: "rules", start: ".", files: tree{
		"AGENTS.md": mark, "CLAUDE.md": mark, copilotFile: mark,
		".claude/rules/deep/plain.md": withFrontMatter(`description: "$MARK"`) + "@../../../extra.md\n", "extra.md": mark,
		".claude/rules/scoped.md":                    withFrontMatter("paths:\n  - web/**"),
		".github/instructions/plain.instructions.md": mark, ".github/instructions/scoped.instructions.md": withFrontMatter(`applyTo: "web/**"`),
		".github/instructions/wide.instructions.md": withFrontMatter(`applyTo: "**"`), ".github/instructions/told.instructions.md": withFrontMatter(`description: "$MARK"`),
		".clinerules/plain.md": mark, ".clinerules/scoped.md": withFrontMatter("paths:\n  - web/**"), ".cline/rules/off.md": withFrontMatter("disabled: true"),
	}},
	{name: "a rule for every path", start: ".", files: tree{".claude/rules/wide.md": withFrontMatter("paths:\n  - \"**\"")}},
	{name: "a rule for every file", start: ".", files: tree{".claude/rules/wide.md": withFrontMatter("paths:\n  - \"**/*\""), ".github/instructions/a.instructions.md": withFrontMatter(`applyTo: "**/*"`)}},
	{name: "identical rules", start: ".", files: each("{mark same}\n", "AGENTS.md", ".claude/rules/a.md", ".github/instructions/a.instructions.md", ".github/instructions/b.instructions.md")},
	{name: "skills in the wrong place", start: ".", files: each("---\nname: ship\ndescription: $MARK\n---\nTag first.\n",
		".claude/skills/flat.md", ".claude/skills/SKILL.md", ".claude/skills/lower/skill.md", ".claude/skills/group/deep/SKILL.md", ".claude/skill/singular/SKILL.md")},
	{name: "a chain of imports", start: ".", files: importChain(14)},
	{name: "imports that repeat", start: ".", files: tree{"CLAUDE.md": mark + "@a.md\n\n@b.md\n\n@a.md\n", "GEMINI.md": mark + "@a.md\n\n@b.md\n\n@a.md\n",
		"a.md": mark, "b.md": mark + "@a.md\n"}},
	{name: "a cycle of imports", start: ".", files: tree{"CLAUDE.md": mark + "@a.md\n", "a.md": mark + "@CLAUDE.md\n", "GEMINI.md": mark + "@b.md\n", "b.md": mark + "@GEMINI.md\n"}},
	{name: "imports among punctuation", start: ".", files: each(mark+"See @stop.md. Or @comma.md, or (@round.md) or **@bold.md** or a@mail.md or @part.md#top or @README or @alice\n\n"+
		"    @indented.md\n\n~~~\n@tilde.md\n~~~\n\n<div>\n@html.md\n</div>\n\n- @list.md\n\n@two\\ words.md\n", "CLAUDE.md", "GEMINI.md").
		with(each(mark, "stop.md", "comma.md", "round.md", "bold.md", "mail.md", "part.md", "README", "indented.md", "tilde.md", "html.md", "list.md", "two words.md"))},
	{name: "imports that end a sentence", start: ".", files: tree{"CLAUDE.md": mark + "See @a.md: @b.md; @c.md! @d.md? (see @e.md) [see @f.md] \"see @g.md\" @h.md。 @i.md... [@j.md] \"@k.md\" @docs/l\n"}.
		with(each(mark, "a.md", "b.md", "c.md", "d.md", "e.md", "f.md", "g.md", "h.md", "i.md", "j.md", "k.md", "docs/l"))},
	{name: "imports through a symlink", start: ".", files: tree{"docs/ai.md": mark + "@a.md\n", "CLAUDE.md": "-> docs/ai.md", "a.md": mark, "docs/a.md": mark}},
	{name: "imports from the agents' folders", start: ".", files: each(mark+"@a.md\n", copilotFile, ".claude/CLAUDE.md").with(each(mark, "a.md", ".github/a.md", ".claude/a.md"))},
	{name: "imports in comments and code", start: ".", files: mainFiles(mark + "\n<!-- $MARK @comment.md -->\n\n`@span.md`\n\n```\n@fence.md\n```\n\nSee @prose.md too.\n\n" + mark).
		with(each(mark, "comment.md", "span.md", "fence.md", "prose.md"))},
	{name: "imports from above the start", start: "web", files: importsFromUp},
	{name: "approved imports from above the start", start: "web", files: importsFromUp.with(approval)},
	{name: "approved imports in AGENTS.md", start: "web", files: approval.with(tree{"AGENTS.md": mark + "@top.md\n", "top.md": mark})},
	{name: "CLAUDE.md imports AGENTS.md", start: ".", files: tree{"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": mark}},
	{name: "CLAUDE.md imports AGENTS.md, in a subfolder", start: "web", files: tree{"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": mark}},
	{name: "symlinks", start: ".", files: tree{"AGENTS.md": mark, "CLAUDE.md": "-> AGENTS.md", "GEMINI.md": "-> AGENTS.md", copilotFile: "-> ../AGENTS.md"}},
	{name: "symlinks, in a subfolder", start: "web", files: tree{"AGENTS.md": mark, "CLAUDE.md": "-> AGENTS.md", ".claude/rules/a.md": "-> ../../a.md", "a.md": mark}},
	{name: "identical files", start: "web", files: each("{mark same}\n", "AGENTS.md", "CLAUDE.md", "GEMINI.md", "web/AGENTS.md", "web/CLAUDE.md", "web/GEMINI.md", copilotFile)},
	{name: "identical AGENTS.md", start: "web", files: each("{mark same}\n", "AGENTS.md", "web/AGENTS.md")},
	{name: "identical imports", start: "web", files: each("{mark same}\n@a.md\n", "AGENTS.md", "web/AGENTS.md").with(each(mark, "a.md", "web/a.md"))},
	{name: "CRLF and a BOM", start: ".", files: tree{"AGENTS.md": "\ufeff$MARK\r\n\r\n@a.md\r\n", "GEMINI.md": "\ufeff$MARK\r\n\r\n@a.md\r\n", "a.md": "$MARK\r\n"}},
	{name: "a long file", start: ".", files: tree{"AGENTS.md": strings.Repeat(mark+strings.Repeat("Some words.\n", 500), 7)}},
	{name: "listed instructions", start: ".", files: instructions},
	{name: "listed instructions, in a subfolder", start: "web", files: instructions},
}
