package snapshot

import (
	"path"

	"ctxjournal/internal/git"
)

// Exists reports whether a path leads to anything, as Locate sees it.
func (s *Snapshot) Exists(name string) bool {
	_, present := s.Locate(name)
	return present
}

// Locate follows the symlinks in a path. It counts as present what cannot be seen from here:
// anything in a submodule, or behind a link that leaves the repository.
func (s *Snapshot) Locate(name string) (actual string, present bool) {
	const mostLinks = 16
	for followed := 0; s.hasLinks && followed < mostLinks; followed++ {
		known := name
		for !s.Has(known) {
			known = Parent(known)
		}
		entry := s.File(known)
		if entry.Mode == git.ModeSubmodule {
			return name, true
		}
		if entry.Mode != git.ModeSymlink {
			break
		}
		target := s.linkTarget(entry)
		name = path.Join(Parent(known), target, name[len(known):])
		if target == "" || path.IsAbs(target) || Escapes(name) {
			return known, true
		}
	}
	return name, s.Has(name)
}

// DeadEnd follows a path's symlinks, and reports whether they loop or end at nothing inside the repository.
func (s *Snapshot) DeadEnd(name string) (end string, broken bool) {
	end, present := s.Locate(name)
	entry := s.File(end)
	if entry.Mode != git.ModeSymlink {
		return end, !present
	}
	target := s.linkTarget(entry)
	return end, target != "" && !path.IsAbs(target) && !Escapes(path.Join(Parent(end), target))
}

// linkTarget returns where a symlink points, or "" if that cannot be read.
func (s *Snapshot) linkTarget(link git.File) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if target, known := s.targets[link.Path]; known {
		return target
	}
	blob, err := s.repo.Object(link.ID)
	if err != nil {
		s.unread[link.Path] = err
	}
	s.targets[link.Path] = blob.Data
	return blob.Data
}
