package policy

import (
	"path"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/codename"
	"ctxjournal/internal/git"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

var names = []report.Rule{report.NameGone}

// nameExceptions are for a name that the code has lost, and that the text may be right to keep.
var nameExceptions = []Exception{
	{
		ID:     "name-not-own",
		Why:    "The project never defined the name itself: its code only used or mentioned it, or vendored or example code defined it.",
		Effect: Silence,
		Rules:  names,
		Applies: func(c *Candidate) bool {
			isReplacedUse := c.Loss.Role == codename.Used && c.Loss.NewName != ""
			return c.Loss.Role < codename.Keyed && !isReplacedUse || isSideCode(c.Loss.Path)
		},
	},
	{
		ID:      "name-only-used",
		Why:     "The code now uses another name in its place, but no definition shows that it is the same thing renamed.",
		Effect:  WithholdFix,
		Rules:   names,
		Applies: func(c *Candidate) bool { return c.Loss.Role == codename.Used },
	},
	{
		ID:      "name-of-tool",
		Why:     "A variable such as `GITHUB_TOKEN`, or a key that only a hook or an agent's script read, belongs to another program.",
		Effect:  Silence,
		Rules:   names,
		Applies: (*Candidate).isNameOfTool,
	},
	{
		ID:      "name-to-library",
		Why:     "The code seems to have moved to a library: its file now imports the name or shrank to a stub, or its package left or became a dependency.",
		Effect:  Silence,
		Rules:   names,
		Applies: func(c *Candidate) bool { return c.Loss.ToLibrary },
	},
	{
		ID:      "name-out-of-git",
		Why:     "The name may still be in a submodule, or in a file that git now ignores, such as generated code.",
		Effect:  Silence,
		Rules:   names,
		Applies: (*Candidate).fileLeftGit,
	},
	{
		ID:     "name-built",
		Why:    "The code may build the name at run time: it has the first part, as in `\"APP_\" + key`, or has `retry_limit` for the key `retryLimit`.",
		Effect: Silence,
		Rules:  names,
		Applies: func(c *Candidate) bool {
			return c.Loss.NewName == "" && (c.Loss.InSnakeCase || hasPrefixOf(c.Name, c.Loss.After))
		},
	},
	{
		ID:      "name-other-project",
		Why:     "A template, a shipped file or a copy of another project's instructions names that project's code.",
		Effect:  Silence,
		Rules:   names,
		Applies: func(c *Candidate) bool { return c.Doc.Template != "" || c.Doc.Copied || isShipped(c.Doc) },
	},
	{
		ID:     "name-in-skill",
		Why:    "Skills and prompts are shared between projects, so a setting or a key in one may be another project's. Only a name that the code declared is reported there.",
		Effect: Silence,
		Rules:  names,
		Applies: func(c *Candidate) bool {
			return c.Doc.Kind.IsForOneTask() && c.Loss.Role < codename.Declared && c.Loss.NewName == ""
		},
	},
	{
		ID:     "name-in-record",
		Why:    "A changelog section, a dated entry outside MEMORY.md, and a skill that recounts past work give names as they were then.",
		Effect: Silence,
		Rules:  names,
		Applies: func(c *Candidate) bool {
			return c.Passage.Changelog || c.Doc.Recounts || c.Passage.Dated && c.Doc.Kind != agents.Memory
		},
	},
	{
		ID:      "name-said-gone",
		Why:     "The sentence says that the name is gone, deprecated or not to be used, as in \"Never call `oldApi()`\".",
		Effect:  Silence,
		Rules:   names,
		Applies: func(c *Candidate) bool { return c.words().callFormer() || c.words().adviseAgainst() },
	},
	{
		ID:     "name-change-told",
		Why:    "The sentence is in the past tense, or describes a change and was edited after the removal, so it stays true.",
		Effect: Silence,
		Rules:  names,
		Applies: func(c *Candidate) bool {
			return c.words().areInPastTense() || c.Change != evidence.Unchanged && c.words().tellOfChange()
		},
	},
	{
		ID:     "name-example",
		Why:    "A removed name after words such as \"for example\", or under a heading such as \"Naming\", still shows what was meant.",
		Effect: Silence,
		Rules:  names,
		Applies: func(c *Candidate) bool {
			return c.Loss.NewName == "" && (c.words().onlyShow() || c.words().areUnderExamples())
		},
	},
	{
		ID:      "name-in-dated-entry",
		Why:     "A dated entry in MEMORY.md may have been true on its day.",
		Effect:  Lower,
		Rules:   names,
		Applies: func(c *Candidate) bool { return c.Passage.Dated },
	},
}

// isSideCode reports whether a file is another project's, or only shows how to use this one.
func isSideCode(file string) bool {
	return resolve.IsVendored(file) || text.ContainsAny("/"+file, "/vendor-", "/examples/", "/samples/")
}

// isNameOfTool reports whether a name that the code read, and did not declare, is one that an agent or a common tool gives meaning to.
func (c *Candidate) isNameOfTool() bool {
	isWellKnown := text.HasPrefix(c.Name, "mcp__", "CLAUDE_", "ANTHROPIC_", "OPENAI_", "CODEX_", "GEMINI_", "GITHUB_", "GH_", "GIT_", "AWS_", "DOCKER_",
		"NODE_", "NPM_", "CARGO_", "RUST_", "UV_", "XDG_", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "NO_COLOR")
	isInHook := text.ContainsAny("/"+path.Dir(c.Loss.Path)+"/", "/.claude/", "/.github/", "/.cursor/", "/hooks/")
	return c.Loss.Role == codename.Keyed && c.Loss.NewName == "" && (isWellKnown || isInHook)
}

// fileLeftGit reports whether the file that had a name is now ignored, or lies in a submodule.
func (c *Candidate) fileLeftGit() bool {
	now := c.Doc.Now
	for dir := snapshot.Parent(c.Loss.Path); dir != "."; dir = snapshot.Parent(dir) {
		if now.File(dir).Mode == git.ModeSubmodule {
			return true
		}
	}
	return !now.Has(c.Loss.Path) && now.IsIgnored(c.Loss.Path)
}

// hasPrefixOf reports whether some code has a string that is a name up to one of its underscores, and ends there or goes on with a value.
func hasPrefixOf(name, code string) bool {
	for end := 2; end < len(name); end++ {
		if name[end-1] != '_' {
			continue
		}
		for _, quote := range []string{`"`, "'", "`"} {
			if prefix := quote + name[:end]; text.ContainsAny(code, prefix+quote, prefix+"{", prefix+"$", prefix+"%", prefix+"#{") {
				return true
			}
		}
	}
	return false
}

var (
	refusalBefore = text.Pattern(`(?:\b(?:not|never|avoid|no|instead of|rather than)|n't)(?: (?:use|using|call|calling|add|pass|passing|set|setting|import|write|the|an?))*(?: ·(?: and| or)?)*$` +
		`|(?:不要|禁止|避免)(?:再)?(?:用|使用|调用)$`)
	refusalAfter = text.Pattern(othersAfter + `(?:/ |· )*(?:is|are) (?:not (?:\w+ )?(?:used|read|supported|implemented|available|currently)|unused|ignored|banned|forbidden)\b`)
)

// adviseAgainst reports whether the words say that a name is not to be used, which its removal does not make false.
func (w wording) adviseAgainst() bool {
	before, after := w.beside()
	return refusalBefore().MatchString(before) || refusalAfter().MatchString(after)
}
