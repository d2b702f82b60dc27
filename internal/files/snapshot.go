// Package files reads and writes inside one folder: locked, atomically, and never through a link that leaves it.
package files

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// Snapshot is a set of files: a commit, the index or the work tree. Paths use "/" and are
// relative to its top, which is ".". An absent path gives fs.ErrNotExist.
type Snapshot interface {
	Read(path string) (string, error)
	List(dir string) ([]string, error)
}

// Resolver is a snapshot that knows its symlinks, as Tree does.
type Resolver interface {
	Resolve(name string) (string, error)
}

// Folder is a snapshot on disk, which can take edits.
type Folder interface {
	Snapshot
	Resolver
	ReadUpTo(name string, limit int64) (string, error)
	Apply(edits []Edit) error
}

// ReadOrEmpty reads a file that may be absent.
func ReadOrEmpty(from Snapshot, path string) (content string, exists bool, err error) {
	content, err = from.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	}
	return content, err == nil, err
}

// Exists reports whether there is such a file, whatever its size.
func Exists(from Snapshot, name string) (bool, error) {
	_, exists, err := ReadOrEmpty(Limited(from, 1<<20), name)
	if errors.Is(err, ErrTooLarge) {
		return true, nil
	}
	return exists, err
}

// Resolve follows the symlinks in a path, if the snapshot has any.
func Resolve(from Snapshot, name string) (string, error) {
	if links, known := from.(Resolver); known {
		return links.Resolve(name)
	}
	return path.Clean(name), nil
}

// OtherCase returns the file that has an absent path's name in another letter case, or "".
func OtherCase(from Snapshot, name string) string {
	dir, base := path.Split(name)
	names, _ := from.List(path.Clean(dir))
	if other := OtherCaseAmong(names, base); other != "" {
		return dir + other
	}
	return ""
}

// OtherCaseAmong is OtherCase for the names in one folder.
func OtherCaseAmong(names []string, name string) string {
	if i := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) }); i >= 0 && !slices.Contains(names, name) {
		return names[i]
	}
	return ""
}

// OnDisk reports whether anything is at a location on disk, even a broken symlink.
func OnDisk(location string) bool {
	_, err := os.Lstat(location)
	return err == nil
}
