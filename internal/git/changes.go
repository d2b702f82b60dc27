package git

import (
	"bufio"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"ctxjournal/internal/cache"
)

// maxCachedChanges bounds the changes that a Repo remembers, at about 250 bytes each.
const maxCachedChanges = 100_000

func newChangeCache() *cache.Cache[string, []Change] {
	return cache.New[string](maxCachedChanges, func(changes []Change) int { return len(changes) })
}

// Changes compares each commit with its first parent. The result is keyed by commit id. All calls share one git process.
func (r *Repo) Changes(commits []*Commit) (map[string][]Change, error) {
	r.diffTree.Lock()
	defer r.diffTree.Unlock()
	changes := make(map[string][]Change, len(commits))
	var request strings.Builder
	for _, c := range commits {
		cached, known := r.changes.Get(c.ID)
		changes[c.ID] = slices.Clone(cached)
		if !known {
			request.WriteString(withFirstParent(c) + "\n")
		}
	}
	if request.Len() == 0 {
		return changes, nil
	}
	err := r.compare(request.String(), func(commit string, diff []Change) {
		changes[commit] = slices.Clone(r.changes.Add(commit, diff))
	})
	return changes, err
}

// ChangesSince compares a commit with any other. Both are full ids. It shares its git process with Changes.
func (r *Repo) ChangesSince(from, commit string) (changes []Change, err error) {
	r.diffTree.Lock()
	defer r.diffTree.Unlock()
	err = r.compare(commit+" "+from+"\n", func(_ string, diff []Change) { changes = diff })
	return changes, err
}

// compare sends lines to `diff-tree --stdin`, and visits each answer. The caller holds its lock.
func (r *Repo) compare(request string, visit func(commit string, diff []Change)) error {
	err := r.diffTree.start(r.command, withSmallCaches("diff-tree", "--stdin", "--always", "-r", "-z", "--root", "--no-renames", "--ignore-submodules=none")...)
	if err != nil {
		return err
	}
	r.diffTree.send(request + endOfBatch)
	if err := readCommitDiffs(r.diffTree.out, visit); err != nil {
		return r.diffTree.fail(err)
	}
	return nil
}

// ReadAhead starts on what Changes will soon be asked, while the caller does other work.
func (r *Repo) ReadAhead(commits []*Commit) {
	r.background.Go(func() { _, _ = r.Changes(commits) }) // a failure that matters is met again
}

// withFirstParent is the line that makes `diff-tree --stdin` treat a merge like any commit.
func withFirstParent(c *Commit) string {
	if len(c.Parents) == 0 {
		return c.ID
	}
	return c.ID + " " + c.Parents[0]
}

// readCommitDiffs reads each commit's id and diff, up to endOfBatch.
func readCommitDiffs(out *bufio.Reader, visit func(commit string, diff []Change)) error {
	for !skip(out, endOfBatch) {
		heading, err := readField(out)
		if err != nil {
			return err
		}
		commit := string(heading)
		diff, err := readRawDiff(out, nil)
		if err != nil {
			return err
		}
		visit(commit, diff)
	}
	return nil
}

// skip reads past a text if that comes next, and reports whether it did.
func skip(out *bufio.Reader, expected string) bool {
	if next, _ := out.Peek(len(expected)); string(next) != expected {
		return false
	}
	_, _ = out.Discard(len(expected)) // those bytes are in the buffer
	return true
}

// StagedChanges compares the index with HEAD. Before the first commit it finds nothing.
func (r *Repo) StagedChanges() ([]Change, error) {
	staged, err := r.StagedSince("HEAD")
	if err != nil {
		if _, unborn := r.Commit("HEAD"); errors.Is(unborn, fs.ErrNotExist) {
			return nil, nil
		}
	}
	return staged, err
}

// StagedSince compares the index with a commit.
func (r *Repo) StagedSince(commit string) ([]Change, error) {
	return rawDiff(r.offline("diff-index", "--cached", "-z", "--no-renames", "--ignore-submodules=none", commit, "--"))
}

// TreeChanges lists the files that differ between two trees.
func (r *Repo) TreeChanges(from, to string) ([]Change, error) {
	return rawDiff(r.command("diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", from, to))
}
