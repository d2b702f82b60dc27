package merge

import "slices"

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

func (l keyedList[T]) elements() []T { return l.elementsOf(l.keys) }

func (l keyedList[T]) elementsOf(keys []listKey) []T {
	elements := make([]T, len(keys))
	for i, key := range keys {
		elements[i] = l.byKey[key]
	}
	return elements
}

// keysThat returns the keys that pass a test, in order.
func (l keyedList[T]) keysThat(pass func(listKey) bool) []listKey {
	return slices.DeleteFunc(slices.Clone(l.keys), func(key listKey) bool { return !pass(key) })
}

// reorders reports whether the elements that l shares with base stand in another order.
func (l keyedList[T]) reorders(base keyedList[T]) bool {
	return !slices.Equal(l.keysThat(base.has), base.keysThat(l.has))
}

// weave gives l the added elements of a side that it lacks. Each goes after the one that it follows on that side,
// or last if it ends that side. Where the two lists share nothing, they go before the first element that they replace, or else first.
func (l *keyedList[T]) weave(side keyedList[T], isAdded, isReplaced func(listKey) bool) {
	var woven, run []listKey
	var anchor *listKey
	following := map[listKey][]listKey{}
	for i, key := range side.keys {
		switch {
		case !l.has(key):
			if isAdded(key) {
				run, l.byKey[key] = append(run, key), side.byKey[key]
			}
			continue
		case anchor == nil:
			woven = run
		case run != nil:
			following[*anchor] = run
		}
		anchor, run = &side.keys[i], nil
	}
	if anchor == nil {
		l.keys = slices.Insert(l.keys, max(0, slices.IndexFunc(l.keys, isReplaced)), run...)
		return
	}
	for _, key := range l.keys {
		woven = append(append(woven, key), following[key]...)
	}
	l.keys = slices.Concat(woven, run)
}

// listChanges is the set merge of the entries in one list, which may also hold hand-written elements.
type listChanges[T any] struct {
	ours, theirs keyedList[T]
	changed      map[string]bool // the names of the entries that a side added, removed or moved
	wanted       map[string]bool // those of them that the result has
}

func newListChanges[T any](base, ours, theirs keyedList[T], isEntry func(name string) bool) listChanges[T] {
	c := listChanges[T]{ours: ours, theirs: theirs, changed: map[string]bool{}, wanted: map[string]bool{}}
	isNew := func(key listKey) bool { return !base.has(key) }
	bothReorder := ours.reorders(base) && theirs.reorders(base)
	for _, key := range slices.Concat(base.keys, ours.keysThat(isNew), theirs.keysThat(isNew)) {
		inBase, inOurs, inTheirs := base.hasName(key.name), ours.hasName(key.name), theirs.hasName(key.name)
		inAll := inBase && inOurs && inTheirs
		untouched := inAll && !bothReorder
		if !untouched && isEntry(key.name) {
			c.changed[key.name], c.wanted[key.name] = true, pick(inBase, inOurs, inTheirs)
		}
	}
	return c
}

// bothSides is the elements of ours, and then those that only theirs has.
func (c listChanges[T]) bothSides() []T {
	onlyTheirs := c.theirs.keysThat(func(key listKey) bool { return !c.ours.has(key) })
	return append(c.ours.elements(), c.theirs.elementsOf(onlyTheirs)...)
}

// inEitherSide reports whether ours or theirs has an element.
func (c listChanges[T]) inEitherSide(key listKey) bool { return c.ours.has(key) || c.theirs.has(key) }

// isUnwanted reports whether an element is a removed entry, or the double of an added one.
func (c listChanges[T]) isUnwanted(key listKey) bool {
	return c.changed[key.name] && (!c.wanted[key.name] || key.nth > 0)
}

// addTo gives a list the wanted entries that it lacks, each beside its neighbours on its own side, except those that are elsewhere.
func (c listChanges[T]) addTo(list *keyedList[T], isElsewhere func(name string) bool) {
	isAdded := func(key listKey) bool { return c.wanted[key.name] && key.nth == 0 && !isElsewhere(key.name) }
	list.weave(c.ours, isAdded, c.isUnwanted)
	list.weave(c.theirs, isAdded, c.isUnwanted)
}
