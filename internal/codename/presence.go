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
	names []string // in order
}

const groups = 512

// groupOf returns a blob's group, and the number that it adds to the group's sum.
func groupOf(blob string) (group int, number uint64) {
	number, _ = strconv.ParseUint(blob[:16], 16, 64)
	return int(number % groups), number
}

func (a *absence) encode() string {
	sums, _ := binary.Append(nil, binary.BigEndian, a.sums[:])
	return string(sums) + strings.Join(a.names, " ")
}

// decodeAbsence reads what encode wrote. "" is an absence of no names.
func decodeAbsence(encoded string) (a absence) {
	size, _ := binary.Decode([]byte(encoded), binary.BigEndian, a.sums[:])
	a.names = strings.Fields(encoded[size:])
	return a
}

func (a *absence) has(name string) bool {
	_, found := slices.BinarySearch(a.names, name)
	return found
}

// missingFrom returns the names that none of some files has, in order. kind says which files they are, for the cache.
func (s *Search) missingFrom(kind string, files []git.File, names []string) []string {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	var failure error
	if s.Cache == nil || len(names) == 0 {
		names, failure = s.scanFor(names, files)
	} else {
		names, failure = s.scanChangedFor(names, s.withoutStaleBlobs(files), cache.Key("absent", kind))
	}
	if failure != nil && len(names) > 0 { // the file that was not read may have any of them
		s.Partial = true
		return nil
	}
	return names
}

// withoutStaleBlobs clears the id of each file whose content may not be that blob's.
func (s *Search) withoutStaleBlobs(files []git.File) []git.File {
	edits, err := s.Now.UnstagedEdits()
	isEdited := map[string]bool{}
	for _, edit := range edits {
		isEdited[edit.Path] = true
	}
	files = slices.Clone(files)
	for i, file := range files {
		if err != nil || file.Unwatched || isEdited[file.Path] {
			files[i].ID = ""
		}
	}
	return files
}

// scanChangedFor is scanFor, but reads only what the cache leaves open. key is that of the absence.
func (s *Search) scanChangedFor(names []string, files []git.File, key string) ([]string, error) {
	var now absence
	isCurrent := make(map[string]bool, len(files))
	for _, file := range files {
		if file.ID != "" {
			group, number := groupOf(file.ID)
			now.sums[group] += number
			isCurrent[file.ID] = true
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		blob, _ := s.Cache.Get(blobKey(name))
		return isCurrent[blob]
	})
	stored, _ := s.Cache.Get(key)
	before := decodeAbsence(stored)
	var changed, same []git.File
	for _, file := range files {
		if now.agreesWith(&before, file.ID) {
			same = append(same, file)
		} else {
			changed = append(changed, file)
		}
	}
	names, changedErr := s.scanFor(names, changed)
	unknown, sameErr := s.scanFor(slices.DeleteFunc(slices.Clone(names), before.has), same)
	now.names = slices.DeleteFunc(names, func(name string) bool { return !before.has(name) && !slices.Contains(unknown, name) })
	failure := cmp.Or(changedErr, sameErr)
	if encoded := now.encode(); failure == nil && len(now.names) > 0 && encoded != stored {
		s.Cache.Put(key, encoded)
	}
	return now.names, failure
}

// agreesWith reports whether a blob's group is the same in two absences.
func (a *absence) agreesWith(other *absence, blob string) bool {
	if blob == "" {
		return false
	}
	group, _ := groupOf(blob)
	return a.sums[group] == other.sums[group]
}

// blobKey is the key of a blob that has a name.
func blobKey(name string) string { return cache.Key("blob with", name) }

// scanFor returns the names that none of some files has. It reads the files in growing batches,
// each for the names that are left, and stops when none is.
func (s *Search) scanFor(names []string, files []git.File) (missing []string, failure error) {
	for size := 8; len(files) > 0 && len(names) > 0; size = min(2*size, 512) {
		batch := files[:min(size, len(files))]
		files = files[len(batch):]
		wanted, seen := newSet(names), map[string]bool{}
		var mu sync.Mutex
		failure = cmp.Or(failure, s.Now.Scan(batch, largestFile, func(file git.File, content []byte) {
			for name := range wanted.in(content) {
				mu.Lock()
				if !seen[name] && file.ID != "" {
					s.Cache.Put(blobKey(name), file.ID)
				}
				seen[name] = true
				mu.Unlock()
			}
		}))
		names = slices.DeleteFunc(names, func(name string) bool { return seen[name] })
	}
	return names, failure
}
