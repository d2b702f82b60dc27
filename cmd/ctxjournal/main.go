// Command ctxjournal keeps coding agents' project memory true.
//
// This package is the command line: flags, printing and exit statuses. The work is done in internal/app.
package main

import (
	"context"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"ctxjournal/internal/app"
)

func main() {
	collectLess()
	runWithClock(time.Now)
}

func runWithClock(now func() time.Time) {
	workDir, err := os.Getwd()
	if err != nil { // then only an absolute path can be used
		workDir = "."
	}
	env := app.Env{WorkDir: workDir, Dir: ".", TempDir: os.TempDir(), Vars: os.Environ(), Now: now}
	c := &cli{ctx: context.Background(), env: env, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(c.main(os.Args[1:]))
}

// collectLess puts the first garbage collection off. A short run keeps most of what it reads, so there is little to free.
// With 10,000 entries, that saves recall and `prune --check` a seventh to a fifth of their CPU time.
func collectLess() {
	const floor = 64 << 20
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(floor)
	runtime.AddCleanup(new([64]byte), func(struct{}) { // after the first collection, a steady pace that holds a long history in 200 MB
		debug.SetGCPercent(75)
		debug.SetMemoryLimit(math.MaxInt64)
	}, struct{}{})
}
