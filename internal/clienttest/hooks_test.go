package clienttest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// allHooks sets the hooks of every client, as a mixed team has them. Copilot then runs Claude's hooks as well as its own.
const allHooks = "--agent-hooks=claude,codex,gemini,copilot,cline,opencode"

func TestHooksGiveEachLessonOnce(t *testing.T) {
	forEachClient(t, func(t *testing.T, c client) {
		t.Run("at the top", func(t *testing.T) { testHooks(t, c, allHooks, ".", "web/") })
		t.Run("in a subfolder", func(t *testing.T) {
			skipIf(t, c.noSettingsBelowTop)
			testHooks(t, c, allHooks, "web", "")
		})
	})
}

func TestCopilotIsServedByClaudesHooks(t *testing.T) {
	needSandbox(t)
	testHooks(t, copilot, "--agent-hooks=claude", ".", "web/")
}

// testHooks sets the hooks with a flag of init, and works on the files in web.
// Commands name them with the prefix that leads there from the start folder.
func testHooks(t *testing.T, c client, flag, start, prefix string) {
	p := newMemoryProject(t, tree{}, flag)
	steps := []struct {
		when   string
		reply  reply
		brings string
	}{
		{"after a read", c.read(p.path("web/pay.ts")), payLesson},
		{"after a second read", c.read(p.path("web/pay.ts")), ""},
		{"after a third read, in the shell", c.shell("cat " + prefix + "pay.ts"), ""},
		{"after a read in the shell", c.shell("head -5 " + prefix + "mail.ts"), mailLesson},
		{"after a read of that file by a tool", c.read(p.path("web/mail.ts")), ""},
		{"after an edit", c.edit(p.path("web/cart.ts"), "first draft", "second draft"), cartLesson},
		{"after a read of a file with no lesson", c.read(p.path("web/app.ts")), ""},
		{"after an unrelated failure", c.shell("ls no-such-file"), ""},
		{"after the known failure", c.shell("sh " + prefix + "build.sh"), errorLesson},
		{"after the same failure", c.shell("sh " + prefix + "build.sh"), ""},
	}
	var replies []reply
	for _, step := range steps {
		replies = append(replies, step.reply)
	}
	requests := p.converse(c, start, replies...)
	given := []string{pageLesson}
	expectLessons(t, "at the start", requests[0], given...)
	for i, step := range steps {
		if t.Failed() { // the later requests would repeat the fault
			return
		}
		given = append(given, step.brings)
		expectLessons(t, step.when, requests[i+1], given...)
	}
	if got := p.read("web/cart.ts"); got != "second draft\n" {
		t.Errorf("the edit left %q", got)
	}
}

// Where the agent's own files load the page, the hook must not give it again.
func TestThePageArrivesOnce(t *testing.T) {
	forEachClient(t, func(t *testing.T, c client) {
		for name, start := range map[string]string{"at the top": ".", "in a subfolder": "web"} {
			t.Run(name, func(t *testing.T) {
				p := newMemoryProject(t, marked(everyAgent), allHooks)
				expectLessons(t, "at the start", p.converse(c, start)[0], pageLesson)
			})
		}
	})
}

// Claude Code gives its context files to most subagents, and none to Explore.
func TestClaudesSubagentsGetThePageOnce(t *testing.T) {
	needSandbox(t)
	for _, kind := range []string{"Explore", "general-purpose"} {
		t.Run(kind, func(t *testing.T) {
			p := newMemoryProject(t, tree{}, allHooks)
			read := claude.read(p.path("web/pay.ts"))
			delegate := reply{tool: "Agent", args: object{"subagent_type": kind, "description": "Look", "prompt": "Look around.", "run_in_background": false}}
			requests := p.converse(claude, ".", read, delegate, read, reply{words: "I have looked."})
			expectLessons(t, "at the subagent's start", requests[2], pageLesson)
			expectLessons(t, "after the subagent's read", requests[3], pageLesson, payLesson)
			expectLessons(t, "back in the main conversation", requests[4], pageLesson, payLesson)
		})
	}
}

// The clients limit what a hook may say. A page that is too long for one must arrive from its start, and say where it goes on.
func TestAFullPageIsNotCutInSilence(t *testing.T) {
	forEachClient(t, func(t *testing.T, c client) {
		p := newProject(t, tree{"GEMINI.md": "Be brief.\n"})
		p.run("ctxjournal", "init", "--pointer", allHooks)
		const count = 190
		page := "# Memory\n\n"
		for n := range count {
			page += fmt.Sprintf("- {mark %d} %s\n", n, strings.Repeat("Some words. ", 9)+"The end.")
		}
		p.write(tree{"MEMORY.md": page})
		sent := p.converse(c, ".")[0]
		got := marker.FindAllString(sent, -1)
		t.Logf("%d of %d entries arrived, from a page of %d bytes", len(got), count, len(page))
		if len(got) == 0 || !slices.Equal(got, marker.FindAllString(page, len(got))) {
			t.Errorf("the model has %s", got)
		}
		if len(got) < count && !strings.Contains(sent, fmt.Sprintf("goes on at line %d", len(got)+3)) {
			t.Error("the model is not told where the page goes on")
		}
	})
}

func TestLessonsComeAgainAfterCompaction(t *testing.T) {
	forEachClient(t, func(t *testing.T, c client) {
		skipIf(t, c.noCompaction)
		p := newMemoryProject(t, tree{}, allHooks)
		read, filling := c.read(p.path("web/pay.ts")), c.shell("true")
		filling.fillsContext = true
		requests := p.converse(c, ".", read, c.shell("echo one"), c.shell("echo two"), filling, c.shell("echo three"), read)
		expectLessons(t, "before compaction", requests[3], pageLesson, payLesson)
		if !strings.Contains(requests[5], summary) {
			t.Fatal("the client did not compact the conversation")
		}
		expectLessons(t, "after compaction and a read", requests[6], pageLesson, payLesson)
	})
}

// A teammate who has not installed ctxjournal gets the hooks and the MCP settings with the repository.
func TestNothingIsBlockedWithoutTheProgram(t *testing.T) {
	forEachClient(t, func(t *testing.T, c client) {
		p := newMemoryProject(t, marked(everyAgent), allHooks, "--mcp")
		p.write(tree{"web/pay.ts": "the text of the file\n"})
		p.searched = pathWithoutProgram
		requests := p.converse(c, ".",
			c.read(p.path("web/pay.ts")), c.edit(p.path("web/cart.ts"), "first draft", "second draft"), c.shell("echo sum-$((40 + 2))"))
		last := requests[len(requests)-1]
		if !strings.Contains(last, "the text of the file") || !strings.Contains(last, "sum-42") || p.read("web/cart.ts") != "second draft\n" {
			t.Error("a tool did not run, or its result did not reach the model")
		}
		if strings.Contains(last, "ctxjournal: command not found") || strings.Contains(last, "ctxjournal: not found") {
			t.Error("the model was told of the missing program")
		}
	})
}
