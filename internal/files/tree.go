package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// ErrOutside means that a path is not read or written, because of where it leads.
var ErrOutside = errors.New("leads out of the work tree")

// ErrDangling means that a path leads through a symlink to nothing.
var ErrDangling = errors.New("is a symlink to a path that does not exist")

// ErrNotFile means that a path is a symlink, folder or submodule, or lies below one that is not a folder.
var ErrNotFile = errors.New("not a regular file")

// IsAbsent reports whether an error says that a path leads to nothing, or not to the kind of thing that was asked for.
func IsAbsent(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrNotFile) }

// Tree is a folder on disk, usually the top of a work tree.
type Tree string

// Inside reports whether a slash path stays in the work tree and out of any .git.
func Inside(name string) bool {
	isGit := func(part string) bool { // also as Windows reads names
		part = strings.TrimRight(part, ". ")
		return strings.EqualFold(part, ".git") || strings.EqualFold(part, "git~1")
	}
	return filepath.IsLocal(name) && !slices.ContainsFunc(strings.FieldsFunc(name, func(c rune) bool { return c == '/' || c == '\\' }), isGit)
}

// AtOrBelow reports whether a slash path is top itself, or lies below it.
func AtOrBelow(name, top string) bool {
	rest, found := strings.CutPrefix(name, top)
	return found && (rest == "" || rest[0] == '/')
}

// Resolve follows the symlinks in a path, which need not exist, and returns the real path
// relative to the tree. It refuses one that leads out of the tree or into .git.
func (t Tree) Resolve(name string) (string, error) {
	top, err := filepath.EvalSymlinks(string(t))
	if err != nil {
		return "", err
	}
	absent := ""
	for known := path.Clean(name); ; known, absent = path.Dir(known), path.Join(path.Base(known), absent) {
		target, err := filepath.EvalSymlinks(filepath.Join(top, known))
		if errors.Is(err, fs.ErrNotExist) {
			if _, err := os.Lstat(filepath.Join(top, known)); err == nil {
				return "", fmt.Errorf("%s %w", known, ErrDangling)
			}
			continue
		}
		if err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
		relative, err := filepath.Rel(top, filepath.Join(target, absent))
		relative = filepath.ToSlash(relative)
		if err != nil || !Inside(relative) {
			return "", fmt.Errorf("%s %w", name, ErrOutside)
		}
		return relative, nil
	}
}

// locate is Resolve for an absolute path.
func (t Tree) locate(name string) (string, error) {
	resolved, err := t.Resolve(name)
	return filepath.Join(string(t), resolved), err
}

// Read returns a file's content.
func (t Tree) Read(name string) (string, error) { return t.ReadUpTo(name, MaxSize) }

// ReadUpTo is Read, but refuses a file over limit bytes without reading it.
func (t Tree) ReadUpTo(name string, limit int64) (string, error) {
	location, info, err := t.stat(name)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a regular file", name)
	case info.Size() > limit:
		return "", TooLarge(name, limit)
	}
	file, err := OpenQuickly(location)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var content strings.Builder
	content.Grow(int(info.Size()))
	_, err = io.Copy(&content, io.LimitReader(file, info.Size()+1)) // the limit also sizes the buffer
	if err == nil && int64(content.Len()) > info.Size() {           // it has grown since
		_, err = io.Copy(&content, file)
	}
	return content.String(), err
}

// OpenQuickly opens a regular file or a folder for reading, with half the system calls of os.Open.
// It does not wait if a pipe has taken the file's place.
func OpenQuickly(location string) (*os.File, error) {
	return os.OpenFile(location, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// stat locates a path and describes what is there. Most paths have no symlink in them, and need only a look at each part.
func (t Tree) stat(name string) (location string, info fs.FileInfo, err error) {
	isPlain := runtime.GOOS != "windows" && name == path.Clean(name) && Inside(name) // Windows has other names for a file
	location = string(t)
	for part := range strings.SplitSeq(name, "/") {
		if isPlain {
			location += "/" + part
			info, err = os.Lstat(location)
			if errors.Is(err, fs.ErrNotExist) {
				return "", nil, &fs.PathError{Op: "stat", Path: filepath.Join(string(t), name), Err: errors.Unwrap(err)}
			}
			isPlain = err == nil && info.Mode()&fs.ModeSymlink == 0
		}
	}
	if isPlain {
		return location, info, nil
	}
	location, err = t.locate(name)
	if err == nil {
		info, err = os.Stat(location)
	}
	return location, info, err
}

// List returns the names in a folder, sorted.
func (t Tree) List(dir string) ([]string, error) {
	location, err := t.locate(dir)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(location)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}
