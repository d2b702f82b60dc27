// Package snapshot lists and reads the files of one state of a repository: a commit, the index or the work tree.
// It is the only part of check that looks at the disk.
package snapshot

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/cache"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/pathhistory"
)

// Snapshot is every path of one state of a repository.
// Matches, IsIgnored, IsOnDisk and Text fill caches, so one goroutine at a time may call them. The other methods are safe for concurrent use.
type Snapshot struct {
	Files   []git.File            // in path order
	Pending []pathhistory.Pending // how it differs from the last commit, newest first

	repo      *git.Repo
	commit    string          // whose files these are, if they are a commit's
	disk      files.Tree      // where contents are read; "" for blobs
	untracked map[string]bool // the files and folders that git does not have
	index     map[string]int  // a path's place in Files, or folder
	folders   []string        // the top first
	hasLinks  bool            // some entry is a symlink or a submodule

	children *cache.Cache[string, []string] // by folder
	byName   func() map[string][]string
	byBlob   func() map[string]int

	unstaged func() ([]git.Change, error) // how the disk differs from the index, in path order

	globs       map[string]bool // whether each matches
	ignored     map[string]bool // whether each path is
	onDisk      map[string]bool // whether each path is
	texts       map[string]string
	ignoreRules map[string][]gitignore.Pattern // by the file that has them

	mu      sync.Mutex        // guards the fields below
	targets map[string]string // of symlinks
	unread  map[string]error
}

// folder stands in the index for a path that is not a file.
const folder = -1

// OfCommit takes a snapshot of a commit. With an error, the snapshot lacks some files.
func OfCommit(repo *git.Repo, commit string) (*Snapshot, error) {
	entries, err := repo.CommitFiles(commit)
	s := newSnapshot(repo, "", entries)
	s.commit = commit
	return s, err
}

// OfIndex takes a snapshot of the index, given its staged changes.
func OfIndex(repo *git.Repo, staged []git.Change) (*Snapshot, error) {
	entries, err := repo.IndexFiles()
	s := newSnapshot(repo, "", entries)
	s.Pending = []pathhistory.Pending{{Changes: s.withEmptiedFolders(staged)}}
	return s, err
}

func newSnapshot(repo *git.Repo, disk files.Tree, entries []git.File) *Snapshot {
	s := &Snapshot{
		Files: entries, repo: repo, disk: disk, index: make(map[string]int, len(entries)*5/4),
		globs: map[string]bool{}, texts: map[string]string{},
		ignored: map[string]bool{}, onDisk: map[string]bool{}, ignoreRules: map[string][]gitignore.Pattern{},
		targets: map[string]string{}, unread: map[string]error{},
	}
	s.index["."], s.folders = folder, []string{"."}
	for i, file := range entries {
		s.index[file.Path] = i
		s.hasLinks = s.hasLinks || file.Mode == git.ModeSymlink || file.Mode == git.ModeSubmodule
		for dir := Parent(file.Path); !s.Has(dir); dir = Parent(dir) {
			s.index[dir], s.folders = folder, append(s.folders, dir)
		}
	}
	s.unstaged = sync.OnceValues(s.findUnstaged)
	s.children = cache.OfCount[string, []string](len(s.folders))
	s.byName = sync.OnceValue(s.groupByName)
	s.byBlob = sync.OnceValue(func() map[string]int {
		counts := make(map[string]int, len(entries))
		for _, file := range entries {
			counts[file.ID]++
		}
		return counts
	})
	return s
}

func (s *Snapshot) groupByName() map[string][]string {
	groups := make(map[string][]string, len(s.Files)/2)
	add := func(name string) {
		base := path.Base(name)
		groups[base] = append(groups[base], name)
	}
	for _, dir := range s.folders[1:] {
		add(dir)
	}
	for _, file := range s.Files {
		add(file.Path)
	}
	return groups
}

