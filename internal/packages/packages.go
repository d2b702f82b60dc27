// Package packages finds the packages of a repository that has several.
package packages

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/files"
)

// Finder says which package holds a folder. It lists each folder once.
type Finder struct {
	from    files.Snapshot
	names   map[string][]string // in each folder
	holding map[string]string   // what Holding has answered
}

// NewFinder starts with nothing listed.
func NewFinder(from files.Snapshot) Finder {
	return Finder{from: from, names: map[string][]string{}, holding: map[string]string{}}
}

// Holding returns the nearest package at or above a folder. It is "" if there is none below the top, or the repository has no other.
func (f Finder) Holding(folder string) string {
	if folder == "." {
		return ""
	}
	found, known := f.holding[folder]
	switch {
	case known:
	case !f.isPackage(folder):
		found = f.Holding(path.Dir(folder))
	case f.hasOtherThan(folder):
		found = folder
	}
	f.holding[folder] = found
	return found
}

func (f Finder) list(folder string) []string {
	names, known := f.names[folder]
	if !known {
		names, _ = f.from.List(folder) // a file, or what cannot be listed, has nothing in it
		f.names[folder] = names
	}
	return names
}

// isPackage reports whether a folder has a manifest, or is one of those in packages/ and its like.
func (f Finder) isPackage(folder string) bool {
	if slices.ContainsFunc(strings.Split(folder, "/"), holdsNoPackages) {
		return false
	}
	names := f.list(folder)
	return len(names) > 0 && isGroup(path.Dir(folder)) || slices.ContainsFunc(names, isManifest)
}

// hasOtherThan reports whether there is another package around one, beside it, or beside a folder that holds it.
func (f Finder) hasOtherThan(own string) bool {
	for dir := own; dir != "."; dir = path.Dir(dir) {
		parent := path.Dir(dir)
		isWorkspace := parent == "." && isGroup(dir) // its manifest only lists the packages
		if !isWorkspace && slices.ContainsFunc(f.list(parent), isManifest) {
			return true
		}
		for _, name := range f.list(parent) {
			if other := path.Join(parent, name); other != dir && !strings.Contains(name, ".") && f.hasPackage(other) {
				return true
			}
		}
	}
	return false
}

// hasPackage reports whether a folder is a package, or a group with one in it.
func (f Finder) hasPackage(folder string) bool {
	isPackage := func(name string) bool { return f.isPackage(path.Join(folder, name)) }
	return f.isPackage(folder) || isGroup(folder) && slices.ContainsFunc(f.list(folder), isPackage)
}
