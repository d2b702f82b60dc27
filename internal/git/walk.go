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

// Step is what one commit did to its first parent's files and folders. A commit with no parent has no changes.
type Step struct {
	Commit  string
	Parents []string
	Changes []Change
}

// Walk is a first-parent history, newest first, that git reads ahead of its user.
// One process lists the commits, and others compare their trees, a batch each.
type Walk struct {
	running []*diffBatch    // started, and not yet read to their ends
	waiting chan *diffBatch // each starts when it is taken; nil once there are no more
	listErr error           // why the list ended early; set before waiting is closed
	cancel  context.CancelFunc
	err     error
}

// maxRunningBatches bounds the processes that compare trees at one time.
const maxRunningBatches = 4

// Walk starts on the commits that `git rev-list --first-parent` selects. Its steps hold all that was added or
// deleted, and the edits of the files that keepEdit accepts, which is called concurrently. The caller closes it.
func (r *Repo) Walk(keepEdit func(path string) bool, selection ...string) *Walk {
	return r.walkUntil(func(string) bool { return false }, keepEdit, selection...)
}

// walkUntil is Walk, but ends before the first commit that isEnd accepts.
func (r *Repo) walkUntil(isEnd func(commit string) bool, keepEdit func(path string) bool, selection ...string) *Walk {
	ctx, cancel := context.WithCancel(r.ctx)
	filling, waiting, count := newDiffBatch(0), make(chan *diffBatch), 0
	w := &Walk{running: []*diffBatch{filling}, waiting: waiting, cancel: cancel}
	filling.start(ctx, r, keepEdit)
	r.background.Go(func() {
		defer close(waiting)
		w.listErr = r.listCommits(ctx, selection, isEnd, func(c comparison) {
			if filling.room == 0 {
				filling = newDiffBatch(count)
				select {
				case waiting <- filling:
					filling.start(ctx, r, keepEdit)
				case <-ctx.Done():
				}
			}
			filling.add(c)
			count++
		})
		filling.end()
	})
	return w
}

// Next returns the next step, if there is one.
func (w *Walk) Next() (Step, bool) {
	for w.err == nil && (len(w.running) > 0 || w.waiting != nil) {
		var steps chan Step // a nil channel is never ready
		if len(w.running) > 0 {
			steps = w.running[0].steps
		}
		// A batch may never be needed, so one starts only when the caller would otherwise wait.
		var waiting chan *diffBatch
		if len(steps) == 0 && len(w.running) < min(runtime.GOMAXPROCS(0), maxRunningBatches) {
			waiting = w.waiting
		}
		select {
		case step, more := <-steps:
			if more {
				return step, true
			}
			w.running, w.err = w.running[1:], w.running[0].err
		case next, more := <-waiting:
			if more {
				w.running = append(w.running, next)
			} else {
				w.waiting = nil
			}
		}
	}
	if w.err == nil {
		w.err = w.listErr
	}
	return Step{}, false
}

// Err says why a walk that Next has ended is not whole.
func (w *Walk) Err() error { return w.err }

// Close ends the walk. Closing the repository waits for its processes.
func (w *Walk) Close() { w.cancel() }

// listCommits passes on each selected commit with the comparison that gives its changes.
func (r *Repo) listCommits(ctx context.Context, selection []string, isEnd func(string) bool, emit func(comparison)) error {
	cmd := r.walkCommand(slices.Concat([]string{"rev-list", "--first-parent", "--no-commit-header", "--format=%T %H %P", "--encoding=UTF-8"}, selection, []string{"--"})...)
	return streamUntil(ctx, cmd, func(listing io.Reader) error {
		out := bufio.NewReader(listing) // a small buffer, so that git lists little more than is needed
		var newer listedCommit
		for {
			line, err := out.ReadString('\n')
			var older listedCommit
			if ids := strings.Fields(line); err == nil && len(ids) >= 2 {
				older = listedCommit{ids[0], Step{Commit: ids[1], Parents: ids[2:]}}
			}
			if newer.Commit != "" {
				emit(newer.comparedWith(older))
			}
			if isEnd(older.Commit) {
				return errStop
			}
			newer = older
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
		}
	})
}

// walkCommand prepares one of a walk's processes. They need only each tree's last version again,
// so a small cache is faster than git's own, and less of a pack need stay mapped.
func (r *Repo) walkCommand(args ...string) *exec.Cmd {
	cmd := r.offline(append([]string{"-c", "core.deltaBaseCacheLimit=4m", "-c", "core.packedGitWindowSize=8m", "-c", "core.packedGitLimit=96m"}, args...)...)
	cmd.Env = append(cmd.Env, "GIT_FLUSH=0") // else one write for each commit
	return cmd
}
