package check

import (
	"path"
	"slices"
	"strings"
	"sync"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/pathhistory"
)

// maxFileSize is the largest context file that is read. Claude Code skips a larger one.
const maxFileSize = 4 << 20

// folder stands in a listing's index for a path that is not a file.
const folder = -1

// listing is every path of one snapshot. Only read may be called concurrently.
type listing struct {
	repo  *git.Repo
	disk  files.Tree // where contents are read; "" for blobs
	files []git.File // in path order

	index    map[string]int // into files, or folder
	folders  []string       // the top first
	portals  bool           // is any entry a symlink or a submodule?
	named    func() map[string][]string
	children func() map[string][]string
	targets  map[string]string // of symlinks
	globs    map[string]bool   // whether each matches
	blobs    map[string]int    // how many files have each; see copies
	unread   unreadFiles
}

func newListing(repo *git.Repo, disk files.Tree, entries []git.File) *listing {
	l := &listing{repo: repo, disk: disk, files: entries, index: make(map[string]int, len(entries)*5/4),
		targets: map[string]string{}, globs: map[string]bool{}}
	l.index["."], l.folders = folder, []string{"."}
	for i, file := range entries {
		l.index[file.Path] = i
		l.portals = l.portals || file.Mode == git.ModeSymlink || file.Mode == git.ModeSubmodule
		for dir := parent(file.Path); !l.has(dir); dir = parent(dir) {
			l.index[dir], l.folders = folder, append(l.folders, dir)
		}
	}
	group := func(key func(string) string) func() map[string][]string {
		return sync.OnceValue(func() map[string][]string {
			groups := make(map[string][]string, len(entries)/2)
			for _, dir := range l.folders[1:] {
				groups[key(dir)] = append(groups[key(dir)], dir)
			}
			for _, file := range entries {
				groups[key(file.Path)] = append(groups[key(file.Path)], file.Path)
			}
			return groups
		})
	}
	l.named, l.children = group(path.Base), group(parent)
	return l
}

// parent is path.Dir for a path that is already clean.
func parent(name string) string {
	if slash := strings.LastIndexByte(name, '/'); slash > 0 {
		return name[:slash]
	}
	return "."
}

// under returns a path relative to a folder that holds it.
func under(dir, name string) (string, bool) {
	if dir == "." {
		return name, true
	}
	if len(name) > len(dir) && name[len(dir)] == '/' && name[:len(dir)] == dir {
		return name[len(dir)+1:], true
	}
	return name, false
}

func escapes(name string) bool { return name == ".." || strings.HasPrefix(name, "../") }

func (l *listing) has(name string) bool {
	_, found := l.index[name]
	return found
}

func (l *listing) isFolder(name string) bool { return l.index[name] == folder }

func (l *listing) file(name string) (git.File, bool) {
	if i, found := l.index[name]; found && i != folder {
		return l.files[i], true
	}
	return git.File{}, false
}

// below returns the files in a folder, at any depth.
func (l *listing) below(dir string) []git.File {
	if dir == "." {
		return l.files
	}
	byPath := func(f git.File, name string) int { return strings.Compare(f.Path, name) }
	from, _ := slices.BinarySearchFunc(l.files, dir+"/", byPath)
	to, _ := slices.BinarySearchFunc(l.files, dir+"0", byPath) // '0' follows '/'
	return l.files[from:to]
}

// ending lists the paths whose last parts are tail.
func (l *listing) ending(tail string) []string {
	var found []string
	for _, name := range l.named()[path.Base(tail)] {
		if pathhistory.HasTail(name, tail) {
			found = append(found, name)
		}
	}
	return found
}

// locate follows the symlinks in a path. It counts as present what cannot be seen from here:
// anything in a submodule, or behind a link that leaves the repository.
func (l *listing) locate(name string) (actual string, present bool) {
	const mostLinks = 16
	for range mostLinks {
		if !l.portals {
			break
		}
		known := name
		for !l.has(known) {
			known = parent(known)
		}
		entry, _ := l.file(known)
		if entry.Mode == git.ModeSubmodule {
			return name, true
		}
		if entry.Mode != git.ModeSymlink {
			break
		}
		target := l.linkTarget(entry)
		if name = path.Join(parent(known), target, name[len(known):]); target == "" || path.IsAbs(target) || escapes(name) {
			return known, true
		}
	}
	return name, l.has(name)
}

func (l *listing) exists(name string) bool {
	_, present := l.locate(name)
	return present
}

func (l *listing) linkTarget(link git.File) string {
	if target, known := l.targets[link.Path]; known {
		return target
	}
	blob, err := l.repo.Object(link.ID)
	if err != nil { // the link then leads out of sight
		l.unread.note(link.Path, err)
	}
	l.targets[link.Path] = blob.Data
	return blob.Data
}

// copies is how many files have a blob.
func (l *listing) copies(blob string) int {
	if l.blobs == nil {
		l.blobs = make(map[string]int, len(l.files))
		for _, file := range l.files {
			l.blobs[file.ID]++
		}
	}
	return l.blobs[blob]
}

// read returns a regular file's content. It notes a failure, so a caller that can do without the file may go on.
func (l *listing) read(name string) (string, error) {
	content, err := l.content(name)
	if err != nil {
		l.unread.note(name, err)
	}
	return content, err
}

func (l *listing) content(name string) (string, error) {
	entry, _ := l.file(name)
	if l.disk != "" && !entry.Sparse {
		return l.disk.ReadUpTo(name, maxFileSize)
	}
	return l.repo.FileText(name, entry.ID, maxFileSize)
}
