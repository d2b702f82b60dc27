package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

var someEntries = size{"1000-entries", 10_001, 2_000, 1, 20, 1_000}

// agentHookCases time an agent's hook beside the program's bare start. Each run starts a conversation, so that it has something to say.
func agentHookCases() []benchmark {
	return []benchmark{{"agent-hook", []size{someEntries, manyEntries}, func(l *lab, s size) []contender {
		r, bar := l.hooked(s), 3.0
		if s == manyEntries {
			bar = 10
		}
		r.env = append(r.env, "TMPDIR="+l.emptyDir("clones").dir)
		var oldest struct{ Entries []struct{ Paths []string } }
		must(json.Unmarshal([]byte(r.run("ctxjournal", "recall", "--format", "json", "-n", "1", lesson(s.entries/2))), &oldest))
		file := oldest.Entries[0].Paths[0]

		hook := func(name, client, event, want string) contender {
			c := command(r, "recall --hook "+client)
			c.name, c.bar, c.input = name, bar, `{"session_id":"s",`+event+`}`
			c.before = func(int) {
				start := r.command("ctxjournal", "recall", "--hook", client)
				start.Stdin = strings.NewReader(`{"session_id":"s","hook_event_name":"SessionStart"}`)
				must(start.Run())
			}
			c.verify = func(_ int, output string) { expectSome(output, want) }
			return c
		}
		read := fmt.Sprintf(`"tool_input":{"file_path":%q}`, file)
		failure := fmt.Sprintf(`"tool_input":{"command":"make"},"error":"Exit code 1\nError: %s"`, lesson(s.entries/2))
		afterChange := hook("a read, first after the journal changed", "claude", read, "behind its flag")
		begin := afterChange.before
		afterChange.bar, afterChange.before = 0, func(round int) {
			begin(round)
			must(os.Chtimes(filepath.Join(r.dir, "MEMORY.md"), time.Now(), time.Now()))
		}
		afterCommit := hook("a read, first after a commit that left the journal alone", "claude", read, "behind its flag")
		afterCommit.before = func(round int) {
			begin(round)
			r.run("git", "commit", "-q", "--allow-empty", "-m", "Work")
		}
		return []contender{
			command(r, "--version"),
			hook("the start, giving the page", "codex", `"hook_event_name":"SessionStart"`, "behind its flag"),
			hook("a read", "claude", read, "behind its flag"),
			hook("a shell command", "codex", fmt.Sprintf(`"tool_input":{"command":"sed -n 1,80p %s"},"tool_response":"package unit"`, file), "behind its flag"),
			hook("a failed command", "claude", failure, "match this error"),
			afterCommit,
			afterChange,
		}
	}}}
}
