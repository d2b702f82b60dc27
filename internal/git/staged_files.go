package git

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/files"
)

// Staged is what the index holds for a few paths.
type Staged struct {
	repo    *Repo
	entries map[string]stagedEntry
}

type stagedEntry struct {
	tag      byte // as `git ls-files -v` has it
	mode, id string
	unmerged bool
}

// StagedFiles reads the index entries of these paths.
func (r *Repo) StagedFiles(paths []string) (*Staged, error) {
	out, err := r.run(append([]string{"--literal-pathspecs", "ls-files", "-z", "-v", "--stage", "--"}, paths...)...)
	staged := &Staged{repo: r, entries: map[string]stagedEntry{}}
	for _, record := range records(out) {
		meta, name, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(meta); len(fields) == 4 {
			staged.entries[name] = stagedEntry{tag: meta[0], mode: fields[1], id: fields[2], unmerged: fields[3] != "0"}
		}
	}
	return staged, err
}

// Has reports whether the index knows a path.
func (s *Staged) Has(name string) bool { return s.entries[name].id != "" }

// Sparse reports whether git leaves a path out of the work tree.
func (s *Staged) Sparse(name string) bool { return s.entries[name].tag|0x20 == 's' }

// Read returns a file's staged content.
func (s *Staged) Read(name string) (string, error) { return s.ReadUpTo(name, files.MaxSize) }

// ReadUpTo is Read, but refuses a file over limit bytes without reading it.
func (s *Staged) ReadUpTo(name string, limit int64) (string, error) {
	entry, known := s.entries[name]
	switch {
	case !known:
		return "", fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	case entry.unmerged:
		return "", fmt.Errorf("%s has an unresolved conflict", name)
	case !IsRegular(entry.mode):
		return "", fmt.Errorf("%s: %w", name, files.ErrNotFile)
	}
	return s.repo.FileText(name, entry.id, limit)
}

// Apply makes the edits in the index alone, and keeps each entry's mode and flags.
// stored reports the edits whose new content the repository has already.
func (s *Staged) Apply(edits []files.Edit, head string, stored func(files.Edit) bool) error {
	p := newPack(head)
	args := []string{"update-index", "--add"}
	var removed, sparse, assumed []string
	for _, edit := range edits {
		entry, name := s.entries[edit.Path], "./"+edit.Path
		if edit.Delete {
			removed = append(removed, name)
			continue
		}
		blob, err := s.repo.Clean(edit.Path, edit.After)
		if err != nil {
			return err
		}
		id := p.id(packBlob, blob)
		if !stored(edit) || blob != edit.After {
			p.add(packBlob, blob)
		}
		args = append(args, "--cacheinfo", cmp.Or(entry.mode, ModeFile)+","+id+","+edit.Path)
		if s.Sparse(edit.Path) {
			sparse = append(sparse, name)
		}
		if entry.tag >= 'a' {
			assumed = append(assumed, name)
		}
	}
	if err := s.repo.store(p); err != nil {
		return err
	}
	// Each of these options outranks the one before it for the paths that follow.
	args = append(append(args, "--force-remove"), removed...)
	args = append(append(args, "--skip-worktree"), sparse...)
	args = append(append(args, "--assume-unchanged"), assumed...)
	_, err := s.repo.run(append(args, "-q", "--unmerged", "--ignore-submodules", "--refresh")...)
	return err
}

// List returns the names in a folder, among the paths that were asked for.
func (s *Staged) List(dir string) ([]string, error) {
	var names []string
	for name := range s.entries {
		if path.Dir(name) == dir {
			names = append(names, path.Base(name))
		}
	}
	slices.Sort(names)
	return names, nil
}
