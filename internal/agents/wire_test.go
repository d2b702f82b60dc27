package agents

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
)

func TestWire(t *testing.T) {
	g := guide(config.Default(), &adr.Folder{}, "ctxjournal")
	o := outline(g)
	long := "# T\n" + strings.Repeat("words\n", 6000)
	for name, c := range map[string]struct {
		before, changed layout
		pointer         bool
		agents          string
	}{
		"no context file": {nil, layout{"AGENTS.md": o + "\n@MEMORY.md\n"}, false, "claude=loaded codex=pointer"},
		"pointer":         {layout{"CLAUDE.md": "a"}, layout{"CLAUDE.md": "a\n\n" + g}, true, "claude=pointer"},
		"AGENTS.md gets no CLAUDE.md to hide it": {layout{"AGENTS.md": "a\n", ".claude/settings.json": "{}"},
			layout{"AGENTS.md": "a\n\n" + g + "\n@MEMORY.md\n"}, false, "claude=loaded codex=pointer"},
		"an imported AGENTS.md": {layout{"AGENTS.md": "a\n", "CLAUDE.md": "@AGENTS.md\n"},
			layout{"AGENTS.md": "a\n\n" + g, "CLAUDE.md": "@AGENTS.md\n\n@MEMORY.md\n"}, false, "claude=loaded codex=pointer"},
		"symlinks": {layout{"docs/ai.md": "a\n", "AGENTS.md": "-> docs/ai.md", "CLAUDE.md": "-> AGENTS.md", ".github/copilot-instructions.md": "-> ../AGENTS.md"},
			layout{"docs/ai.md": "a\n\n" + g + "\n@../MEMORY.md\n"}, false, "claude=loaded codex=pointer copilot=loaded"},
		"CRLF in .claude": {layout{".claude/CLAUDE.md": "\ufeffa\r\n"},
			layout{".claude/CLAUDE.md": "\ufeffa\r\n" + strings.ReplaceAll("\n"+g+"\n@../MEMORY.md\n", "\n", "\r\n")}, false, "claude=loaded"},
		"a personal file stays as it is": {layout{"CLAUDE.local.md": "mine\n", "AGENTS.md": "a\n"},
			layout{"AGENTS.md": "a\n\n" + g + "\n@MEMORY.md\n"}, false, "claude=loaded codex=pointer"},
		"an override": {layout{"AGENTS.override.md": "b\n", "AGENTS.md": "a\n"},
			layout{"AGENTS.md": "a\n\n" + g, "AGENTS.override.md": "b\n\n" + g}, true, "claude=pointer codex=pointer"},
		"past Codex's limit": {layout{"AGENTS.md": long}, layout{"AGENTS.md": "# T\n\n" + g + "\n" + long[4:]}, true, "claude=pointer codex=pointer"},
		"existing decisions": {layout{"CLAUDE.md": "", "doc/adr/0001-a.md": "# a\n"}, layout{"CLAUDE.md": strings.Replace(g, "log.md`", "log.md` and `doc/adr/`", 1)}, true, "claude=pointer"},
		"other talk of memory is no guide": {layout{"CLAUDE.md": "Keep MEMORY.md short before a commit.\n- Memory: 2 GB\n"},
			layout{"CLAUDE.md": "Keep MEMORY.md short before a commit.\n- Memory: 2 GB\n\n" + g}, true, "claude=pointer"},
		"Gemini": {layout{"GEMINI.md": "a\n"}, layout{"GEMINI.md": "a\n\n" + g + "\n@./MEMORY.md\n"}, false, "gemini=loaded"},
		"Cursor": {layout{".cursor/rules/a.mdc": "---\nalwaysApply: true\n---\na\n"},
			layout{".cursor/rules/project-memory.mdc": "---\nalwaysApply: true\n---\n\n" + g + "\n@MEMORY.md\n"}, false, "cursor=loaded"},
		"Copilot's chat reads one file": {layout{"AGENTS.md": "a\n", ".github/copilot-instructions.md": "b\n"},
			layout{"AGENTS.md": "a\n\n" + g, ".github/copilot-instructions.md": "b\n\n" + g}, true, "claude=pointer codex=pointer copilot=pointer"},
		"Windsurf and Cline": {layout{".windsurf/rules/a.md": "---\ntrigger: always_on\n---\n", ".clinerules": "a\n"},
			layout{".windsurf/rules/project-memory.md": "---\ntrigger: always_on\n---\n\n" + g, ".clinerules": "a\n\n" + g}, false, "windsurf=pointer cline=pointer"},
		"one guide for all that read a new AGENTS.md": {layout{".windsurf/rules/a.md": "---\ntrigger: always_on\n---\n", ".clinerules/a.md": "a\n", opencodeJSONC: "{}\n"},
			layout{"AGENTS.md": o}, true, "claude=pointer codex=pointer windsurf=pointer cline=pointer opencode=pointer"},
		"Aider": {layout{".aider.conf.yml": "read: CONVENTIONS.md\n", "CONVENTIONS.md": "a\n"},
			layout{".aider.conf.yml": "read: [CONVENTIONS.md, MEMORY.md]\n", "AGENTS.md": o}, true, "claude=pointer codex=pointer aider=loaded"},
		"opencode": {layout{"AGENTS.md": "a\n", opencodeJSONC: "// ours\n{\"instructions\": [\"a.md\"]}\n"},
			layout{"AGENTS.md": "a\n\n" + g + "\n@MEMORY.md\n", opencodeJSONC: "// ours\n{\"instructions\": [\"a.md\", \"MEMORY.md\"]}\n"}, false, "claude=loaded codex=pointer opencode=loaded"},
		"CONTEXT.md alone is no context file": {layout{"CONTEXT.md": "a\n"}, layout{"AGENTS.md": o}, true, "claude=pointer codex=pointer"},
		"an open fence":                       {layout{"AGENTS.md": "# T\n```sh\nmake\n"}, layout{"AGENTS.md": "# T\n\n" + g + "\n```sh\nmake\n"}, true, "claude=pointer codex=pointer"},
		"an open comment":                     {layout{"GEMINI.md": "<!-- a\n"}, layout{"GEMINI.md": g + "\n<!-- a\n"}, true, "gemini=pointer"},
		"no twin in another letter case":      {layout{"agents.md": "a\n"}, layout{}, false, "claude=none codex=none"},
		"a link out of the work tree":         {layout{"CLAUDE.md": "-> ../shared.md", "../shared.md": "a\n"}, layout{}, false, "claude=none"},
		"UTF-16":                              {layout{"GEMINI.md": "\xff\xfea\x00"}, layout{}, false, "gemini=none"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c.before)
			draft := files.NewDraft(w.tree)
			wiring, err := Wire(draft, nil, config.Default(), "ctxjournal", c.pointer)
			must(t, err)
			changed := layout{}
			for _, edit := range draft.Edits() {
				changed[edit.Path] = edit.After
			}
			if !maps.Equal(changed, c.changed) || !slices.Equal(slices.Sorted(slices.Values(wiring.Files)), slices.Sorted(maps.Keys(changed))) {
				t.Errorf("changed %.900q, want %.900q", changed, c.changed)
			}
			var agents []string
			for _, wired := range wiring.Agents {
				agents = append(agents, wired.Agent.Name+"="+string(wired.How))
			}
			if got := strings.Join(agents, " "); got != c.agents || (wiring.Tokens > 0) != (len(changed) > 0) || (wiring.Warnings != nil) != (len(changed) == 0) {
				t.Errorf("agents %s, %+v; want %s", got, wiring, c.agents)
			}
			must(t, w.tree.Apply(draft.Edits()))
			if again, err := Wire(files.NewDraft(w.tree), nil, config.Default(), "ctxjournal", false); err != nil || again.Files != nil {
				t.Errorf("a second run changed %q (%v)", again.Files, err)
			}
		})
	}
}

