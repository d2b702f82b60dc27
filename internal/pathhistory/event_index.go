package pathhistory

import (
	"hash/maphash"
	"slices"
	"strings"
)

// eventIndex finds a timeline's events by a key. It is a hash table with chains, because a long history has
// very many events and few are asked for: filling a map of slices took a fifth of a repeated check.
type eventIndex struct {
	keyOf  func(path string) string
	seed   maphash.Seed
	oldest []int32 // for each hash, the number of its last link
	links  []link  // numbered from 1
}

// link is the place of an event, and the number of the next newer link with the same hash, or 0.
type link struct{ step, change, newer int32 }

const indexHashes = 1 << 14

func newEventIndex(keyOf func(path string) string) *eventIndex {
	return &eventIndex{keyOf: keyOf, seed: maphash.MakeSeed(), oldest: make([]int32, indexHashes)}
}

func (x *eventIndex) chainOf(key string) *int32 {
	return &x.oldest[maphash.String(x.seed, key)%indexHashes]
}

// add takes in one of a step's changes. No event that was added before is older.
func (x *eventIndex) add(s *step, change int) {
	chain := x.chainOf(x.keyOf(s.Changes[change].Path))
	x.links = append(x.links, link{int32(s.number), int32(change), *chain})
	*chain = int32(len(x.links))
}

// find lists the events with a key in one step and all older ones, newest first.
func (x *eventIndex) find(steps []*step, key string, from int) (found []Event) {
	for at := *x.chainOf(key); at != 0 && int(x.links[at-1].step) >= from; at = x.links[at-1].newer {
		l := x.links[at-1]
		if change := &steps[l.step].Changes[l.change]; x.keyOf(change.Path) == key {
			found = append(found, Event{change, int(l.step)})
		}
	}
	slices.Reverse(found)
	return found
}

func wholePath(name string) string { return name }

func lastPart(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }

// folderPart is a path up to and with its last slash.
func folderPart(name string) string { return name[:strings.LastIndexByte(name, '/')+1] }
