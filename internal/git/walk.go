package git

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os/exec"
	"slices"
	"strings"
)

// Delta is a Change with the modes of its two sides, so it may be of a folder too.
type Delta struct {
	Change
	OldMode, NewMode string
}

// IsFolder reports whether the path is a folder on either side.
func (d Delta) IsFolder() bool { return d.OldMode == ModeFolder || d.NewMode == ModeFolder }

// Step is what one commit did to its first parent's files and folders. A commit with no parent has no deltas.
type Step struct {
	Commit  string
	Parents []string
	Deltas  []Delta
}

// Walk is a first-parent history, newest first, that git reads ahead of its user.
type Walk struct {
	steps  chan Step
	err    error // set before steps is closed
	cancel context.CancelFunc
}

// readAhead is how many steps git may read while the user is busy with other things.
const readAhead = 2048

// Walk starts on the commits that `git log --first-parent` selects. Its steps hold all that
// was added or deleted, and the edits of the files that edited accepts. The caller closes it.
func (r *Repo) Walk(edited func(path string) bool, selection ...string) *Walk {
	ctx, cancel := context.WithCancel(context.Background())
	w := &Walk{steps: make(chan Step, readAhead), cancel: cancel}
	// rev-list into diff-tree would read each commit twice. The options undo users' settings for log.
	// A walk needs only each tree's last version again, so a small cache is faster than git's own, and less of a pack need stay mapped.
	cmd := r.offline(slices.Concat([]string{"-c", "log.showRoot=false", "-c", "core.deltaBaseCacheLimit=4m",
		"-c", "core.packedGitWindowSize=32m", "-c", "core.packedGitLimit=96m",
		"log", "--first-parent", "--diff-merges=first-parent", "--format=%H %P", "--raw", "-t", "-z", "--no-abbrev", "--no-renames",
		"--ignore-submodules=none", "--no-show-signature", "--no-mailmap", "--no-color", "--no-relative", "--encoding=UTF-8"}, selection, []string{"--"})...)
	cmd.Env = append(cmd.Env, "GIT_FLUSH=0") // else one write for each commit
	go func() {
		defer close(w.steps)
		w.err = stream(cmd, func(out io.Reader) error {
			defer context.AfterFunc(ctx, func() { _ = cmd.Process.Kill() })()
			return readSteps(out, edited, func(s Step) { w.steps <- s })
		})
	}()
	return w
}

// Next returns the next step, if there is one.
func (w *Walk) Next() (Step, bool) {
	step, open := <-w.steps
	return step, open
}

// Err says why a walk that Next has ended is not whole.
func (w *Walk) Err() error { return w.err }

// Close ends the walk.
func (w *Walk) Close() {
	w.cancel()
	for range w.steps { //nolint:revive // lets the reader finish
	}
}

// readSteps reads git's raw format, where a commit's id and its parents' may head each group.
func readSteps(out io.Reader, edited func(string) bool, emit func(Step)) error {
	reader := bufio.NewReaderSize(out, 64<<10)
	var step Step
	var meta []byte // ":100644 100644 OLD NEW M"
	for {
		field, err := reader.ReadSlice(0)
		if err != nil {
			if step.Commit != "" || step.Deltas != nil {
				emit(step)
			}
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}
		field = field[:len(field)-1]
		switch head := bytes.TrimPrefix(field, []byte("\n")); {
		case len(meta) > 0:
			if d, kept := parseDelta(meta, field, edited); kept {
				step.Deltas = append(step.Deltas, d)
			}
			meta = meta[:0]
		case bytes.HasPrefix(head, []byte(":")):
			meta = append(meta, head...)
		case len(head) > 0:
			if step.Commit != "" {
				emit(step)
			}
			ids := strings.Fields(string(head))
			step = Step{Commit: ids[0], Parents: ids[1:]}
		}
	}
}

func parseDelta(meta, name []byte, edited func(string) bool) (Delta, bool) {
	status, size := meta[len(meta)-1], (len(meta)-len(":100644 100644   M"))/2
	if status == 'U' || status == 'M' && (meta[1] == '0' || !edited(string(name))) {
		return Delta{}, false
	}
	record := string(meta) + string(name)
	change := Change{Path: record[len(meta):], Status: status, Old: record[15 : 15+size], New: record[16+size : 16+2*size]}
	return Delta{change, record[1:7], record[8:14]}, true
}

// offline is command for work that meets objects which a partial clone may lack. Git before 2.39.4
// ignores GIT_NO_LAZY_FETCH, so every transport is forbidden too.
func (r *Repo) offline(args ...string) *exec.Cmd {
	cmd := r.command(args...)
	cmd.Env = append(slices.Clip(cmd.Env), "GIT_ALLOW_PROTOCOL=")
	return cmd
}
