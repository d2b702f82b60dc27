package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Log lists the commits that `git rev-list` selects with these arguments.
func (r *Repo) Log(selection ...string) ([]*Commit, error) {
	var commits []*Commit
	err := r.EachCommit(func(c *Commit) bool {
		commits = append(commits, c)
		return true
	}, selection...)
	return commits, err
}

// EachCommit is Log as a stream, which ends early when visit returns false.
func (r *Repo) EachCommit(visit func(*Commit) bool, selection ...string) error {
	args := append([]string{"rev-list", "--no-commit-header", "--encoding=UTF-8", "--date=raw", "--format=%H %T %P%n%ae%n%ad%n%B%x00"}, selection...)
	cmd := r.command(args...)
	cmd.Env = append(cmd.Env, "GIT_FLUSH=0") // else one write for each commit
	return stream(cmd, func(out io.Reader) error {
		reader := bufio.NewReaderSize(out, 256<<10)
		for {
			record, err := reader.ReadString(0)
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil {
				return fmt.Errorf("reading git rev-list: %w", err)
			}
			if !visit(parseListed(record)) {
				return errStop
			}
		}
	})
}

// parseListed reads one commit in the format that EachCommit asks for.
func parseListed(record string) *Commit {
	ids, rest, _ := strings.Cut(strings.TrimPrefix(record[:len(record)-1], "\n"), "\n")
	author, rest, _ := strings.Cut(rest, "\n")
	date, message, _ := strings.Cut(rest, "\n")
	id, rest, _ := strings.Cut(ids, " ")
	tree, parents, _ := strings.Cut(rest, " ")
	return &Commit{ID: id, Tree: tree, Parents: strings.Fields(parents), Author: author, When: parseTime(date), Message: message}
}

// ParentsLast puts right the few places where git's default order, by date, lists a parent before one of its children.
// With --date-order git does the same, but prints nothing until it holds all of history in memory.
func ParentsLast(commits []*Commit) []*Commit {
	waiting := NewCommitSet(commits)
	ordered := make([]*Commit, len(commits))
	next := len(commits)
	var place func(c *Commit)
	place = func(c *Commit) {
		if c == nil {
			return
		}
		delete(waiting, c.ID)
		for _, parent := range c.Parents {
			place(waiting[parent])
		}
		next--
		ordered[next] = c
	}
	for i := len(commits) - 1; i >= 0; i-- {
		place(waiting[commits[i].ID])
	}
	return ordered[next:]
}

// Authors lists the distinct names, after .mailmap, among the latest commits since a time.
func (r *Repo) Authors(since time.Time, commits int) ([]string, error) {
	out, err := r.run("rev-list", "--no-commit-header", "--format=%aN", "--since="+since.Format(time.RFC3339), "-n", strconv.Itoa(commits), "HEAD", "--")
	return slices.Compact(slices.Sorted(slices.Values(lines(out)))), err
}

// AddedBy returns the latest first-parent ancestor of tip that added a file. At the edge of a
// shallow clone it has no parents. It compares trees only, so it needs no file's content.
func (r *Repo) AddedBy(tip, file string) (*Commit, error) {
	out, err := r.run("--literal-pathspecs", "log", "-1", "--first-parent", "--root", "--no-renames",
		"--diff-filter=A", "--no-patch", "--format=%H %P", tip, "--", file)
	if err != nil {
		return nil, err
	}
	ids := strings.Fields(out)
	if len(ids) == 0 {
		return nil, &fs.PathError{Op: "find the commit that added", Path: file, Err: fs.ErrNotExist}
	}
	return &Commit{ID: ids[0], Parents: ids[1:]}, nil
}

// WhenAdded is AddedBy for many files in one pass over history, and gives the author dates of those commits.
// A file that no commit added is left out.
func (r *Repo) WhenAdded(tip string, files []string) (map[string]time.Time, error) {
	added, sought := map[string]time.Time{}, map[string]bool{}
	for _, file := range files {
		sought[file] = true
	}
	if len(sought) == 0 {
		return added, nil
	}
	cmd := r.offline("--literal-pathspecs", "log", "--stdin", "--first-parent", "--root", "--no-renames",
		"--diff-filter=A", "--name-only", "-z", "--date=raw", "--format=/%ad", tip) // no path starts with a slash
	cmd.Stdin = strings.NewReader("--\n" + strings.Join(files, "\n") + "\n")
	return added, stream(cmd, func(out io.Reader) error {
		reader := bufio.NewReader(out)
		var when time.Time
		for len(sought) > 0 {
			record, err := reader.ReadString(0)
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return fmt.Errorf("reading git log: %w", err)
			}
			record = strings.TrimPrefix(record[:len(record)-1], "\n")
			if date, isDate := strings.CutPrefix(record, "/"); isDate {
				when = parseTime(date)
			} else if sought[record] {
				added[record] = when
				delete(sought, record)
			}
		}
		return errStop
	})
}

// Arrivals lists the selected commits, along first parents and newest first, that added one of the paths or a file below it.
// Before the first commit, HEAD selects none.
func (r *Repo) Arrivals(paths []string, selection ...string) ([]string, error) {
	args := []string{"--literal-pathspecs", "log", "--ignore-missing", "--first-parent", "--no-renames",
		"--diff-filter=A", "--no-patch", "--format=%H"}
	out, err := output(r.offline(slices.Concat(args, selection, []string{"--"}, paths)...))
	return strings.Fields(out), err
}
