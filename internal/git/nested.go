package git

import (
	"encoding/binary"
	"os"
	"path/filepath"
)

// untrackedSearchLimit is the most tracked files under a folder for which FilesUnder also searches the disk.
// That search reads every folder, at about ten times the cost of reading the index.
const untrackedSearchLimit = 10_000

// FilesUnder lists the tracked files in a folder at any depth and, unless there are very many, the
// untracked ones. Of ignored files it lists those with the given base names, outside ignored folders.
func (r *Repo) FilesUnder(dir string, evenIgnored ...string) (paths []string, withUntracked bool, err error) {
	pathspec := ":(literal)" + dir
	out, err := r.run("ls-files", "-z", "--", pathspec)
	if paths = records(out); err != nil || len(paths) > untrackedSearchLimit {
		return paths, false, err
	}
	args := []string{"ls-files", "-z", "--others", "--exclude-standard"}
	for _, name := range evenIgnored {
		args = append(args, "--exclude=!"+name)
	}
	out, err = r.run(append(args, "--", pathspec)...)
	return append(paths, records(out)...), true, err
}

// IndexEntries is about how many files git tracks, from the header of the index alone. It is 0 if there is none.
func (r *Repo) IndexEntries() int {
	index, err := os.Open(filepath.Join(r.GitDir, "index"))
	if err != nil {
		return 0
	}
	defer index.Close()
	var header struct{ Signature, Version, Entries uint32 }
	_ = binary.Read(index, binary.BigEndian, &header) // a broken index is for git to report
	return int(header.Entries)
}
