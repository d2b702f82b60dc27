package snapshot

import (
	"io/fs"
	"os"
	"path"
	"strings"

	"ctxjournal/internal/agents"
)

// ContextFilesAbove lists the context files on disk that speak for some files: those in the folders above them,
// and in the hidden folders there. Unlike a snapshot, it needs no git process.
func ContextFilesAbove(root string, names []string) (found []string) {
	const deepest = 3 // as in .claude/skills/NAME/
	disk, seen := os.DirFS(root), map[string]bool{}
	var list func(dir string, depth int)
	list = func(dir string, depth int) {
		entries, _ := fs.ReadDir(disk, dir) // a folder that is gone has none
		for _, entry := range entries {
			name := path.Join(dir, entry.Name())
			isHidden := depth > 0 || strings.HasPrefix(entry.Name(), ".") && entry.Name() != ".git"
			if !entry.IsDir() && agents.Classify(name) != agents.NotContext {
				found = append(found, name)
			} else if entry.IsDir() && isHidden && depth < deepest {
				list(name, depth+1)
			}
		}
	}
	for _, name := range names {
		for dir := Parent(name); !seen[dir]; dir = Parent(dir) {
			seen[dir] = true
			list(dir, 0)
		}
	}
	return found
}
