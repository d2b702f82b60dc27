package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
)

// Step is what one commit did to its first parent's files and folders. A commit with no parent has no changes.
type Step struct {
	Commit  string
	Parents []string
	Changes []Change
}

// firstParent is the commit that the step's changes are from, or "".
func (s Step) firstParent() string {
	if len(s.Parents) == 0 {
		return ""
	}
	return s.Parents[0]
}

// Walk is a first-parent history, newest first, that git reads ahead of its user.
type Walk struct {
	steps  chan Step
	err    error // set before steps is closed
	cancel context.CancelFunc
}

// stepsAhead is how many steps may wait for a walk's user. It holds a whole part of a long walk.
const stepsAhead = partSize

// Walk starts on the commits that `git log --first-parent` selects. Its steps hold all that was added or
// deleted, and the edits of the files that keepEdit accepts, which is called in the background. The caller closes it.
func (r *Repo) Walk(keepEdit func(path string) bool, selection ...string) *Walk {
	return r.walkUntil(func(string) bool { return false }, keepEdit, selection...)
}

// walkUntil is Walk, but ends at the first step whose parent isEnd accepts.
func (r *Repo) walkUntil(isEnd func(commit string) bool, keepEdit func(path string) bool, selection ...string) *Walk {
	ctx, cancel := context.WithCancel(r.ctx)
	w := &Walk{steps: make(chan Step, stepsAhead), cancel: cancel}
	send := func(step Step) {
		select {
		case w.steps <- step:
		case <-ctx.Done():
		}
	}
	r.background.Go(func() {
		defer close(w.steps)
		var last Step // the one that the output ends with
		w.err = streamUntil(ctx, r.walkCommand(selection), func(output io.Reader) error {
			out := bufio.NewReaderSize(output, pipeBuffer)
			for {
				step, err := readStep(out, keepEdit)
				if errors.Is(err, io.EOF) {
					last = step
					return nil
				} else if err != nil {
					return fmt.Errorf("reading git log: %w", err)
				}
				send(step)
				if isEnd(step.firstParent()) {
					return errStop
				}
			}
		})
		// If git gives up, as at a tree that the clone lacks, it does so between two steps. If it is killed, the last may be cut short.
		const gaveUp = 128
		if last.Commit != "" && (w.err == nil || exited(w.err, gaveUp)) {
			send(last)
		}
	})
	return w
}

// Next returns the next step, if there is one.
func (w *Walk) Next() (Step, bool) {
	step, more := <-w.steps
	return step, more
}

// Err says why a walk that Next has ended is not whole.
func (w *Walk) Err() error { return w.err }

// Close ends the walk. Closing the repository waits for its process.
func (w *Walk) Close() { w.cancel() }

// walkCommand prepares the `git log` that readStep reads. It needs only each tree's last version again,
// so a small cache is faster than git's own, and less of a pack need stay mapped.
func (r *Repo) walkCommand(selection []string) *exec.Cmd {
	settings := []string{"-c", "core.deltaBaseCacheLimit=2m", "-c", "core.packedGitWindowSize=8m", "-c", "core.packedGitLimit=96m", "-c", "log.showRoot=false"}
	log := []string{"log", "--first-parent", "--diff-merges=first-parent", "--format=%H %P", "--no-mailmap", "--no-decorate",
		"--raw", "-t", "-z", "--no-abbrev", "--no-renames", "--ignore-submodules=none"}
	cmd := r.offline(slices.Concat(settings, log, selection, []string{"--"})...)
	cmd.Env = append(cmd.Env, "GIT_FLUSH=0") // else one write for each commit
	return cmd
}

// readStep reads a commit's id and parents and, after a line end, any changes. If the output ends there, the error is io.EOF.
func readStep(out *bufio.Reader, keepEdit func(path string) bool) (step Step, err error) {
	heading, err := out.ReadString(0)
	if err != nil {
		return Step{}, err
	}
	commit, parents, _ := strings.Cut(heading[:len(heading)-1], " ")
	step = Step{Commit: commit, Parents: strings.Fields(parents)}
	skip(out, "\n")
	step.Changes, err = readRawDiff(out, keepEdit)
	return step, err
}
