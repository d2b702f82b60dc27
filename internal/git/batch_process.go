package git

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
)

// pipeBuffer is how many bytes of a process's output are read at a time.
const pipeBuffer = 64 << 10

// batchProcess is a git process that answers many requests, such as `git cat-file --batch`. Whoever uses it holds its lock.
type batchProcess struct {
	sync.Mutex
	cmd *exec.Cmd // nil while none runs
	in  io.WriteCloser
	out *bufio.Reader

	pipe   io.Closer       // what out reads
	stderr strings.Builder // read only once the process has ended
}

// withSmallCaches gives a command limits on its memory. Requests from all over a long history would otherwise have git hold most of its packs.
func withSmallCaches(args ...string) []string {
	return append([]string{"-c", "core.packedGitWindowSize=16m", "-c", "core.packedGitLimit=96m", "-c", "core.deltaBaseCacheLimit=32m"}, args...)
}

// start runs the command that prepare makes of args, unless the process is running.
func (p *batchProcess) start(prepare func(...string) *exec.Cmd, args ...string) error {
	if p.cmd != nil {
		return nil
	}
	cmd := prepare(args...)
	p.stderr.Reset()
	cmd.Stderr = &p.stderr
	in, err := cmd.StdinPipe()
	if err != nil {
		return fmt.Errorf("starting git: %w", err)
	}
	out, err := startReading(cmd)
	if err != nil {
		return err
	}
	p.cmd, p.in, p.out, p.pipe = cmd, in, bufio.NewReaderSize(out, pipeBuffer), out
	return nil
}

// send writes requests while the caller reads the answers, since both together may not fit in the pipes.
func (p *batchProcess) send(requests string) {
	in := p.in
	go func() { _, _ = io.WriteString(in, requests) }() // if git has ended, reading fails too
}

// stop ends the process, if it is running.
func (p *batchProcess) stop() {
	if p.cmd != nil {
		_, _ = p.in.Close(), p.pipe.Close() // git may be partway through an answer that was refused
		_ = p.cmd.Wait()                    // every answer was checked as it came
		p.cmd = nil
	}
}

// fail ends a process that could not be read from, and says why in git's words, if it had any.
func (p *batchProcess) fail(cause error) *Error {
	command := subcommand(p.cmd.Args[1:])
	p.stop()
	return &Error{Command: command, Stderr: cmp.Or(strings.TrimSpace(p.stderr.String()), cause.Error())}
}
