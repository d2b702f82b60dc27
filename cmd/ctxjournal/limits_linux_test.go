package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ctxjournal/internal/gittest"
)

// overCap is the size of a file that no process under the caps can hold.
const overCap = 200 << 20

// cappedRepo is an initialised repository, in which commands can run with 192 MiB of data and 10 seconds of CPU for each process.
type cappedRepo struct {
	*gittest.Repo
	t *testing.T
}

func newCappedRepo(t *testing.T) cappedRepo {
	t.Parallel()
	r := cappedRepo{gittest.New(t, "--template="), t}
	r.Env = append(r.Env, "GOMAXPROCS=2") // each thread's stack counts as data
	r.Git("config", "core.compression", "1")
	r.Git("config", "core.bigFileThreshold", "1m")
	r.Run("ctxjournal", "init")
	r.Commit("Adopt")
	return r
}

// expect runs a shell command under the caps, and wants this exit status and these words.
func (r cappedRepo) expect(command string, status int, words string) {
	r.t.Helper()
	out := r.Run("sh", "-c", "ulimit -s 1024 && ulimit -d 196608 && ulimit -t 10 && { "+command+"; echo status $?; }")
	if !strings.Contains(out, words) || !strings.HasSuffix(out, fmt.Sprint("status ", status)) || strings.Contains(out, "goroutine") {
		r.t.Errorf("%s: want status %d and %q, got:\n%.1500s", command, status, words, out)
	}
}

// grow pads a file with a hole, which takes no room on disk. The test fails if the file's size has changed by its end.
func (r cappedRepo) grow(name string, size int64) {
	r.t.Helper()
	location := filepath.Join(r.Dir, name)
	if err := os.Truncate(location, size); err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() {
		if info, err := os.Stat(location); err != nil || info.Size() != size {
			r.t.Errorf("%s was changed: %v", name, err)
		}
	})
}

func numbered(format string, count int) string {
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, format+"\n", i)
	}
	return lines.String()
}

const commitLesson = "git commit -q --allow-empty -m Work -m 'Memory: A lesson.'"

func TestLimitOnMessages(t *testing.T) {
	for refusal, entries := range map[string]int{"201 entries, over the limit of 200": 201, "bytes, over the limit of 1 MiB": 500_000} {
		t.Run(refusal, func(t *testing.T) {
			r := newCappedRepo(t)
			r.Write(".git/message", "Work\n\n"+numbered("Memory: Lesson %d.", entries))
			r.expect("git commit -q --allow-empty -F .git/message", 0, refusal)
			r.expect("ctxjournal sync", 0, refusal)
			r.expect(commitLesson, 0, "remembered 1 entry")
		})
	}
}

func TestLongDiffIsNoPartOfAMessage(t *testing.T) {
	r := newCappedRepo(t)
	r.Write(".git/message", "Work\n\nMemroy: A slip.\n# ------------------------ >8 ------------------------\n")
	r.grow(".git/message", overCap)
	r.expect("ctxjournal hook commit-msg .git/message", 0, "Memroy")
}

func TestLimitOnEntryLength(t *testing.T) {
	r := newCappedRepo(t)
	entry := strings.Repeat("word ", 200_000) + "end."
	r.Write(".git/message", "Work\n\nMemory: "+entry)
	r.expect("git commit -q --allow-empty -F .git/message", 0, "remembered 1 entry")
	if page := r.Read("MEMORY.md"); len(page) > 600 || !strings.Contains(r.Read("docs/memory/log.md"), entry) {
		t.Errorf("the entry should be whole in the log, and clipped on the page:\n%.700s", page)
	}
}

func TestLimitOnTheMemoryFile(t *testing.T) {
	const refusal = "MEMORY.md is over the limit of 16 MiB"
	r := newCappedRepo(t)
	r.grow("MEMORY.md", overCap)
	for _, command := range []string{"prune", "prune --check", "sync", "recall", "pin 7f3a9c21", "forget 7f3a9c21"} {
		r.expect("ctxjournal "+command, 2, refusal)
	}
	r.expect("ctxjournal status", 1, refusal)
	r.expect("ctxjournal status", 1, "MEMORY.md  cannot be read")
	r.expect("ctxjournal init", 0, "othing changed")
	r.expect("ctxjournal merge-driver page AGENTS.md AGENTS.md MEMORY.md", 2, "over the limit of 16 MiB")
	r.expect(commitLesson, 0, "deferred: "+refusal)
	r.Git("add", "MEMORY.md")
	r.expect(commitLesson, 0, "deferred: "+refusal)
}

func TestLimitOnTheLog(t *testing.T) {
	const refusal = "log.md is over the limit of 256 MiB"
	r := newCappedRepo(t)
	r.grow("docs/memory/log.md", 257<<20)
	for _, command := range []string{"prune", "sync", "recall"} {
		r.expect("ctxjournal "+command, 2, refusal)
	}
	r.expect(commitLesson, 0, "deferred: docs/memory/"+refusal)
}

func TestLimitOnSettings(t *testing.T) {
	const refusal = ".ctxjournal is over the limit of 1 MiB"
	r := newCappedRepo(t)
	r.Write(".ctxjournal", "[budget]\n")
	r.grow(".ctxjournal", overCap)
	r.expect("ctxjournal check", 2, refusal)
	r.expect(commitLesson, 0, refusal)
}

func TestLimitOnContextFiles(t *testing.T) {
	const refusal = "AGENTS.md:1:1: error: not checked: it is over the limit of 4 MiB"
	r := newCappedRepo(t)
	r.Write(".aider.conf.yml", "model: any\n")
	r.grow(".aider.conf.yml", overCap)
	r.grow("AGENTS.md", overCap)
	r.expect("ctxjournal check --fix", 1, refusal)
	r.expect("ctxjournal context", 0, "AGENTS.md: it is over 4 MiB")
	r.expect("ctxjournal status", 1, "cannot read AGENTS.md")
	r.expect("ctxjournal init", 0, "AGENTS.md is left as it is: it is over 4 MiB")
	r.Git("add", "AGENTS.md")
	r.expect("git commit -qm Grow", 0, refusal)
	r.expect("ctxjournal check", 1, refusal)
}

func TestLimitOnPathsInAFile(t *testing.T) {
	r := newCappedRepo(t)
	r.Write("CLAUDE.md", numbered("`a/%[1]d.go` `b/%[1]d.go` `c/%[1]d.go` `d/%[1]d.go`\n", 15_000))
	r.expect("ctxjournal check --strict", 1, "only its first 10,000 paths were checked")
}

func TestLimitsOnImports(t *testing.T) {
	const refusal = "follows at most 10000 imports, of 32 MiB together"
	r := newCappedRepo(t)
	r.Write("CLAUDE.md", numbered("@a%d.md", 20_000))
	r.expect("ctxjournal context --agent claude", 0, refusal)
	r.Write("large.md", strings.Repeat("Some words of prose.\n", 50_000))
	r.Write("GEMINI.md", strings.Repeat("@large.md\n", 500))
	r.expect("ctxjournal context --agent gemini", 0, refusal)
}
