package git

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Change is one path that a commit touched, without rename detection.
type Change struct {
	Path     string
	Status   byte   // 'A', 'D', 'M' or 'T'
	Old, New string // blob ids; all zeros for the side that lacks the path
}

// Changes compares each commit with its first parent. The result is keyed by commit id.
// All calls share one git process, and each commit is compared once.
func (r *Repo) Changes(commits []*Commit) (map[string][]Change, error) {
	r.diffs.Lock()
	defer r.diffs.Unlock()
	if r.compared == nil {
		r.compared = map[string][]Change{}
	}
	unknown := slices.DeleteFunc(slices.Clone(commits), func(c *Commit) bool { _, known := r.compared[c.ID]; return known })
	read, err := r.compareWithParents(unknown)
	if err != nil {
		return nil, err
	}
	for _, c := range unknown {
		r.compared[c.ID] = read[c.ID]
	}
	changes := make(map[string][]Change, len(commits))
	for _, c := range commits {
		changes[c.ID] = slices.Clone(r.compared[c.ID])
	}
	return changes, nil
}

// ReadAhead starts on what Changes will soon be asked, while the caller does other work.
func (r *Repo) ReadAhead(commits []*Commit) {
	r.ahead.Go(func() { _, _ = r.Changes(commits) }) // a failure that matters is met again
}

func (r *Repo) compareWithParents(commits []*Commit) (map[string][]Change, error) {
	if len(commits) == 0 {
		return nil, nil
	}
	differ := &r.diffs
	if differ.cmd == nil {
		// Commits from all over a long history would otherwise have git hold most of its packs in memory.
		cmd := r.command("-c", "core.packedGitWindowSize=16m", "-c", "core.packedGitLimit=128m", "-c", "core.deltaBaseCacheLimit=32m",
			"diff-tree", "--stdin", "-r", "-z", "--root", "--no-renames", "--ignore-submodules=none")
		if err := differ.start(cmd); err != nil {
			return nil, fmt.Errorf("starting git: %w", err)
		}
	}
	in := differ.in
	go func() { _, _ = io.WriteString(in, firstParentPairs(commits)+endOfBatch) }() // if git has ended, reading fails too
	changes, err := readChanges(differ.out)
	if err != nil {
		return nil, differ.fail("diff-tree", err)
	}
	return changes, nil
}

// endOfBatch is a line that names no commit, which `diff-tree --stdin` prints back and flushes.
const endOfBatch = "~\n"

func readChanges(out *bufio.Reader) (map[string][]Change, error) {
	changes, commit := map[string][]Change{}, ""
	for {
		if next, _ := out.Peek(len(endOfBatch)); string(next) == endOfBatch {
			_, err := out.Discard(len(endOfBatch))
			return changes, err
		}
		record, err := out.ReadString(0)
		if err != nil {
			return nil, err
		}
		meta := strings.Fields(record[:len(record)-1])
		if len(meta) != 5 {
			commit = record[:len(record)-1]
			changes[commit] = nil // it may be asked for twice
			continue
		}
		path, err := out.ReadString(0)
		if err != nil {
			return nil, err
		}
		changes[commit] = append(changes[commit], Change{Path: path[:len(path)-1], Status: meta[4][0], Old: meta[2], New: meta[3]})
	}
}

// firstParentPairs is the input that makes `diff-tree --stdin` treat a merge like any commit.
func firstParentPairs(commits []*Commit) string {
	var input strings.Builder
	for _, c := range commits {
		input.WriteString(c.ID)
		if len(c.Parents) > 0 {
			input.WriteString(" " + c.Parents[0])
		}
		input.WriteByte('\n')
	}
	return input.String()
}
