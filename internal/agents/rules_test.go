package agents

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

// Where the rules come from.
const (
	claudeDocs     = "code.claude.com/docs/en/memory"
	claudeSkills   = "code.claude.com/docs/en/skills"
	claudeMod      = "anthropics/claude-code mods/agents-md/README.md"
	codexLoader    = "openai/codex codex-rs/core/src/agents_md.rs"
	codexDocs      = "developers.openai.com/codex/guides/agents-md"
	geminiLoader   = "google-gemini/gemini-cli packages/core/src/utils/memoryDiscovery.ts"
	geminiImport   = "google-gemini/gemini-cli packages/core/src/utils/memoryImportProcessor.ts"
	geminiNames    = "google-gemini/gemini-cli packages/core/src/tools/memoryTool.ts"
	geminiStorage  = "google-gemini/gemini-cli packages/core/src/config/storage.ts"
	geminiSkills   = "google-gemini/gemini-cli packages/core/src/skills/skillManager.ts"
	aiderLoader    = "Aider-AI/aider aider/main.py"
	clineLoader    = "cline/cline sdk/packages/core/src/extensions/config/user-instruction-config-loader.ts"
	clinePaths     = "cline/cline sdk/packages/shared/src/storage/paths.ts"
	clinePrompt    = "cline/cline sdk/packages/core/src/runtime/safety/rules.ts"
	copilotCLI     = "github/docs copilot-cli/customize-copilot/add-custom-instructions.md"
	copilotScopes  = "github/docs custom-instructions-path.md"
	cursorReports  = "stbenjam/skillsaw docs/rules/cursor-rules-valid.md (a third party)"
	windsurfDocs   = "docs.windsurf.com cascade/memories"
	windsurfSkills = "docs.windsurf.com cascade/skills; its .agents folders as quoted in microsoft/apm issue 1520"
	cursorSkills   = "cursor.com/docs/skills, as quoted by third parties"
	copilotSkills  = "docs.github.com copilot/how-tos/copilot-on-github/customize-copilot/customize-cloud-agent/add-skills"
	skillsSpec     = "agentskills/agentskills docs/specification.mdx"
	opencodeLoader = "opencode 1.19.5, its Instruction service"
	recorded       = "the requests that the client sent in internal/clienttest"
	ownRule        = "ctxjournal's own rule"
)

// ruleCase is one loading rule. In want, "?" marks a file that loads on demand, "(…)" holds its imports,
// "✂N" is the line where it is cut, "!" marks one that is not opened, and "-path:fault" is a skip.
type ruleCase struct {
	rule, source string
	files        layout
	dir, want    string
}

func matter(lines string) string { return "---\n" + lines + "\n---\nbody\n" }

// importChain has a first file import n1.md, which imports n2.md, and so on up to n6.md.
func importChain(first string) layout {
	chain := layout{first: "@n1.md"}
	for i := 1; i <= 6; i++ {
		chain[fmt.Sprintf("n%d.md", i)] = fmt.Sprintf("@n%d.md", i+1)
	}
	return chain
}

// skillCase has a skill under each of the parents, in load order, and one in a folder that no agent reads.
func skillCase(source string, parents ...string) ruleCase {
	c := ruleCase{rule: "skills", source: source, files: layout{"skills/a/SKILL.md": "a"}}
	for _, parent := range parents {
		c.files[parent+"/skills/a/SKILL.md"] = "a"
		c.want = strings.TrimSpace(c.want + " " + parent + "/skills/a/SKILL.md?")
	}
	return c
}

func outlineOf(w world, c *Context) string {
	var list func(files []*File) []string
	list = func(files []*File) (words []string) {
		for _, file := range files {
			word := file.Path
			if file.When == OnDemand {
				word += "?"
			}
			if file.Unopened {
				word += "!"
			}
			if file.Cut != nil {
				word += fmt.Sprintf("✂%d", file.Cut.Line)
			}
			if file.Imports != nil {
				word += "(" + strings.Join(list(file.Imports), " ") + ")"
			}
			words = append(words, word)
		}
		return words
	}
	words := list(c.Files)
	for _, skip := range c.Skips {
		words = append(words, "-"+skip.Path+":"+string(skip.Fault))
	}
	return strings.ReplaceAll(strings.Join(words, " "), New(w.tree, nil, w.Machine).relative(w.Home), "~")
}

func testRules(t *testing.T, agent string, cases []ruleCase) {
	for _, c := range cases {
		t.Run(c.rule, func(t *testing.T) {
			w := newWorld(t, c.files)
			if got := outlineOf(w, New(w.tree, w.paths(t), w.Machine).Load(Find(agent), cmp.Or(c.dir, "."))); got != c.want {
				t.Errorf("\n got %s\nwant %s\nsource: %s", got, c.want, c.source)
			}
		})
	}
}
