package codename

import (
	"slices"
	"strings"

	"ctxjournal/internal/cache"
	"ctxjournal/internal/git"
	"ctxjournal/internal/words"
)

// Reader reads the files that are there now, as snapshot.Snapshot does.
type Reader interface {
	Scan(files []git.File, limit int, visit func(file git.File, content []byte)) error
	UnstagedEdits() ([]git.Change, error)
	MayDifferFromBlob(file git.File) bool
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

	isNarrowed bool // Narrow has read its files
}

// largestFile is the most bytes of a file that is searched. A larger one is data.
const largestFile = 4 << 20

// Narrow drops the names that the source files and settings have, which is nearly all. It leaves data files unread, so a name that it returns may be in one.
// It is worth calling before Losses unless history is short.
func (s *Search) Narrow(names []string) []string {
	s.isNarrowed = true
	if len(names) == 0 {
		return nil
	}
	return s.missingFrom(s.sources("sources"), names)
}

// sources lists the source files and settings, for one kind of search.
func (s *Search) sources(kind string) fileList {
	return fileList{kind: kind, files: s.filesWhere(MayDefine), isLikely: func(file string) bool { return !isTest(file) }}
}

// hasInSnakeCase reports whether the sources have a name such as retryLimit in the form retry_limit.
func (s *Search) hasInSnakeCase(name string) bool {
	spelled := strings.Join(words.InName(name), "_")
	return isCamelCase(name) && len(s.missingFrom(s.sources(spelled), []string{spelled})) == 0
}

// filesWhere lists the regular files that accepts takes. One whose content may not be its blob's has no id, so that nothing is cached for it.
func (s *Search) filesWhere(accepts func(file string) bool) []git.File {
	files := make([]git.File, 0, len(s.Files))
	for _, file := range s.Files {
		if !git.IsRegular(file.Mode) || !accepts(file.Path) {
			continue
		}
		if s.Cache != nil && s.Now.MayDifferFromBlob(file) {
			file.ID = ""
		}
		files = append(files, file)
	}
	return files
}

// Missing returns the names that no code has now.
func (s *Search) Missing(names []string) []string { return s.missing(s.Narrow(names), nil) }

// missing returns the names that no code has now, nor the path of any file. It looks first in the likely files.
func (s *Search) missing(names []string, likely map[string]bool) []string {
	if len(names) == 0 {
		return nil
	}
	wanted, isInPath := newSet(names), map[string]bool{}
	for _, file := range s.Files {
		for name := range wanted.in([]byte(file.Path)) {
			isInPath[name] = true
		}
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return isInPath[name] })
	unread := s.filesWhere(func(file string) bool { return (!s.isNarrowed || !MayDefine(file)) && IsCode(file) })
	return s.missingFrom(fileList{kind: "the rest", files: unread, isLikely: func(file string) bool { return likely[file] }}, names)
}
