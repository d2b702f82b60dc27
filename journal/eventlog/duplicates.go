package eventlog

import "slices"

// Duplicates lists the events that say what another one does, under other paths or on another page.
// That happens when a commit is captured twice, once before its files were moved and once after, and both lines meet in a merge or a rebase.
// Of each such set, the event that decides the entry's state is left out, so every branch keeps the same one.
func (l *Log) Duplicates() (duplicates []*Event) {
	for _, e := range l.Entries {
		for i, ev := range e.Events {
			if ev.IsStatedByCommit() && slices.ContainsFunc(e.Events[i+1:], ev.differsOnlyInPlace) {
				duplicates = append(duplicates, ev)
			}
		}
	}
	return duplicates
}

func (e *Event) differsOnlyInPlace(other *Event) bool {
	if e.Source != other.Source {
		return false
	}
	moved := *e
	moved.Paths, moved.Place, moved.Line = other.Paths, other.Place, other.Line
	return moved == *other
}
