// Command ctxjournal keeps coding agents' project memory true.
package main

import (
	"context"
	"os"
	"time"
)

func main() {
	a := &app{ctx: context.Background(), stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, env: os.Environ(), now: time.Now, dir: "."}
	os.Exit(a.main(os.Args[1:]))
}
