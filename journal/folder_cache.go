package journal

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"syscall"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// folderCache says which paths a snapshot has, and lists each folder once.
type folderCache struct {
	from  files.Snapshot
	names map[string]map[string]bool // nil for a folder that could not be listed
}

func newFolderCache(from files.Snapshot) folderCache {
	return folderCache{from: from, names: map[string]map[string]bool{}}
}

// exists takes a file, or a folder with or without its final slash. In a folder that cannot be listed, nothing is known to be gone.
func (c folderCache) exists(name string) bool {
	dir, base := path.Split(strings.TrimSuffix(name, "/"))
	names, listed := c.names[dir]
	if !listed {
		names = c.list(dir)
		c.names[dir] = names
	}
	return names == nil || names[base]
}

func (c folderCache) list(dir string) map[string]bool {
	names := map[string]bool{}
	if dir == "/" || dir != "" && !c.exists(dir) {
		return names
	}
	found, err := c.from.List(path.Clean(dir))
	isNoFolder := errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, git.ErrNotFile)
	if err != nil && !isNoFolder {
		return nil
	}
	for _, name := range found {
		names[name] = true
	}
	return names
}
