package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"time"
)

// size describes a generated repository.
type size struct {
	name                                            string
	commits, files, contextFiles, mentions, entries int
}

var (
	// short and long differ only in history. Their tree is tiny, so that git's own commit is as quick as it gets.
	short = size{"short", 100, 50, 1, 20, 20}
	long  = size{"long", 100_000, 50, 1, 20, 20}
	usual = size{"usual", 10_000, 2_000, 10, 200, 300}
	large = size{"large", 100_000, 20_000, 100, 2_000, 3_000}

	bothSizes = []size{usual, large}
)

func (s size) String() string {
	return fmt.Sprintf("%s (%d commits, %d files, %d context files, %d mentions, %d entries)",
		s.name, s.commits, s.files, s.contextFiles, s.mentions, s.entries)
}

// stale is how many of the mentioned files history moves: the first few.
func (s size) stale() int { return s.mentions / 20 }

// sourcePath is where a file starts out. Files below size.mentions are each mentioned once.
func sourcePath(file int) string {
	return fmt.Sprintf("services/s%d/pkg%d/unit%d.go", file%100, file/100%20, file)
}

// lesson is a distinct entry for each number, with enough shared words to summarize.
func lesson(n int) string {
	subjects := []string{"retry queue", "session cache", "token refresh", "schema migration", "rate limiter", "image upload", "billing export"}
	reasons := []string{"it deadlocked under load", "clock skew broke it", "failover lost writes", "it leaked file handles", "the vendor throttles it"}
	return fmt.Sprintf("Keep the %s of shard %d behind its flag: %s.", subjects[n%len(subjects)], n, reasons[n%len(reasons)])
}

// generate makes the same repository every time: one line of history, with lessons and moves spread along it.
func generate(r repo, s size) {
	r.git("init", "-q")
	cmd := r.command("git", "fast-import", "--quiet")
	pipe, err := cmd.StdinPipe()
	must(err)
	must(cmd.Start())
	out := bufio.NewWriter(pipe)
	writeHistory(out, s)
	must(errors.Join(out.Flush(), pipe.Close(), cmd.Wait()))
	r.git("repack", "-adfq") // fast-import's own deltas are poor, and would slow every reader
	r.git("reset", "-q", "--hard")
}

func writeHistory(out io.Writer, s size) {
	random := rand.New(rand.NewPCG(1, 2))
	writeCommit(out, s, 0, "Start")
	for file := range s.files {
		writeFile(out, sourcePath(file), source(file, 0))
	}
	for n := range s.contextFiles {
		writeContextFile(out, s, n)
	}
	// due reports whether commit n holds the next of count events that are spread evenly, and which.
	due := func(n, count int) (int, bool) {
		return (n - 1) * count / (s.commits - 1), (n-1)*count/(s.commits-1) != n*count/(s.commits-1)
	}
	for n := 1; n < s.commits; n++ {
		file := s.stale() + random.IntN(s.files-s.stale())
		message := fmt.Sprintf("Adjust unit %d in step %d\n\nThe old limit was too low for the nightly load,\nso requests queued up behind it.\n", file, n)
		if entry, now := due(n, s.entries); now {
			message += "\nMemory: " + lesson(entry) + "\n"
		}
		writeCommit(out, s, n, message)
		writeFile(out, sourcePath(file), source(file, n))
		if moved, now := due(n, s.stale()); now {
			fmt.Fprintf(out, "R %s %s\n", sourcePath(moved), strings.Replace(sourcePath(moved), "services/", "platform/", 1))
		}
	}
}

func writeCommit(out io.Writer, s size, n int, message string) {
	const span = 5 * 365 * 24 * time.Hour
	when := time.Date(2020, 1, 1, 12, 0, 0, 0, time.UTC).Add(span / time.Duration(s.commits) * time.Duration(n))
	fmt.Fprintf(out, "commit refs/heads/main\ncommitter Test <test%d@example.invalid> %d +0000\ndata %d\n%s\n", n%7, when.Unix(), len(message), message)
}

func writeFile(out io.Writer, path, content string) {
	fmt.Fprintf(out, "M 100644 inline %s\ndata %d\n%s\n", path, len(content), content)
}

func source(file, revision int) string {
	return fmt.Sprintf("package unit\n\n// Limit%d bounds the work of unit %[1]d.\nconst Limit%[1]d = %d\n", file, revision)
}

func writeContextFile(out io.Writer, s size, n int) {
	path, content := "AGENTS.md", "# Guide\n\nRun the tests before you commit.\n\n"
	if n > 0 {
		path = fmt.Sprintf("services/s%d/AGENTS.md", n)
	}
	for file := n; file < s.mentions; file += s.contextFiles {
		content += fmt.Sprintf("- To change limit %d, edit `%s`.\n", file, sourcePath(file))
	}
	writeFile(out, path, content)
}
