package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"ctxjournal/hooks/install"
)

// spy puts a ctxjournal first on PATH that records each hook call in $WORK/calls, and passes other commands on.
// Its hooks end with the status in $SPY_STATUS.
func scriptSpy(ts *testscript.TestScript, _ bool, _ []string) {
	program, err := exec.LookPath("ctxjournal")
	ts.Check(err)
	dir := filepath.Join(ts.Getenv("WORK"), ".spy")
	ts.Check(os.MkdirAll(dir, 0o777))
	ts.Check(os.WriteFile(filepath.Join(dir, "ctxjournal"), []byte(`#!/bin/sh
[ "$1" = hook ] || exec '`+program+`' "$@"
shift
if [ "$1" = post-rewrite ]; then echo "$* $(cat)"; else echo "$*"; fi >>"$WORK/calls"
exit "${SPY_STATUS:-0}"
`), 0o777))
	ts.Setenv("PATH", dir+string(filepath.ListSeparator)+ts.Getenv("PATH"))
}

// hooks-run commits, amends and merges, and wants the spy called once for each event, with git's arguments and input.
// Negated, it wants no call at all.
func scriptHooksRun(ts *testscript.TestScript, negated bool, _ []string) {
	calls := filepath.Join(ts.Getenv("WORK"), "calls")
	ts.Check(os.WriteFile(calls, nil, 0o666))
	// The marker and the messages' bodies give the two message hooks something to do.
	ts.Check(ts.Exec("git", "rev-parse", "--absolute-git-dir"))
	ts.Check(os.WriteFile(filepath.Join(strings.TrimSpace(ts.ReadFile("stdout")), install.MarkerFile), nil, 0o666))
	for _, command := range []string{
		"commit -q --allow-empty -m one -m Key:value", "commit -q --allow-empty --amend -m two -m Key:value",
		"commit -q --allow-empty --no-verify -m three", "tag -f ahead", "reset -q --soft HEAD~", "merge -q ahead",
	} {
		scriptGit(ts, false, strings.Fields(command))
	}
	const (
		prepare = `prepare-commit-msg .*COMMIT_EDITMSG message\n`
		commit  = `pre-commit\n` + prepare + `commit-msg .*COMMIT_EDITMSG\npost-commit\n`
	)
	want := `^` + commit + commit + `post-rewrite amend [0-9a-f]{40,} [0-9a-f]{40,}\n` + prepare + `post-commit\npost-merge 0\n$`
	if negated {
		want = `^$`
	}
	if got := ts.ReadFile(calls); !regexp.MustCompile(want).MatchString(got) {
		ts.Fatalf("hook calls:\n%s\nwant them to match %s", got, want)
	}
}
