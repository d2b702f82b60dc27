package git

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
)

// Further modes, as git prints them.
const (
	ModeFolder    = "040000"
	ModeSubmodule = "160000"
)

// File is one entry of the index, or of a commit's whole tree.
type File struct {
	Path, Mode, ID string
	Sparse         bool // left out of the work tree on purpose
}

// IndexFiles lists the index in path order. A conflicted path appears once.
func (r *Repo) IndexFiles() ([]File, error) {
	out, err := r.run("ls-files", "-z", "--stage", "-t")
	listed := records(out)
	found := make([]File, len(listed))
	for i, record := range listed { // "H 100644 ID 0\tPATH"
		meta, name, _ := strings.Cut(record, "\t")
		found[i] = File{Path: name, Mode: meta[2:8], ID: meta[9 : len(meta)-2], Sparse: meta[0] == 'S'}
	}
	return slices.CompactFunc(found, func(a, b File) bool { return a.Path == b.Path }), err
}

// CommitFiles lists a commit's files in path order.
func (r *Repo) CommitFiles(commit string) ([]File, error) {
	out, err := output(r.offline("ls-tree", "-r", "-z", "--full-tree", commit))
	listed := records(out)
	found := make([]File, len(listed))
	for i, record := range listed { // "100644 blob ID\tPATH"
		meta, name, _ := strings.Cut(record, "\t")
		found[i] = File{Path: name, Mode: meta[:6], ID: meta[strings.LastIndexByte(meta, ' ')+1:]}
	}
	return found, err
}

// Paths lists all of the snapshot's files.
func (s *Snapshot) Paths() ([]string, error) {
	if s.commit == "" {
		return nil, nil
	}
	out, err := output(s.repo.offline("ls-tree", "-r", "-z", "--name-only", "--full-tree", s.commit))
	return records(out), err
}

// IndexPaths lists the paths in the index that match any of the globs.
func (r *Repo) IndexPaths(globs ...string) ([]string, error) {
	out, err := r.run(append([]string{"ls-files", "-z", "--"}, globs...)...)
	return slices.Compact(records(out)), err
}

// UntrackedFiles lists the files on disk that git neither tracks nor ignores. A nested repository is left out.
func (r *Repo) UntrackedFiles() ([]string, error) {
	out, err := r.run("ls-files", "-z", "--others", "--exclude-standard")
	return slices.DeleteFunc(records(out), func(name string) bool { return strings.HasSuffix(name, "/") }), err
}

// StagedDeltas compares the index with HEAD. Before the first commit it finds nothing.
func (r *Repo) StagedDeltas() ([]Delta, error) {
	var staged []Delta
	err := stream(r.offline("diff-index", "--cached", "-z", "--no-renames", "--ignore-submodules=none", "HEAD", "--"), func(out io.Reader) (err error) {
		if staged, err = newDeltaReader(out, func(string) bool { return true }).next(); errors.Is(err, io.EOF) {
			return nil
		}
		return err
	})
	if err != nil {
		if _, unborn := r.Commit("HEAD"); errors.Is(unborn, fs.ErrNotExist) {
			return nil, nil
		}
	}
	return staged, err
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
