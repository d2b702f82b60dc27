package codename

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"sync"

	"ctxjournal/internal/cache"
	"ctxjournal/internal/git"
)

// A search keeps two kinds of fact in the cache, so that the next one reads only the files that have changed.
// For a name that it found, that is the blob which has it. For the other names, it is an absence.

// absence says that some names are in none of some blobs. It has no room for every blob's id,
// so it puts the blobs in groups by their ids, and keeps a sum of the ids in each group.
type absence struct {
	sums  [groups]uint64
	names []string // the key of each, in order, so that no text of a context file is stored
}

const groups = 512

// groupOf returns a blob's group, and the number that it adds to the group's sum.
func groupOf(blob string) (group int, number uint64) {
	number, _ = strconv.ParseUint(blob[:16], 16, 64)
	return int(number % groups), number
}

func (a *absence) encode() string {
	sums, _ := binary.Append(nil, binary.BigEndian, a.sums[:])
	return string(sums) + strings.Join(a.names, "")
}

// decodeAbsence reads what encode wrote. "" is an absence of no names.
func decodeAbsence(encoded string) (a absence) {
	size, _ := binary.Decode([]byte(encoded), binary.BigEndian, a.sums[:])
	for ; size < len(encoded); size += cache.KeySize {
		a.names = append(a.names, encoded[size:size+cache.KeySize])
	}
	return a
}

func (a *absence) has(name string) bool {
	_, found := slices.BinarySearch(a.names, nameKey(name))
	return found
}

// fileList is some of today's files.
type fileList struct {
	kind     string // tells the list from the others in the cache
	files    []git.File
	isLikely func(file string) bool // to have the names, and so is read first
}

// likelyFirst lists the files that accepts takes, in the order to read them in.
func (l fileList) likelyFirst(accepts func(git.File) bool) []git.File {
	var first, rest []git.File
	for _, file := range l.files {
		switch {
		case !accepts(file):
		case l.isLikely(file.Path):
			first = append(first, file)
		default:
			rest = append(rest, file)
		}
	}
	return append(first, rest...)
}

// missingFrom returns the names that none of some files has, in order.
func (s *Search) missingFrom(list fileList, names []string) []string {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	names, failure := s.scanChangedFor(names, list)
	if failure != nil && len(names) > 0 { // the file that was not read may have any of them
		s.Partial = true
		return nil
	}
	return names
}

// scanChangedFor returns the names that none of some files has. It reads only what the cache leaves open.
func (s *Search) scanChangedFor(names []string, list fileList) ([]string, error) {
	var now absence
	foundIn := map[string][]string{} // the names that each blob was found to have
	for _, name := range names {
		if blob, known := s.Cache.Get(nameKey(name)); known {
			foundIn[blob] = append(foundIn[blob], name)
		}
	}
	isPresent := map[string]bool{}
	for _, file := range list.files {
		if file.ID == "" {
			continue
		}
		group, number := groupOf(file.ID)
		now.sums[group] += number
		for _, name := range foundIn[file.ID] {
			isPresent[name] = true
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return isPresent[name] })
	key := cache.Key("absent", list.kind)
	stored, _ := s.Cache.Get(key)
	before := decodeAbsence(stored)
	isSame := func(file git.File) bool { return now.agreesWith(&before, file.ID) }
	names, changedErr := s.scanFor(names, list, func(file git.File) bool { return !isSame(file) })
	unknown, sameErr := s.scanFor(slices.DeleteFunc(slices.Clone(names), before.has), list, isSame)
	names = slices.DeleteFunc(names, func(name string) bool { return !before.has(name) && !slices.Contains(unknown, name) })
	for _, name := range names {
		now.names = append(now.names, nameKey(name))
	}
	slices.Sort(now.names)
	failure := cmp.Or(changedErr, sameErr)
	if encoded := now.encode(); failure == nil && len(now.names) > 0 && encoded != stored {
		s.Cache.Put(key, encoded)
	}
	return names, failure
}

// agreesWith reports whether a blob's group is the same in two absences.
func (a *absence) agreesWith(other *absence, blob string) bool {
	if blob == "" {
		return false
	}
	group, _ := groupOf(blob)
	return a.sums[group] == other.sums[group]
}

// nameKey stands for a name in the cache. Its value there is a blob that has the name.
func nameKey(name string) string { return cache.Key("name", name) }

// scanFor returns the names that none of the accepted files has. It reads the files in growing batches,
// each for the names that are left, and stops when none is.
func (s *Search) scanFor(names []string, list fileList, accepts func(git.File) bool) (missing []string, failure error) {
	if len(names) == 0 {
		return nil, nil
	}
	files := list.likelyFirst(accepts)
	for size := 8; len(files) > 0 && len(names) > 0; size = min(2*size, 512) {
		batch := files[:min(size, len(files))]
		files = files[len(batch):]
		wanted, seen := newSet(names), map[string]bool{}
		var mu sync.Mutex
		failure = cmp.Or(failure, s.Now.Scan(batch, largestFile, func(file git.File, content []byte) {
			for name := range wanted.in(content) {
				mu.Lock()
				if !seen[name] && file.ID != "" {
					s.Cache.Put(nameKey(name), file.ID)
				}
				seen[name] = true
				mu.Unlock()
			}
		}))
		names = slices.DeleteFunc(names, func(name string) bool { return seen[name] })
	}
	return names, failure
}