// withEmptiedFolders adds the deletion of each folder that lost its last file.
func (s *Snapshot) withEmptiedFolders(changes []git.Change) []git.Change {
	all, emptied := slices.Clip(changes), map[string]bool{}
	for _, d := range changes {
		for dir := Parent(d.Path); d.Status == 'D' && !s.Has(dir) && !emptied[dir]; dir = Parent(dir) {
			emptied[dir] = true
			all = append(all, git.Change{Path: dir, Status: 'D', OldMode: git.ModeFolder})
		}
	}
	return all
}

// Has reports whether a path is a file or a folder, without following symlinks.
func (s *Snapshot) Has(name string) bool {
	_, found := s.index[name]
	return found
}

// IsFolder reports whether a path is a folder.
func (s *Snapshot) IsFolder(name string) bool { return s.index[name] == folder }

// IsFile reports whether a path is a file, a symlink or a submodule.
func (s *Snapshot) IsFile(name string) bool { return s.Has(name) && !s.IsFolder(name) }

// File returns the entry of a path that is not a folder, or else the zero entry.
func (s *Snapshot) File(name string) git.File {
	if !s.IsFile(name) {
		return git.File{}
	}
	return s.Files[s.index[name]]
}

// Below returns the files in a folder, at any depth.
func (s *Snapshot) Below(dir string) []git.File {
	if dir == "." {
		return s.Files
	}
	byPath := func(f git.File, name string) int { return strings.Compare(f.Path, name) }
	from, _ := slices.BinarySearchFunc(s.Files, dir+"/", byPath)
	to, _ := slices.BinarySearchFunc(s.Files, dir+"0", byPath) // '0' follows '/'
	return s.Files[from:to]
}

// Children lists the paths directly in a folder, its folders first. The caller must not change the list.
func (s *Snapshot) Children(dir string) []string {
	if names, known := s.children.Get(dir); known {
		return names
	}
	var folders, others []string
	for rest := s.Below(dir); len(rest) > 0; {
		name := rest[0].Path
		inside, _ := Under(dir, name)
		slash := strings.IndexByte(inside, '/')
		if slash < 0 {
			others, rest = append(others, name), rest[1:]
			continue
		}
		child := name[:len(name)-len(inside)+slash]
		if s.IsFolder(child) { // in a conflict, it may be a file too
			folders = append(folders, child)
		}
		rest = rest[max(len(s.Below(child)), 1):]
	}
	return s.children.Add(dir, append(folders, others...))
}

// NamesIn lists the names in a folder, in order.
func (s *Snapshot) NamesIn(dir string) (names []string) {
	for _, name := range s.Children(dir) {
		names = append(names, path.Base(name))
	}
	slices.Sort(names)
	return names
}

// Ending lists the files and folders whose last parts are tail.
func (s *Snapshot) Ending(tail string) []string {
	var found []string
	for _, name := range s.byName()[path.Base(tail)] {
		if pathhistory.HasTail(name, tail) {
			found = append(found, name)
		}
	}
	return found
}

// Named lists the files and folders that have a name. The caller must not change the list.
func (s *Snapshot) Named(base string) []string { return s.byName()[base] }

// Copies is how many files have a blob.
func (s *Snapshot) Copies(blob string) int { return s.byBlob()[blob] }

// Read returns a regular file's content. Unread lists each failure, so a caller that can do without the file may go on.
func (s *Snapshot) Read(name string) (content string, err error) {
	if entry := s.File(name); s.disk != "" && !entry.Sparse {
		content, err = s.disk.ReadUpTo(name, agents.MaxFileSize)
	} else {
		content, err = s.repo.FileText(name, entry.ID, agents.MaxFileSize)
	}
	if err != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.unread[name] = err
	}
	return content, err
}

// Text is Read for a file that may not be there, and may be asked for many times.
func (s *Snapshot) Text(name string) (content string, readable bool) {
	if content, known := s.texts[name]; known || !s.IsFile(name) {
		return content, known
	}
	content, err := s.Read(name)
	if err == nil {
		s.texts[name] = content
	}
	return content, err == nil
}

// Unread returns why each file that was asked for could not be read.
func (s *Snapshot) Unread() map[string]error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.unread)
}