func TestWireLeavesARewordedGuide(t *testing.T) {
	w := newWorld(t, layout{"CLAUDE.md": "Lessons are in MEMORY.md. Add one with a `Memory:`\nline in your commit message.\n"})
	if wiring, err := Wire(files.NewDraft(w.tree), nil, config.Default(), "ctxjournal", false); err != nil || wiring.Files != nil {
		t.Errorf("changed %q (%v)", wiring.Files, err)
	}
}

// wired runs Wire on a world, and returns its files.
func wired(t *testing.T, w world, cfg config.Config, pointer bool) layout {
	t.Helper()
	draft := files.NewDraft(w.tree)
	_, err := Wire(draft, nil, cfg, "ctxjournal", pointer)
	must(t, err)
	must(t, w.tree.Apply(draft.Edits()))
	all := layout{}
	for _, name := range w.paths(t) {
		all[name], err = w.tree.Read(name)
		must(t, err)
	}
	return all
}

func TestWiringAgainEqualsWiringOnce(t *testing.T) {
	for name, c := range map[string]struct {
		start   layout
		movedTo string
	}{
		"nothing": {layout{}, "team notes/LESSONS.md"},
		"Claude":  {layout{".claude/CLAUDE.md": "a\r\n", "AGENTS.md": "Other/MEMORY.md is not ours.\n"}, "team notes/LESSONS.md"},
		"Copilot, which imports no path with a space": {layout{copilotFile: "a\n"}, "team/LESSONS.md"},
		"Cursor": {layout{".cursor/rules/a.mdc": "a", ".clinerules": "a\n"}, "team notes/LESSONS.md"},
		"others": {layout{".aider.conf.yml": "read: 'a.md'\n", ".clinerules": "a\n", opencodeJSON: `{"instructions": ["a.md"]}`}, "team notes/LESSONS.md"},
	} {
		t.Run(name, func(t *testing.T) {
			start, moved := c.start, config.Default()
			moved.Memory, moved.Log = c.movedTo, "notes/log.md"
			for _, orders := range [][2]config.Config{{config.Default(), moved}, {moved, config.Default()}} {
				w := newWorld(t, start)
				wired(t, w, orders[0], false)
				if got, want := wired(t, w, orders[1], false), wired(t, newWorld(t, start), orders[1], false); !maps.Equal(got, want) {
					t.Errorf("after a move:\n got %q\nwant %q", got, want)
				}
			}
			w := newWorld(t, start)
			wired(t, w, config.Default(), false)
			if got, want := wired(t, w, config.Default(), true), wired(t, newWorld(t, start), config.Default(), true); !maps.Equal(got, want) {
				t.Errorf("as a pointer:\n got %q\nwant %q", got, want)
			}
		})
	}
}

