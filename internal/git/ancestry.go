package git

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Reaches reports whether commit is one of tips or an ancestor of one.
func (r *Repo) Reaches(tips []string, commit string) (bool, error) {
	for _, tip := range tips {
		if _, err := r.run("merge-base", "--is-ancestor", commit, tip); !exited(err, 1) {
			return err == nil, err
		}
	}
	return false, nil
}

// Ancestors returns those of the commits that tip contains, in their given order. It skips any that no longer exist.
func (r *Repo) Ancestors(tip string, commits []string) ([]*Commit, error) {
	outside, err := r.feed(strings.Join(commits, "\n")+"\n^"+tip+"\n", "rev-list", "--ignore-missing", "--stdin")
	if err != nil {
		return nil, err
	}
	var found []*Commit
	for _, id := range commits {
		if c, err := r.Commit(id); err == nil && !strings.Contains(outside, id) {
			found = append(found, c)
		}
	}
	return found, nil
}

// ForkPoint returns the newest commit that both base and tip descend from; base itself if this clone holds none.
func (r *Repo) ForkPoint(base, tip string) (string, error) {
	commit, err := r.Commit(base)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%q is not a commit in this clone; check the name, or fetch it", base)
	} else if err != nil {
		return "", err
	}
	ancestor, err := r.CommonAncestor(commit.ID, tip)
	if err != nil {
		return "", err
	}
	return cmp.Or(ancestor, commit.ID), nil
}

// FirstRoot returns the commit at the end of a commit's line of first parents.
func (r *Repo) FirstRoot(commit string) (string, error) {
	out, err := r.run("rev-list", "--first-parent", "--max-parents=0", commit, "--")
	return strings.TrimSpace(out), err
}

// ReachesShallowEdge reports whether a selection of commits includes one whose parents this clone lacks.
func (r *Repo) ReachesShallowEdge(selection ...string) (bool, error) {
	edge, err := os.ReadFile(filepath.Join(r.CommonDir, "shallow"))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	roots, err := r.run(append([]string{"rev-list", "--max-parents=0"}, selection...)...)
	return slices.ContainsFunc(lines(roots), func(id string) bool { return strings.Contains(string(edge), id) }), err
}
