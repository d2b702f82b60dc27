package git

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"sync"
)

// listedCommit is a commit whose changes are not read yet.
type listedCommit struct {
	tree string
	Step
}

// comparison is the line that makes `diff-tree --stdin -R` print a step's changes, and the heading that git gives them.
// A commit with no parent has neither.
type comparison struct {
	Step
	line, heading string
}

// comparedWith names two trees if the next commit in the list is the parent, so that git need not read either commit again.
// The newer goes first: git hashes the first of a pair unless it has met it, as it has on the line before.
func (l listedCommit) comparedWith(next listedCommit) comparison {
	switch {
	case len(l.Parents) == 0:
		return comparison{Step: l.Step}
	case l.Parents[0] == next.Commit:
		line := l.tree + " " + next.tree + "\n"
		return comparison{l.Step, line, line}
	}
	return comparison{l.Step, l.Parents[0] + " " + l.Commit + "\n", l.Parents[0] + "\x00"}
}

// How many commits one process compares. Each starts with an empty cache, so batches grow
// as a walk proves long; each keeps every top tree that it is given, so they stop growing.
const smallestBatch, largestBatch = 512, 2048

// diffBatch is a run of a walk's commits that one process compares. Its channels hold all of it, so that nothing waits on a walk that is closed.
type diffBatch struct {
	room     int // for more commits
	ended    sync.Once
	lines    chan string
	expected chan comparison
	steps    chan Step
	err      error // set before steps is closed
}

// newDiffBatch makes the batch that follows some number of commits.
func newDiffBatch(after int) *diffBatch {
	size := min(max(after/4, smallestBatch), largestBatch)
	return &diffBatch{room: size, lines: make(chan string, size), expected: make(chan comparison, size), steps: make(chan Step, size)}
}

func (b *diffBatch) add(c comparison) {
	b.lines <- c.line
	b.expected <- c
	b.room--
	if b.room == 0 {
		b.end()
	}
}

// end says that no commit will be added.
func (b *diffBatch) end() {
	b.ended.Do(func() {
		close(b.lines)
		close(b.expected)
	})
}

// start has git compare the commits as they are added.
func (b *diffBatch) start(ctx context.Context, r *Repo, keepEdit func(string) bool) {
	r.background.Go(func() {
		defer close(b.steps)
		cmd := r.walkCommand("diff-tree", "--stdin", "--always", "-R", "-r", "-t", "-z", "--no-renames", "--ignore-submodules=none")
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+filepath.Join(r.StateDir(), "no-index")) // git would read the real one, and not use it
		in, err := cmd.StdinPipe()
		if err != nil {
			b.err = err
			return
		}
		defer func() { _ = in.Close() }() // git may never be started
		go b.write(in)
		b.err = streamUntil(ctx, cmd, func(out io.Reader) error { return b.read(bufio.NewReaderSize(out, pipeBuffer), keepEdit) })
	})
}

// write gives git the lines to compare. It need not look at errors: if git has ended, reading fails too.
func (b *diffBatch) write(in io.WriteCloser) {
	buffer := bufio.NewWriter(in)
	for line := range b.lines {
		_, _ = buffer.WriteString(line)
	}
	_, _ = buffer.WriteString(endOfBatch) // which shows that the last step is whole
	_ = buffer.Flush()
	_ = in.Close()
}

// read turns git's answers into steps.
func (b *diffBatch) read(out *bufio.Reader, keepEdit func(string) bool) error {
	for c := range b.expected {
		if c.line != "" {
			err := io.ErrUnexpectedEOF // git passes over a tree that it lacks
			if skip(out, c.heading) {
				c.Changes, err = readRawDiff(out, keepEdit)
			}
			if err != nil {
				return fmt.Errorf("git diff-tree: comparing %s with its parent: %w", c.Commit, err)
			}
		}
		b.steps <- c.Step
	}
	return errStop // which is sooner than git would end
}