func TestARuleThatHeldOnlyTheImportBecomesAPointer(t *testing.T) {
	w := newWorld(t, layout{"AGENTS.md": "a\n", ".cursor/rules/a.mdc": "a"})
	wired(t, w, config.Default(), false)
	const want = "---\nalwaysApply: true\n---\n\nRead `MEMORY.md` before you start.\n"
	if got := wired(t, w, config.Default(), true)[".cursor/rules/project-memory.mdc"]; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARewordedGuideFollowsAMove(t *testing.T) {
	moved := config.Default()
	moved.Memory = "docs/MEMORY.md"
	const current = "Lessons are in docs/MEMORY.md, not in your own MEMORY.md. Add one with a `Memory:` trailer.\n"
	if got := wired(t, newWorld(t, layout{"CLAUDE.md": current}), moved, false)["CLAUDE.md"]; got != current {
		t.Errorf("a guide that is right became %q", got)
	}
	w := newWorld(t, layout{"CLAUDE.md": "Lessons are in MEMORY.md. Add one with a `Memory:` trailer. See @MEMORY.md now.\n"})
	if got := wired(t, w, moved, true)["CLAUDE.md"]; got != "Lessons are in docs/MEMORY.md. Add one with a `Memory:` trailer. See @docs/MEMORY.md now.\n" {
		t.Errorf("got %q", got)
	}
}

func TestWithRead(t *testing.T) {
	for before, want := range map[string]string{
		"":                               "read: [M]\n",
		"model: x\r\n#read: y":           "model: x\r\n#read: y\r\nread: [M]\r\n",
		"read: 'a b' # c\nx: 1\n":        "read: ['a b', M] # c\nx: 1\n",
		"read: [a]\n":                    "read: [M, a]\n",
		"read: []\n":                     "read: [M]\n",
		"read: # none\nx: 1\n":           "read: [M] # none\nx: 1\n",
		"---\nread:\n  - \"a\"\n  - b\n": "---\nread:\n  - M\n  - \"a\"\n  - b\n",
	} {
		if got := withRead(before, "M"); got != want {
			t.Errorf("%q: got %q, want %q", before, got, want)
		}
	}
}
