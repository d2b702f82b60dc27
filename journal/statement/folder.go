package statement

import (
	"path"
	"slices"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/packages"
)

// Folder is the deepest folder that holds all that a commit changed, or ".". Its changes have been read.
// Lock files and packages' pages count only where it changed nothing else, and the journal's other files never do.
func (h *History) Folder(c *Commit, isRecord func(file string) bool) string {
	if h.hidesChanges(c) {
		return "."
	}
	var main, incidental []string
	for _, file := range changedFiles(slices.Concat(c.changes, c.alsoChanged)) {
		switch {
		case config.IsPackagePage(file) && file != h.cfg.Memory, packages.IsIncidental(file):
			incidental = append(incidental, file)
		case !h.cfg.Has(file) && !isRecord(file):
			main = append(main, file)
		}
	}
	if len(main) == 0 {
		main = incidental
	}
	return commonFolder(main)
}

// SpeaksFor says that a commit's statements are about some other commits too, as those of a pull request's description are.
func (h *History) SpeaksFor(c *Commit, others []*git.Commit) error {
	changes, err := h.Repo.Changes(others)
	for _, other := range others {
		if len(other.Parents) == 1 { // a merge changes what its branch did, or what the base branch did meanwhile
			c.alsoChanged = append(c.alsoChanged, changes[other.ID]...)
		}
	}
	return err
}

// changedFiles lists the paths of changes. A file that is deleted in one folder and added in another counts where it is now.
func changedFiles(changes []git.Change) []string {
	added := map[string]bool{}
	for _, change := range changes {
		if change.Status == 'A' {
			added[path.Base(change.Path)] = true
		}
	}
	var paths []string
	for _, change := range changes {
		if change.Status != 'D' || !added[path.Base(change.Path)] {
			paths = append(paths, change.Path)
		}
	}
	return paths
}

func commonFolder(paths []string) string {
	if len(paths) == 0 {
		return "."
	}
	folder := path.Dir(paths[0])
	for _, file := range paths[1:] {
		for folder != "." && !files.AtOrBelow(file, folder) {
			folder = path.Dir(folder)
		}
	}
	return folder
}
