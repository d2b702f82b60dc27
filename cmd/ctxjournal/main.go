// Command ctxjournal keeps coding agents' project memory true.
//
// This package is the command line: flags, printing and exit statuses. The work is done in internal/app.
package main

import (
	"context"
	"os"
	"time"

	"ctxjournal/internal/app"
)

func main() { runWithClock(time.Now) }

func runWithClock(now func() time.Time) {
	workDir, err := os.Getwd()
	if err != nil { // then only an absolute path can be used
		workDir = "."
	}
	env := app.Env{WorkDir: workDir, Dir: ".", TempDir: os.TempDir(), Vars: os.Environ(), Now: now}
	c := &cli{ctx: context.Background(), env: env, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(c.main(os.Args[1:]))
}
