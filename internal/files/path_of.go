package files

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/text/unicode/norm"
)

// From returns the location of a path that is absolute, or else starts at dir.
func From(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

// PathOf turns an absolute location, which need not exist, into a slash path from the top of the tree. Folders are
// compared by identity and named as they are on disk: macOS and Windows accept another letter case, and macOS decomposed accents.
func (t Tree) PathOf(location string) (name string, inside bool) {
	top, err := os.Stat(string(t))
	if err != nil {
		return "", false
	}
	var parts []string
	for at := filepath.Clean(location); !isFile(at, top); at = filepath.Dir(at) {
		if at == filepath.Dir(at) {
			return "", false
		}
		parts = append(parts, filepath.Base(at))
	}
	slices.Reverse(parts)
	return t.asListed(parts), true
}

func isFile(location string, file os.FileInfo) bool {
	info, err := os.Stat(location)
	return err == nil && os.SameFile(info, file)
}

// asListed joins the parts of a path, each as its folder lists it.
func (t Tree) asListed(parts []string) string {
	name := "."
	for _, part := range parts {
		name = path.Join(name, listedName(filepath.Join(string(t), name), part))
	}
	if runtime.GOOS == "darwin" { // where git composes accents, whatever the disk holds
		return norm.NFC.String(name)
	}
	return name
}

// listedName returns the name under which a folder lists what it opens as typed. What cannot be found keeps that spelling.
func listedName(dir, typed string) string {
	wanted, err := os.Lstat(filepath.Join(dir, typed))
	if err != nil {
		return typed
	}
	entries, _ := os.ReadDir(dir)
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == typed }) {
		return typed
	}
	for _, entry := range entries {
		if isFile(filepath.Join(dir, entry.Name()), wanted) && entry.Type() == wanted.Mode().Type() {
			return entry.Name()
		}
	}
	return typed
}
