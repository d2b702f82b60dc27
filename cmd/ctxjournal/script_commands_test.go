package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

type scriptCommand = func(ts *testscript.TestScript, negated bool, args []string)

func scriptCommands() map[string]scriptCommand {
	return map[string]scriptCommand{
		"git":       scriptGit,
		"at":        scriptAt,
		"clean":     scriptClean,
		"exits":     scriptExits,
		"write":     scriptWrite(os.O_TRUNC),
		"append":    scriptWrite(os.O_APPEND),
		"send":      scriptSend,
		"spy":       scriptSpy,
		"hooks-run": scriptHooksRun,
	}
}

// git ARGS runs git, a second later than the last time, so that no two commits share an author time.
func scriptGit(ts *testscript.TestScript, negated bool, args []string) {
	when, err := time.Parse(time.RFC3339, ts.Getenv("GIT_COMMITTER_DATE"))
	ts.Check(err)
	setDate(ts, when.Add(time.Second).Format(time.RFC3339))
	if err := ts.Exec("git", args...); (err != nil) != negated {
		ts.Fatalf("git %s: unexpected result: %v", strings.Join(args, " "), err)
	}
}

// at DATE sets the clock, and the date of the next commits: 2026-04-22, or a full RFC 3339 time.
func scriptAt(ts *testscript.TestScript, _ bool, args []string) {
	if strings.Contains(args[0], "T") {
		setDate(ts, args[0])
	} else {
		setDate(ts, args[0]+"T12:00:00Z")
	}
}

func setDate(ts *testscript.TestScript, date string) {
	ts.Setenv("GIT_AUTHOR_DATE", date)
	ts.Setenv("GIT_COMMITTER_DATE", date)
}

// clean fails unless the work tree, the index and HEAD agree, even to git's plumbing, which trusts the index's cache.
func scriptClean(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(ts.Exec("git", "diff-index", "--exit-code", "HEAD", "--"))
	ts.Check(ts.Exec("git", "status", "--short"))
	if status := ts.ReadFile("stdout"); status != "" {
		ts.Fatalf("the work tree is not clean:\n%s", status)
	}
}

// exits STATUS PROGRAM ARGS runs a program that must end with that status.
func scriptExits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// write FILE TEXT and append FILE TEXT put a line in a file. TEXT takes Go's escapes, and a final \c leaves the line unended.
func scriptWrite(mode int) scriptCommand {
	return func(ts *testscript.TestScript, _ bool, args []string) {
		quoted, unended := strings.CutSuffix(strings.ReplaceAll(args[1], `"`, `\"`), `\c`)
		content, err := strconv.Unquote(`"` + quoted + `"`)
		ts.Check(err)
		if !unended {
			content += "\n"
		}
		ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[0])), 0o777))
		file, err := os.OpenFile(ts.MkAbs(args[0]), os.O_WRONLY|os.O_CREATE|mode, 0o666)
		ts.Check(err)
		_, err = file.WriteString(content)
		ts.Check(errors.Join(err, file.Close()))
	}
}

// send AGENT EVENT gives an agent's hook an event on standard input. The hook must succeed.
func scriptSend(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("sh", "-c", `printf %s "$1" | ctxjournal recall --hook "$0"`, args[0], args[1]))
}

// scriptCondition answers [git:2.54]: is git at least that version?
func scriptCondition(condition string) (bool, error) {
	var wantMajor, wantMinor, major, minor int
	if _, err := fmt.Sscanf(condition, "git:%d.%d", &wantMajor, &wantMinor); err != nil {
		return false, fmt.Errorf("unknown condition %q", condition)
	}
	version, err := exec.Command("git", "version").Output()
	if err == nil {
		_, err = fmt.Sscanf(string(version), "git version %d.%d", &major, &minor)
	}
	return major > wantMajor || major == wantMajor && minor >= wantMinor, err
}
