package git

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/files"
)

// File is one entry of the index, or of a commit's whole tree.
type File struct {
	Path, Mode, ID string
	Sparse         bool // left out of the work tree on purpose
	Unwatched      bool // git does not compare the file on disk with ID: it is sparse, in conflict, or assumed to be unchanged
}

// IndexFiles lists the index in path order. A conflicted path appears once.
func (r *Repo) IndexFiles() ([]File, error) {
	const mostExpected = 1 << 20 // a broken index may claim any number
	found := make([]File, 0, min(r.IndexEntries(), mostExpected))
	err := stream(r.command("ls-files", "-z", "--stage", "-v"), func(out io.Reader) error {
		listing := bufio.NewReaderSize(out, pipeBuffer)
		for {
			record, err := listing.ReadString(0) // "H 100644 ID 0\tPATH"
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			meta, name, _ := strings.Cut(record[:len(record)-1], "\t")
			isSparse := meta[0] == 'S' || meta[0] == 's'
			found = append(found, File{Path: name, Mode: meta[2:8], ID: meta[9 : len(meta)-2], Sparse: isSparse, Unwatched: meta[0] != 'H'})
		}
	})
	return slices.CompactFunc(found, func(a, b File) bool { return a.Path == b.Path }), err
}

// IndexPaths lists the paths in the index that match any of the globs.
func (r *Repo) IndexPaths(globs ...string) ([]string, error) {
	out, err := r.run(append([]string{"ls-files", "-z", "--"}, globs...)...)
	return slices.Compact(records(out)), err
}

// indexFile is where the index is. Git gives the hooks of `git commit -a` a temporary one.
func (r *Repo) indexFile() string {
	return files.From(r.Root, cmp.Or(Variable(r.env, "GIT_INDEX_FILE"), filepath.Join(r.GitDir, "index")))
}

// IndexEntries is about how many files git tracks, from the header of the index alone. It is 0 if there is none.
func (r *Repo) IndexEntries() int {
	index, err := os.Open(r.indexFile())
	if err != nil {
		return 0
	}
	defer index.Close()
	var header struct{ Signature, Version, Entries uint32 }
	_ = binary.Read(index, binary.BigEndian, &header) // a broken index is for git to report
	return int(header.Entries)
}

// IndexStatus says whether git tracks or ignores a path.
type IndexStatus int

// The statuses of a path. An unmerged one is tracked, and has an unresolved conflict.
const (
	PathUntracked IndexStatus = iota
	PathIgnored
	PathTracked
	PathUnmerged
)

// IndexStatus says whether a path, which need not exist, is in the index or would be ignored.
func (r *Repo) IndexStatus(path string) (IndexStatus, error) {
	out, err := r.run("--literal-pathspecs", "ls-files", "-z", "--format=%(stage)", "--", path)
	switch {
	case err != nil:
		return PathUntracked, err
	case out == "0\x00":
		return PathTracked, nil
	case out != "":
		return PathUnmerged, nil
	}
	_, err = r.run("check-ignore", "--no-index", "--quiet", "--", "./"+path)
	if exited(err, 1) {
		return PathUntracked, nil
	}
	return PathIgnored, err
}

// FirstIgnored returns the first of these paths that an ignore rule covers, or "".
func (r *Repo) FirstIgnored(paths []string) (string, error) {
	out, err := r.feed(strings.Join(paths, "\x00"), "check-ignore", "-z", "--stdin")
	if exited(err, 1) {
		return "", nil
	}
	first, _, _ := strings.Cut(out, "\x00")
	return first, err
}

// UntrackedFiles lists the files on disk that git neither tracks nor ignores. A nested repository is left out.
func (r *Repo) UntrackedFiles() ([]string, error) {
	out, err := r.run("ls-files", "-z", "--others", "--exclude-standard")
	return slices.DeleteFunc(records(out), func(name string) bool { return strings.HasSuffix(name, "/") }), err
}

// untrackedSearchLimit is the most tracked files under a folder for which FilesUnder also searches the disk.
// That search reads every folder, at about ten times the cost of reading the index.
const untrackedSearchLimit = 10_000

// FilesUnder lists the tracked files in a folder at any depth and, unless there are very many, the
// untracked ones. Of ignored files it lists those with the given base names, outside ignored folders.
func (r *Repo) FilesUnder(dir string, evenIgnored ...string) (paths []string, withUntracked bool, err error) {
	pathspec := ":(literal)" + dir
	out, err := r.run("ls-files", "-z", "--", pathspec)
	paths = records(out)
	if err != nil || len(paths) > untrackedSearchLimit {
		return paths, false, err
	}
	args := []string{"ls-files", "-z", "--others", "--exclude-standard"}
	for _, name := range evenIgnored {
		args = append(args, "--exclude=!"+name)
	}
	out, err = r.run(append(args, "--", pathspec)...)
	return append(paths, records(out)...), true, err
}
