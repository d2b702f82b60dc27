package codename

import (
	"slices"

	"ctxjournal/internal/cache"
	"ctxjournal/internal/git"
)

// Reader reads the files that are there now, as snapshot.Snapshot does.
type Reader interface {
	Scan(files []git.File, limit int, visit func(file git.File, content []byte)) error
	UnstagedEdits() ([]git.Change, error)
}

// Search is one search for names that have left the code.
type Search struct {
	Repo  *git.Repo
	Files []git.File // as they are now
	Now   Reader
	Cache *cache.File // what earlier searches learned; may be nil

	// EveryVersion is for texts whose steps are not known. Any version of a file may then show a name, not only that from when it was written.
	EveryVersion bool
	// Budget is about how many bytes of older versions are read, the likeliest first. With 0, all are.
	Budget int
	// Base, if set, is the commit that the steps start from. The Action downloads its versions of the files that they change.
	Base string

	Cut     bool // the less likely versions were left unread
	Partial bool // a file or an older version could not be read, so a name may be gone unseen

	narrowed map[string]bool // the files that Narrow has read
}

// largestFile is the most bytes of a file that is searched. A larger one is data.
const largestFile = 4 << 20

// Narrow drops the names that the source files and settings have, which is nearly all. It leaves data files unread, so a name that it returns may be in one.
// It is worth calling before Losses unless history is short.
func (s *Search) Narrow(names []string) []string {
	var sources, tests []git.File
	s.narrowed = map[string]bool{}
	for _, file := range s.Files {
		if !git.IsRegular(file.Mode) || !MayDefine(file.Path) {
			continue
		}
		s.narrowed[file.Path] = true
		if isTest(file.Path) {
			tests = append(tests, file)
		} else {
			sources = append(sources, file)
		}
	}
	return s.missingFrom("sources", append(sources, tests...), names)
}

// Missing returns the names that no code has now.
func (s *Search) Missing(names []string) []string { return s.missing(s.Narrow(names), nil) }

// missing returns the names that no code has now, nor the path of any file. It looks first in the likely files.
func (s *Search) missing(names []string, likely map[string]bool) []string {
	if len(names) == 0 {
		return nil
	}
	var first, rest []git.File
	var paths []byte
	for _, file := range s.Files {
		paths = append(append(paths, file.Path...), '\n')
		switch {
		case !git.IsRegular(file.Mode) || !IsCode(file.Path) || s.narrowed[file.Path]:
		case likely[file.Path]:
			first = append(first, file)
		default:
			rest = append(rest, file)
		}
	}
	names = slices.Clone(names)
	for inPath := range newSet(names).in(paths) {
		names = slices.DeleteFunc(names, func(name string) bool { return name == inPath })
	}
	return s.missingFrom("data", append(first, rest...), names)
}
