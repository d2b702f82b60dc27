package snapshot

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/pathhistory"
)

// OfWorkTree takes a snapshot of the index, less what is gone from the disk, plus what is new there.
func OfWorkTree(repo *git.Repo) (*Snapshot, error) {
	var (
		staged                  []git.Change
		stagedErr, untrackedErr error
		diffing                 sync.WaitGroup
	)
	diffing.Go(func() { staged, stagedErr = repo.StagedChanges() })
	entries, indexErr := repo.IndexFiles()
	tree := files.Tree(repo.Root)
	index := newSnapshot(repo, tree, entries)
	gone, added, hasOthers := index.compareWithDisk()
	if hasOthers {
		var untracked []string
		untracked, untrackedErr = repo.UntrackedFiles()
		added = append(added, untracked...)
	}
	diffing.Wait()
	if err := errors.Join(stagedErr, untrackedErr, indexErr); err != nil {
		return nil, err
	}

	s := index
	var unstaged []git.Change
	if len(gone)+len(added) > 0 {
		unstaged, entries = index.applyDisk(gone, added)
		s = newSnapshot(repo, tree, entries)
	}
	s.untracked = map[string]bool{}
	for _, name := range added {
		for ; !index.Has(name); name = Parent(name) {
			s.untracked[name] = true
		}
	}
	read := func(name string) (string, error) { return tree.ReadUpTo(name, agents.MaxFileSize) }
	s.Pending = []pathhistory.Pending{{Changes: s.withEmptiedFolders(unstaged), Read: read}, {Changes: index.withEmptiedFolders(staged)}}
	return s, nil
}

// IsUntracked reports whether a path is in the snapshot, but not in git.
func (s *Snapshot) IsUntracked(name string) bool { return s.untracked[name] }

// IsPersonal reports whether a context file is one person's, so that a finding on it would differ from clone to clone.
func (s *Snapshot) IsPersonal(name string) bool {
	return s.untracked[name] && slices.Contains(agents.PersonalFiles(), path.Base(name))
}

// IsOnDisk reports whether the work tree has a path, even one that ignore rules keep out of the snapshot.
func (s *Snapshot) IsOnDisk(name string) bool {
	if s.disk == "" || slices.Contains(strings.Split(name, "/"), ".git") {
		return false
	}
	isThere, known := s.onDisk[name]
	if !known {
		_, err := s.lstat(name)
		isThere = err == nil
		s.onDisk[name] = isThere
	}
	return isThere
}

// IndexedBlob returns a file's blob in the index if the file on disk may differ from it. Else it returns "".
func (s *Snapshot) IndexedBlob(name string) string {
	if file := s.File(name); s.MayDifferFromBlob(file) {
		return file.ID
	}
	return ""
}

func (s *Snapshot) lstat(name string) (fs.FileInfo, error) {
	return os.Lstat(filepath.Join(string(s.disk), name))
}

// compareWithDisk finds the tracked files that are gone, and the personal context files, which git is told to ignore.
// It also says whether the disk has any other name that the index lacks.
// Reading each folder once is several times faster than git's look at each file.
func (s *Snapshot) compareWithDisk() (gone map[string]bool, personal []string, hasOthers bool) {
	seen, extra := make([]bool, len(s.Files)), make([][]string, len(s.folders))
	InParallel(len(s.folders), func(i int) { extra[i] = s.compareFolder(s.folders[i], seen) })
	for _, name := range slices.Concat(extra...) {
		if slices.Contains(agents.PersonalFiles(), path.Base(name)) {
			personal = append(personal, name)
		} else if name != ".git" {
			hasOthers = true
		}
	}
	gone = map[string]bool{}
	for i, file := range s.Files {
		if seen[i] || file.Sparse || file.Mode == git.ModeSubmodule {
			continue
		}
		// The disk may spell the name another way, or not list the folder.
		if _, err := s.lstat(file.Path); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
			gone[file.Path] = true
		}
	}
	return gone, personal, hasOthers
}

// compareFolder marks the tracked files that a folder has on disk, and returns its paths that the index lacks.
func (s *Snapshot) compareFolder(dir string, seen []bool) (extra []string) {
	handle, err := files.OpenQuickly(filepath.Join(string(s.disk), dir))
	if err != nil {
		return nil
	}
	defer handle.Close()
	names, _ := handle.Readdirnames(-1) // each name that is not listed gets a look of its own
	prefix := []byte(strings.TrimPrefix(dir+"/", "./"))
	name := prefix // one buffer for all the paths
	for _, base := range names {
		name = append(name[:len(prefix)], base...)
		if i, tracked := s.index[string(name)]; !tracked {
			extra = append(extra, string(name))
		} else if i != folder {
			seen[i] = true
		}
	}
	return extra
}

// applyDisk returns what happened on disk, as changes to the index and as the entries that result.
func (s *Snapshot) applyDisk(gone map[string]bool, added []string) (changes []git.Change, entries []git.File) {
	for _, file := range s.Files {
		if gone[file.Path] {
			changes = append(changes, git.Change{Path: file.Path, Status: 'D', Old: file.ID, OldMode: file.Mode})
		} else {
			entries = append(entries, file)
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(added))) {
		if agents.Classify(name) != agents.NotContext {
			if info, err := s.lstat(name); err != nil || !info.Mode().IsRegular() {
				continue // a link's target is checked under its own name
			}
		}
		entries = append(entries, git.File{Path: name, Mode: git.ModeFile})
		changes = append(changes, git.Change{Path: name, Status: 'A', NewMode: git.ModeFile})
	}
	slices.SortFunc(entries, func(a, b git.File) int { return strings.Compare(a.Path, b.Path) })
	return changes, entries
}

// InParallel calls read with each number below count, on as many goroutines as reading files gains from.
func InParallel(count int, read func(i int)) {
	var (
		readers sync.WaitGroup
		taken   atomic.Int64
	)
	for range min(runtime.GOMAXPROCS(0), count, 4) {
		readers.Go(func() {
			for i := int(taken.Add(1)); i <= count; i = int(taken.Add(1)) {
				read(i - 1)
			}
		})
	}
	readers.Wait()
}
