// Command ctxjournal keeps coding agents' project memory true.
package main

import (
	"os"
	"time"
)

func main() {
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, env: os.Environ(), now: time.Now, dir: "."}
	os.Exit(a.main(os.Args[1:]))
}
