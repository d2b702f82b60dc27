package git

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"sync"
)

// listed is a commit whose deltas are not read yet.
type listed struct {
	tree string
	Step
}

// comparison is the line that makes `diff-tree --stdin -R` print a step's deltas, and the heading that git gives them.
// A commit with no parent has neither.
type comparison struct {
	Step
	line, heading string
}

// comparedWith names two trees if the next commit in the list is the parent, so that git need not read either commit again.
// The newer goes first: git hashes the first of a pair unless it has met it, as it has on the line before.
func (l listed) comparedWith(next listed) comparison {
	switch {
	case len(l.Parents) == 0:
		return comparison{Step: l.Step}
	case l.Parents[0] == next.Commit:
		line := l.tree + " " + next.tree + "\n"
		return comparison{l.Step, line, line}
	}
	return comparison{l.Step, l.Parents[0] + " " + l.Commit + "\n", l.Parents[0] + "\x00"}
}

// How many commits one process compares. Each starts with an empty cache, so stretches grow
// as a walk proves long; each keeps every top tree that it is given, so they stop growing.
const shortestStretch, longestStretch = 512, 2048

// stretch is a run of a walk's commits. Its channels hold all of it, so that nothing waits on a walk that is closed.
type stretch struct {
	room     int // for more commits
	ended    sync.Once
	lines    chan string
	expected chan comparison
	steps    chan Step
	err      error // set before steps is closed
}

// newStretch makes the stretch that follows some number of commits.
func newStretch(after int) *stretch {
	size := min(max(after/4, shortestStretch), longestStretch)
	return &stretch{room: size, lines: make(chan string, size), expected: make(chan comparison, size), steps: make(chan Step, size)}
}

func (s *stretch) add(c comparison) {
	s.lines <- c.line
	s.expected <- c
	if s.room--; s.room == 0 {
		s.end()
	}
}

// end says that no commit will be added.
func (s *stretch) end() {
	s.ended.Do(func() {
		close(s.lines)
		close(s.expected)
	})
}

// start has git compare the commits as they are added.
func (s *stretch) start(ctx context.Context, r *Repo, edited func(string) bool) {
	r.ahead.Go(func() {
		defer close(s.steps)
		cmd := r.walker("diff-tree", "--stdin", "--always", "-R", "-r", "-t", "-z", "--no-renames", "--ignore-submodules=none")
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+filepath.Join(r.StateDir(), "no-index")) // git would read the real one, and not use it
		in, err := cmd.StdinPipe()
		if s.err = err; err != nil {
			return
		}
		defer func() { _ = in.Close() }() // git may never be started
		go s.write(in)
		s.err = streamUntil(ctx, cmd, func(out io.Reader) error { return s.read(newDeltaReader(out, edited)) })
	})
}

// write need not look at errors: if git has ended, reading fails too.
func (s *stretch) write(in io.WriteCloser) {
	buffer := bufio.NewWriter(in)
	for line := range s.lines {
		_, _ = buffer.WriteString(line)
	}
	_, _ = buffer.WriteString(endOfBatch) // which shows that the last step is whole
	_ = buffer.Flush()
	_ = in.Close()
}

func (s *stretch) read(out *deltaReader) error {
	for c := range s.expected {
		if c.line != "" {
			heading, err := out.Peek(len(c.heading))
			if err == nil && string(heading) == c.heading { // git passes over a tree that it lacks
				_, _ = out.Discard(len(heading))
				c.Deltas, err = out.next()
			} else {
				err = io.ErrUnexpectedEOF
			}
			if err != nil {
				return fmt.Errorf("git diff-tree: comparing %s with its parent: %w", c.Commit, err)
			}
		}
		s.steps <- c.Step
	}
	return errStop // which is sooner than git would end
}
