package files

import (
	"errors"
	"path"
	"strings"
	"syscall"
)

// FolderCache says which paths a snapshot has, and lists each folder once.
type FolderCache struct {
	from  Snapshot
	names map[string]map[string]bool // nil for a folder that could not be listed
}

// NewFolderCache starts with nothing listed.
func NewFolderCache(from Snapshot) FolderCache {
	return FolderCache{from: from, names: map[string]map[string]bool{}}
}

// Exists takes a file, or a folder with or without its final slash. In a folder that cannot be listed, nothing is known to be gone.
func (c FolderCache) Exists(name string) bool {
	dir, base := path.Split(strings.TrimSuffix(name, "/"))
	names, listed := c.names[dir]
	if !listed {
		names = c.list(dir)
		c.names[dir] = names
	}
	return names == nil || names[base]
}

func (c FolderCache) list(dir string) map[string]bool {
	names := map[string]bool{}
	if dir == "/" || dir != "" && !c.Exists(dir) {
		return names
	}
	found, err := c.from.List(path.Clean(dir))
	isNoFolder := IsAbsent(err) || errors.Is(err, syscall.ENOTDIR)
	if err != nil && !isNoFolder {
		return nil
	}
	for _, name := range found {
		names[name] = true
	}
	return names
}
