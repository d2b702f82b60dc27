package journal

import (
	"path"
	"strings"

	"ctxjournal/internal/files"
)

// folderCache says which paths a snapshot has, and lists each folder once.
type folderCache struct {
	from  files.Snapshot
	names map[string]map[string]bool
}

func newFolderCache(from files.Snapshot) folderCache {
	return folderCache{from: from, names: map[string]map[string]bool{}}
}

// exists takes a file, or a folder with or without its final slash.
func (c folderCache) exists(name string) bool {
	dir, base := path.Split(strings.TrimSuffix(name, "/"))
	names, listed := c.names[dir]
	if !listed {
		names = map[string]bool{}
		if dir == "" || dir != "/" && c.exists(dir) {
			found, _ := c.from.List(path.Clean(dir)) // what cannot be listed holds nothing
			for _, name := range found {
				names[name] = true
			}
		}
		c.names[dir] = names
	}
	return names[base]
}
