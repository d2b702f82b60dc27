package check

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

// snapshot is the files under check, and how they differ from the last commit.
type snapshot struct {
	*listing
	pending   []pathhistory.Pending // newest first
	untracked map[string]bool       // files and folders of the listing that git does not have
}

func commitSnapshot(repo *git.Repo, commit string) (snapshot, error) {
	entries, err := repo.CommitFiles(commit)
	return snapshot{listing: newListing(repo, "", entries)}, err
}

func indexSnapshot(repo *git.Repo, staged []git.Delta) (snapshot, error) {
	entries, err := repo.IndexFiles()
	index := newListing(repo, "", entries)
	return snapshot{listing: index, pending: []pathhistory.Pending{{Deltas: withFolders(staged, index)}}}, err
}

// workTreeSnapshot is the index, less what is gone from the disk, plus what is new there.
func workTreeSnapshot(repo *git.Repo) (snapshot, error) {
	var (
		staged    []git.Delta
		untracked []string
		failures  [3]error
		group     sync.WaitGroup
	)
	group.Go(func() { staged, failures[0] = repo.StagedDeltas() })
	entries, err := repo.IndexFiles()
	tree := files.Tree(repo.Root)
	index := newListing(repo, tree, entries)
	gone, personal, others := compareWithDisk(index)
	if others {
		untracked, failures[1] = repo.UntrackedFiles()
	}
	group.Wait()
	if failures[2] = err; errors.Join(failures[:]...) != nil {
		return snapshot{}, errors.Join(failures[:]...)
	}

	s := snapshot{listing: index, untracked: map[string]bool{}}
	var deltas []git.Delta
	if untracked = append(untracked, personal...); len(gone)+len(untracked) > 0 {
		deltas, entries = onDisk(tree, entries, gone, untracked)
		s.listing = newListing(repo, tree, entries)
	}
	for _, name := range untracked {
		for ; !index.has(name); name = parent(name) {
			s.untracked[name] = true
		}
	}
	read := func(name string) (string, error) { return tree.ReadUpTo(name, maxFileSize) }
	s.pending = []pathhistory.Pending{{Deltas: withFolders(deltas, s.listing), Read: read}, {Deltas: withFolders(staged, index)}}
	return s, nil
}

// compareWithDisk finds the tracked files that are gone, and the personal context files, which git is told to ignore.
// It also says whether the disk has any other name that the index lacks.
// Reading each folder once is several times faster than git's look at each file.
func compareWithDisk(index *listing) (gone map[string]bool, personal []string, others bool) {
	seen := make([]bool, len(index.files))
	var (
		readers sync.WaitGroup
		taken   atomic.Int64
		found   sync.Mutex
	)
	for range min(runtime.GOMAXPROCS(0), 4) {
		readers.Go(func() {
			for i := int(taken.Add(1)); i <= len(index.folders); i = int(taken.Add(1)) {
				own, other := compareFolder(index, index.folders[i-1], seen)
				found.Lock()
				personal, others = append(personal, own...), others || other
				found.Unlock()
			}
		})
	}
	readers.Wait()
	gone = map[string]bool{}
	for i, file := range index.files {
		if seen[i] || file.Sparse || file.Mode == git.ModeSubmodule {
			continue
		}
		if _, err := os.Lstat(filepath.Join(string(index.disk), file.Path)); isAbsence(err) { // else the disk spells it another way, or hides it
			gone[file.Path] = true
		}
	}
	return gone, personal, others
}

// isAbsence reports whether a look at a path failed because nothing is there.
func isAbsence(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// compareFolder is compareWithDisk for the names in one folder. It marks the index's files that it sees.
func compareFolder(index *listing, dir string, seen []bool) (personal []string, others bool) {
	for _, base := range namesIn(filepath.Join(string(index.disk), dir)) {
		name := strings.TrimPrefix(dir+"/"+base, "./")
		switch i, tracked := index.index[name]; {
		case tracked && i != folder:
			seen[i] = true
		case base == "CLAUDE.local.md" || base == "AGENTS.override.md":
			personal = append(personal, name)
		case !tracked && name != ".git":
			others = true
		}
	}
	return personal, others
}

func namesIn(dir string) []string {
	handle, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer handle.Close()
	names, _ := handle.Readdirnames(-1) // each name that is not listed gets a look of its own
	return names
}

// onDisk applies what happened on disk to the index's entries.
func onDisk(tree files.Tree, tracked []git.File, gone map[string]bool, untracked []string) (deltas []git.Delta, entries []git.File) {
	for _, file := range tracked {
		if gone[file.Path] {
			deltas = append(deltas, git.Delta{Change: git.Change{Path: file.Path, Status: 'D', Old: file.ID}, OldMode: file.Mode})
		} else {
			entries = append(entries, file)
		}
	}
	slices.Sort(untracked)
	for _, name := range slices.Compact(untracked) {
		if agents.Classify(name) != agents.NotContext {
			if info, err := os.Lstat(filepath.Join(string(tree), name)); err != nil || !info.Mode().IsRegular() {
				continue // a link's target is checked under its own name
			}
		}
		entries = append(entries, git.File{Path: name, Mode: git.ModeFile})
		deltas = append(deltas, git.Delta{Change: git.Change{Path: name, Status: 'A'}, NewMode: git.ModeFile})
	}
	slices.SortFunc(entries, func(a, b git.File) int { return strings.Compare(a.Path, b.Path) })
	return deltas, entries
}

// withFolders adds the deletion of each folder that lost its last file.
func withFolders(deltas []git.Delta, after *listing) []git.Delta {
	all, emptied := slices.Clip(deltas), map[string]bool{}
	for _, d := range deltas {
		for dir := path.Dir(d.Path); d.Status == 'D' && !after.has(dir) && !emptied[dir]; dir = path.Dir(dir) {
			emptied[dir] = true
			all = append(all, git.Delta{Change: git.Change{Path: dir, Status: 'D'}, OldMode: git.ModeFolder})
		}
	}
	return all
}
