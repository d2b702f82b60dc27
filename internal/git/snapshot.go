package git

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/files"
)

// File modes as git records them.
const (
	ModeFile      = "100644"
	ModeSymlink   = "120000"
	ModeFolder    = "040000"
	ModeSubmodule = "160000"
	modeTree      = "40000" // a folder, as a tree object spells it
)

// IsRegular reports whether a mode is that of a file, executable or not.
func IsRegular(mode string) bool { return strings.HasPrefix(mode, "100") }

// treeEntry is one name in a tree object.
type treeEntry struct{ mode, name, id string }

// Snapshot reads the files of one commit. It is not safe for concurrent use.
type Snapshot struct {
	repo   *Repo
	commit string
	trees  map[string][]treeEntry
}

// At returns the files of a commit; "" stands for no files at all.
func (r *Repo) At(commit string) *Snapshot {
	return &Snapshot{repo: r, commit: commit, trees: map[string][]treeEntry{}}
}

// CommitOf returns the commit whose files a snapshot holds or drafts changes to, or "" if they are not a commit's.
func CommitOf(from files.Snapshot) string {
	switch from := from.(type) {
	case *Snapshot:
		return from.commit
	case *files.Draft:
		return CommitOf(from.Base())
	}
	return ""
}

// Read returns a regular file's text, through its smudge filter if it has one, or fs.ErrNotExist.
func (s *Snapshot) Read(name string) (string, error) { return s.ReadUpTo(name, files.MaxSize) }

// ReadUpTo is Read, but refuses a file over limit bytes without reading it.
func (s *Snapshot) ReadUpTo(name string, limit int64) (string, error) {
	entry, err := s.find(name)
	if err != nil {
		return "", err
	}
	if !IsRegular(entry.mode) {
		return "", fmt.Errorf("%s: %w", name, files.ErrNotFile)
	}
	if s.predatesFilter(name) {
		return s.repo.fileContent(name, entry.id, limit)
	}
	return s.repo.FileText(name, entry.id, limit)
}

// List returns the names in a folder, sorted, or fs.ErrNotExist.
func (s *Snapshot) List(dir string) ([]string, error) {
	entries, err := s.tree(dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.name
	}
	return names, err
}

func (s *Snapshot) find(name string) (treeEntry, error) {
	entries, err := s.tree(path.Dir(name))
	if err != nil {
		return treeEntry{}, err
	}
	base := path.Base(name)
	for _, entry := range entries {
		if entry.name == base {
			return entry, nil
		}
	}
	return treeEntry{}, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
}

func (s *Snapshot) tree(dir string) ([]treeEntry, error) {
	if entries, known := s.trees[dir]; known || s.commit == "" && dir == "." {
		return entries, nil
	}
	name := s.commit + "^{tree}"
	if dir != "." {
		entry, err := s.find(dir)
		if err != nil {
			return nil, err
		}
		if entry.mode != modeTree {
			return nil, fmt.Errorf("%s: %w", dir, files.ErrNotFile)
		}
		name = entry.id
	}
	object, err := s.repo.Object(name)
	if errors.Is(err, fs.ErrNotExist) {
		// Only a commit that does not exist, such as HEAD before the first one, has no files.
		if _, err = s.repo.Object(s.commit); err == nil {
			err = missingContent(Short(s.commit) + ":" + dir)
		}
	}
	if err != nil {
		return nil, err
	}
	s.trees[dir] = parseTree(object)
	return s.trees[dir], nil
}

func parseTree(tree Object) []treeEntry {
	var entries []treeEntry
	for rest, size := tree.Data, len(tree.ID)/2; rest != ""; rest = rest[size:] {
		var entry treeEntry
		entry.mode, rest, _ = strings.Cut(rest, " ")
		entry.name, rest, _ = strings.Cut(rest, "\x00")
		if len(rest) < size {
			break
		}
		entry.mode, entry.id = strings.TrimPrefix(entry.mode, "0"), hex.EncodeToString([]byte(rest[:size]))
		entries = append(entries, entry)
	}
	return entries
}

// BlobID names a file's content without reading it, or is "" for an absent file.
func (s *Snapshot) BlobID(name string) (string, error) {
	entry, err := s.find(name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, files.ErrNotFile) {
		return "", nil
	}
	return entry.id, err
}

// Paths lists all of the snapshot's files.
func (s *Snapshot) Paths() ([]string, error) {
	if s.commit == "" {
		return nil, nil
	}
	out, err := output(s.repo.offline("ls-tree", "-r", "-z", "--name-only", "--full-tree", s.commit))
	return records(out), err
}

// Find lists the files of one name below the top folder.
func (s *Snapshot) Find(name string) ([]string, error) {
	paths, err := s.Paths()
	return slices.DeleteFunc(paths, func(file string) bool { return !strings.HasSuffix(file, "/"+name) }), err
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
