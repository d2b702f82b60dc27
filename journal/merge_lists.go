package journal

import (
	"maps"
	"slices"
)

// listKey names an element of a list. Elements with one name are told apart by their order.
type listKey struct {
	name string
	nth  int
}

// keyedList is an ordered set.
type keyedList[T any] struct {
	keys  []listKey
	byKey map[listKey]T
}

func keyList[T any](elements []T, name func(T) string) keyedList[T] {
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

// hasName reports whether any element has this name.
func (l keyedList[T]) hasName(name string) bool { return l.has(listKey{name: name}) }

func (l keyedList[T]) elements() []T {
	elements := make([]T, len(l.keys))
	for i, key := range l.keys {
		elements[i] = l.byKey[key]
	}
	return elements
}

// filter returns the elements whose keys pass a test.
func (l keyedList[T]) filter(keep func(listKey) bool) keyedList[T] {
	kept := keyedList[T]{byKey: make(map[listKey]T, len(l.keys))}
	for _, key := range l.keys {
		if keep(key) {
			kept.keys, kept.byKey[key] = append(kept.keys, key), l.byKey[key]
		}
	}
	return kept
}

// reorders reports whether the elements that l shares with base stand in another order.
func (l keyedList[T]) reorders(base keyedList[T]) bool {
	return !slices.Equal(l.filter(base.has).keys, base.filter(l.has).keys)
}

// with adds the elements that only other has: each after the one that it follows there, or last if it ends that list.
// Where the two lists share nothing, they go before the first element that they replace, or else first.
func (l keyedList[T]) with(other keyedList[T], isReplaced func(listKey) bool) keyedList[T] {
	woven := keyedList[T]{byKey: make(map[listKey]T, len(l.keys)+len(other.keys))}
	maps.Copy(woven.byKey, other.byKey)
	maps.Copy(woven.byKey, l.byKey)
	var run []listKey
	var anchor *listKey
	following := map[listKey][]listKey{}
	for i, key := range other.keys {
		switch {
		case !l.has(key):
			run = append(run, key)
			continue
		case anchor == nil:
			woven.keys = run
		case run != nil:
			following[*anchor] = run
		}
		anchor, run = &other.keys[i], nil
	}
	if anchor == nil {
		woven.keys = slices.Insert(slices.Clone(l.keys), max(0, slices.IndexFunc(l.keys, isReplaced)), run...)
		return woven
	}
	for _, key := range l.keys {
		woven.keys = append(append(woven.keys, key), following[key]...)
	}
	woven.keys = append(woven.keys, run...)
	return woven
}

// listChanges is the set merge of the entries in one list, which may also hold hand-written elements.
type listChanges[T any] struct {
	ours, theirs keyedList[T]
	changed      map[string]bool // the names of the entries that a side added, removed or moved
	wanted       map[string]bool // those of them that the result has
}

func newListChanges[T any](base, ours, theirs keyedList[T], isEntry func(name string) bool) listChanges[T] {
	c := listChanges[T]{ours: ours, theirs: theirs, changed: map[string]bool{}, wanted: map[string]bool{}}
	bothReorder := ours.reorders(base) && theirs.reorders(base)
	for _, key := range slices.Concat(base.keys, ours.keys, theirs.keys) {
		inBase, inOurs, inTheirs := base.hasName(key.name), ours.hasName(key.name), theirs.hasName(key.name)
		untouched := inBase && inOurs && inTheirs && !bothReorder
		if !untouched && isEntry(key.name) {
			c.changed[key.name], c.wanted[key.name] = true, pick(inBase, inOurs, inTheirs)
		}
	}
	return c
}

// bothSides is the elements of ours and theirs, each once.
func (c listChanges[T]) bothSides() keyedList[T] { return c.ours.with(c.theirs, c.isUnwanted) }

// inEitherSide reports whether ours or theirs has an element.
func (c listChanges[T]) inEitherSide(key listKey) bool { return c.ours.has(key) || c.theirs.has(key) }

// isUnwanted reports whether an element is a removed entry, or the double of an added one.
func (c listChanges[T]) isUnwanted(key listKey) bool {
	return c.changed[key.name] && (!c.wanted[key.name] || key.nth > 0)
}

// addTo gives a list the wanted entries that it lacks, each beside its neighbours on its own side, except those that are elsewhere.
func (c listChanges[T]) addTo(list keyedList[T], isElsewhere func(name string) bool) keyedList[T] {
	for _, side := range []keyedList[T]{c.ours, c.theirs} {
		list = list.with(side.filter(func(key listKey) bool {
			return list.has(key) || c.wanted[key.name] && key.nth == 0 && !isElsewhere(key.name)
		}), c.isUnwanted)
	}
	return list
}
