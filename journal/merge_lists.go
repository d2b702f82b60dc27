package journal

import "slices"

// listKey names an element of a list. Elements with one name are told apart by their order.
type listKey struct {
	name string
	nth  int
}

type keyedList[T comparable] struct {
	keys  []listKey
	byKey map[listKey]T
}

func keyList[T comparable](elements []T, name func(T) string) keyedList[T] {
	list := keyedList[T]{keys: make([]listKey, len(elements)), byKey: make(map[listKey]T, len(elements))}
	seen := make(map[string]int, len(elements))
	for i, element := range elements {
		n := name(element)
		list.keys[i] = listKey{n, seen[n]}
		list.byKey[list.keys[i]] = element
		seen[n]++
	}
	return list
}

func (l keyedList[T]) has(key listKey) bool {
	_, found := l.byKey[key]
	return found
}

// sharedWith is the keys that other has too, in this list's order.
func (l keyedList[T]) sharedWith(other keyedList[T]) []listKey {
	return slices.DeleteFunc(slices.Clone(l.keys), func(key listKey) bool { return !other.has(key) })
}

func (l keyedList[T]) reorders(base keyedList[T]) bool {
	return !slices.Equal(l.sharedWith(base), base.sharedWith(l))
}

// mergeLists is a three-way merge of ordered sets. combine gets each element's three versions,
// with the zero value for an absent one, and returns the zero value to drop it.
func mergeLists[T comparable](base, ours, theirs keyedList[T], combine func(base, ours, theirs T) T) []T {
	frame, other := ours, theirs
	if theirs.reorders(base) && !ours.reorders(base) {
		frame, other = theirs, ours
	}
	var merged []T
	var absent T
	for _, key := range weave(base, frame, other) {
		if element := combine(base.byKey[key], ours.byKey[key], theirs.byKey[key]); element != absent {
			merged = append(merged, element)
		}
	}
	return merged
}

// weave adds to frame the keys that only other has: each after the one that it follows there, or last if it ends that list.
// Where the two share nothing, other's keys go where the ones that it replaced stood, or else first.
func weave[T comparable](base, frame, other keyedList[T]) []listKey {
	var woven, run []listKey
	var anchor *listKey
	following := map[listKey][]listKey{}
	for i, key := range other.keys {
		switch {
		case !frame.has(key):
			run = append(run, key)
			continue
		case anchor == nil:
			woven = run
		case run != nil:
			following[*anchor] = run
		}
		anchor, run = &other.keys[i], nil
	}
	if anchor == nil {
		return slices.Insert(slices.Clone(frame.keys), max(0, slices.IndexFunc(frame.keys, base.has)), run...)
	}
	for _, key := range frame.keys {
		woven = append(append(woven, key), following[key]...)
	}
	return append(woven, run...)
}
