package git

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os/exec"
	"runtime"
	"slices"
	"strings"
)

// Step is what one commit did to its first parent's files and folders. A commit with no parent has no deltas.
type Step struct {
	Commit  string
	Parents []string
	Deltas  []Delta
}

// Walk is a first-parent history, newest first, that git reads ahead of its user.
// One process lists the commits, and others compare their trees, a stretch each.
type Walk struct {
	begun    []*stretch    // and not yet read to their ends
	further  chan *stretch // each begins when it is taken; nil once there are no more
	unlisted error         // why the list ended early; set before further is closed
	cancel   context.CancelFunc
	err      error
}

// mostStretches bounds the processes that compare trees at one time.
const mostStretches = 4

// Walk starts on the commits that `git rev-list --first-parent` selects. Its steps hold all that was added or
// deleted, and the edits of the files that edited accepts, which is called concurrently. The caller closes it.
func (r *Repo) Walk(edited func(path string) bool, selection ...string) *Walk {
	ctx, cancel := context.WithCancel(r.ctx)
	open, further, count := newStretch(0), make(chan *stretch), 0
	w := &Walk{begun: []*stretch{open}, further: further, cancel: cancel}
	open.start(ctx, r, edited)
	r.ahead.Go(func() {
		defer close(further)
		w.unlisted = r.listCommits(ctx, selection, func(c comparison) {
			if open.room == 0 {
				open = newStretch(count)
				select {
				case further <- open:
					open.start(ctx, r, edited)
				case <-ctx.Done():
				}
			}
			open.add(c)
			count++
		})
		open.end()
	})
	return w
}

// Next returns the next step, if there is one. Only a wait for it begins further stretches, which may never be needed.
func (w *Walk) Next() (Step, bool) {
	for w.err == nil && (len(w.begun) > 0 || w.further != nil) {
		steps, further := chan Step(nil), w.further
		if len(w.begun) > 0 {
			if steps = w.begun[0].steps; len(steps) > 0 || len(w.begun) >= min(runtime.GOMAXPROCS(0), mostStretches) {
				further = nil
			}
		}
		select {
		case step, more := <-steps:
			if more {
				return step, true
			}
			w.begun, w.err = w.begun[1:], w.begun[0].err
		case next, more := <-further:
			if more {
				w.begun = append(w.begun, next)
			} else {
				w.further = nil
			}
		}
	}
	if w.err == nil {
		w.err = w.unlisted
	}
	return Step{}, false
}

// Err says why a walk that Next has ended is not whole.
func (w *Walk) Err() error { return w.err }

// Close ends the walk. Closing the repository waits for its processes.
func (w *Walk) Close() { w.cancel() }

// listCommits passes on each selected commit with the comparison that gives its deltas.
func (r *Repo) listCommits(ctx context.Context, selection []string, emit func(comparison)) error {
	cmd := r.walker(slices.Concat([]string{"rev-list", "--first-parent", "--no-commit-header", "--format=%T %H %P", "--encoding=UTF-8"}, selection, []string{"--"})...)
	return streamUntil(ctx, cmd, func(listing io.Reader) error {
		out := bufio.NewReader(listing) // a small buffer, so that git lists little more than is needed
		var newer listed
		for {
			line, err := out.ReadString('\n')
			var older listed
			if ids := strings.Fields(line); err == nil && len(ids) >= 2 {
				older = listed{ids[0], Step{Commit: ids[1], Parents: ids[2:]}}
			}
			if newer.Commit != "" {
				emit(newer.comparedWith(older))
			}
			if newer = older; errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
		}
	})
}

// walker prepares one of a walk's processes. They need only each tree's last version again,
// so a small cache is faster than git's own, and less of a pack need stay mapped.
func (r *Repo) walker(args ...string) *exec.Cmd {
	cmd := r.offline(append([]string{"-c", "core.deltaBaseCacheLimit=4m", "-c", "core.packedGitWindowSize=8m", "-c", "core.packedGitLimit=96m"}, args...)...)
	cmd.Env = append(cmd.Env, "GIT_FLUSH=0") // else one write for each commit
	return cmd
}

// offline is command for work that meets objects which a partial clone may lack. Git before 2.39.4
// ignores GIT_NO_LAZY_FETCH, so every transport is forbidden too.
func (r *Repo) offline(args ...string) *exec.Cmd {
	cmd := r.command(args...)
	cmd.Env = append(slices.Clip(cmd.Env), "GIT_ALLOW_PROTOCOL=")
	return cmd
}
