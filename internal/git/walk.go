package git

import (
	"bufio"
	"context"
	"io"
	"os/exec"
	"runtime"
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

// Walk is a first-parent history, newest first, that several git processes read a little ahead of its user.
type Walk struct {
	batches chan chan batch
	cancel  context.CancelFunc
}

type batch struct {
	steps []Step
	err   error
}

// The first batches are small, since many walks end early.
const firstBatch, largestBatch = 32, 256

// Walk starts on the commits that `git rev-list --first-parent` selects. Its steps hold all that
// was added or deleted, and the edits of the files that edited accepts. The caller closes it.
func (r *Repo) Walk(edited func(path string) bool, selection ...string) *Walk {
	ctx, cancel := context.WithCancel(context.Background())
	w := &Walk{batches: make(chan chan batch, min(runtime.NumCPU(), 4)), cancel: cancel}
	start := func(work func() batch) {
		result := make(chan batch, 1)
		w.batches <- result
		go func() { result <- work() }()
	}
	go func() {
		defer close(w.batches)
		list := r.offline(slices.Concat([]string{"rev-list", "--first-parent", "--parents"}, selection, []string{"--"})...)
		list.Env = append(list.Env, "GIT_FLUSH=0") // else one write for each commit
		err := stream(list, func(out io.Reader) error {
			ids := bufio.NewScanner(out)
			for size := firstBatch; ctx.Err() == nil; size = min(2*size, largestBatch) {
				commits := readCommits(ids, size)
				if len(commits) == 0 {
					return ids.Err()
				}
				start(func() batch { return r.compare(ctx, commits, edited) })
			}
			return errStop
		})
		if err != nil {
			start(func() batch { return batch{err: err} })
		}
	}()
	return w
}

// Next returns some further steps, or none at the end. With an error, they are those that could be read.
func (w *Walk) Next() ([]Step, error) {
	result, open := <-w.batches
	if !open {
		return nil, nil
	}
	next := <-result
	return next.steps, next.err
}

// Close ends the walk's processes.
func (w *Walk) Close() {
	w.cancel()
	for result := range w.batches {
		<-result
	}
}

func readCommits(ids *bufio.Scanner, limit int) []*Commit {
	var commits []*Commit
	for len(commits) < limit && ids.Scan() {
		fields := strings.Fields(ids.Text())
		commits = append(commits, &Commit{ID: fields[0], Parents: fields[1:]})
	}
	return commits
}

func (r *Repo) compare(ctx context.Context, commits []*Commit, edited func(string) bool) batch {
	if ctx.Err() != nil {
		return batch{}
	}
	cmd := r.offline("diff-tree", "--stdin", "-r", "-t", "-z", "--no-renames", "--ignore-submodules=none")
	cmd.Stdin, cmd.Env = strings.NewReader(firstParentPairs(commits)), append(cmd.Env, "GIT_FLUSH=0")
	var printed strings.Builder
	err := stream(cmd, func(out io.Reader) error {
		defer context.AfterFunc(ctx, func() { _ = cmd.Process.Kill() })()
		_, err := io.Copy(&printed, out)
		return err
	})
	deltas := parseDeltas(printed.String(), edited)
	steps := make([]Step, len(commits))
	for i, c := range commits {
		steps[i] = Step{Commit: c.ID, Parents: c.Parents, Deltas: deltas[c.ID]}
	}
	return batch{steps, err}
}

// parseDeltas reads git's raw format, keyed by the commit id that heads each group. The result shares no memory with out.
func parseDeltas(out string, edited func(string) bool) map[string][]Delta {
	deltas, commit := map[string][]Delta{}, ""
	for out != "" {
		meta, rest, _ := strings.Cut(out, "\x00") // ":100644 100644 OLD NEW M"
		if !strings.HasPrefix(meta, ":") {
			commit, out = meta, rest
			continue
		}
		name, rest, whole := strings.Cut(rest, "\x00")
		if !whole {
			break
		}
		record, status, size := out[:len(out)-len(rest)-1], meta[len(meta)-1], (len(meta)-18)/2
		if out = rest; status == 'U' || status == 'M' && (meta[1] == '0' || !edited(name)) {
			continue
		}
		record = strings.Clone(record)
		change := Change{Path: record[len(meta)+1:], Status: status, Old: record[15 : 15+size], New: record[16+size : 16+2*size]}
		deltas[commit] = append(deltas[commit], Delta{change, record[1:7], record[8:14]})
	}
	return deltas
}

// offline is command for work that meets objects which a partial clone may lack. Git before 2.39.4
// ignores GIT_NO_LAZY_FETCH, so every transport is forbidden too.
func (r *Repo) offline(args ...string) *exec.Cmd {
	cmd := r.command(args...)
	cmd.Env = append(slices.Clip(cmd.Env), "GIT_ALLOW_PROTOCOL=")
	return cmd
}
