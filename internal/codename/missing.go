package codename

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"ctxjournal/internal/git"
)

// Reader reads the files that are there now, as snapshot.Snapshot does.
type Reader interface {
	Scan(files []git.File, limit int, visit func(content []byte)) error
	UnstagedEdits() ([]git.Change, error)
}

// Search is one search for names that have left the code.
type Search struct {
	Repo  *git.Repo
	Files []git.File // as they are now
	Now   Reader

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
	return s.missingFrom(append(sources, tests...), names)
}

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
	return s.missingFrom(append(first, rest...), names)
}

// missingFrom returns the names that none of some files has, in order. It reads the files in growing batches,
// each for the names that are left, and stops when none is.
func (s *Search) missingFrom(files []git.File, names []string) []string {
	names = slices.Compact(slices.SortedFunc(slices.Values(names), strings.Compare))
	var failure error
	for size := 8; len(files) > 0 && len(names) > 0; size = min(2*size, 512) {
		batch := files[:min(size, len(files))]
		files = files[len(batch):]
		wanted, seen := newSet(names), map[string]bool{}
		var mu sync.Mutex
		failure = cmp.Or(failure, s.Now.Scan(batch, largestFile, func(content []byte) {
			for name := range wanted.in(content) {
				mu.Lock()
				seen[name] = true
				mu.Unlock()
			}
		}))
		names = slices.DeleteFunc(names, func(name string) bool { return seen[name] })
	}
	if failure != nil && len(names) > 0 { // the file that was not read may have any of them
		s.Partial = true
		return nil
	}
	return names
}
