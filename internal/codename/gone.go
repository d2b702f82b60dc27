package codename

import (
	"errors"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// maxReaders is how many files are read at one time.
const maxReaders = 4

// Missing returns those of the names that none of the files has as a whole word. It reads the files in order, several at a time,
// and stops once it has seen every name. It fails if a file that may have one cannot be read.
func Missing(names, paths []string, read func(path string) (string, error)) ([]string, error) {
	search := newSearch(names)
	failures := make([]error, min(runtime.GOMAXPROCS(0), maxReaders))
	var taken atomic.Int64
	var readers sync.WaitGroup
	for reader := range failures {
		readers.Go(func() {
			for i := int(taken.Add(1)); i <= len(paths) && search.left.Load() > 0; i = int(taken.Add(1)) {
				content, err := read(paths[i-1])
				if err != nil && !errors.Is(err, files.ErrTooLarge) { // that one is data
					failures[reader] = err
				}
				search.look(content)
			}
		})
	}
	readers.Wait()
	missing := slices.DeleteFunc(slices.Sorted(maps.Keys(search.seen)), func(name string) bool { return search.seen[name].Load() })
	if len(missing) == 0 {
		return nil, nil
	}
	return missing, errors.Join(failures...)
}

// search is a set of names to look for. It is safe for concurrent use.
type search struct {
	seen    map[string]*atomic.Bool
	left    atomic.Int64
	lengths [256]uint64 // by first byte, a bit for each length that a name has: most words need no look-up
}

func newSearch(names []string) *search {
	s := &search{seen: map[string]*atomic.Bool{}}
	for _, name := range names {
		s.seen[name] = new(atomic.Bool)
		s.lengths[name[0]] |= lengthBit(name)
	}
	s.left.Store(int64(len(s.seen)))
	return s
}

func lengthBit(word string) uint64 { return 1 << (len(word) % 64) }

// look returns the names that a text is the first to have.
func (s *search) look(content string) (found []string) {
	for word := range identifiers(content) {
		if s.lengths[word[0]]&lengthBit(word) == 0 {
			continue
		}
		if seen := s.seen[word]; seen != nil && !seen.Swap(true) {
			s.left.Add(-1)
			found = append(found, word)
		}
	}
	return found
}

// Lines is a source of removed lines, newest first, such as git.Repo.EachRemovedLine with a selection.
type Lines func(visit func(git.RemovedLine) bool) error

// Removals finds the latest line with each name that was taken out of code. For a name that is missing now,
// that is where the code last had it. With an error, it returns what it had found by then.
func Removals(names []string, lines Lines) (map[string]git.RemovedLine, error) {
	removals := map[string]git.RemovedLine{}
	if len(names) == 0 {
		return removals, nil
	}
	search, file, isCode := newSearch(names), "", false
	err := lines(func(line git.RemovedLine) bool {
		if line.Path != file {
			file, isCode = line.Path, IsCode(line.Path)
		}
		if isCode {
			for _, name := range search.look(line.Text) {
				removals[name] = line
			}
		}
		return search.left.Load() > 0
	})
	return removals, err
}
