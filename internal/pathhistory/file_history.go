package pathhistory

import (
	"slices"

	"ctxjournal/internal/git"
)

// FileHistory is a file's edits, newest first, through the files that its text came from.
type FileHistory struct {
	Edits   []Event // each holds the path and the blob from before the edit
	Created int     // the step that first wrote it; past the last step if that was not reached
}

// Before returns the edit that holds the file as it was just before a step. With none, it has not changed since.
func (h FileHistory) Before(step int) (Event, bool) {
	i := slices.IndexFunc(h.Edits, func(e Event) bool { return e.Step > step })
	if i < 0 {
		i = len(h.Edits)
	}
	if i == 0 {
		return Event{}, false
	}
	return h.Edits[i-1], true
}

// FileHistory reads history back to where a file's text was first written. The file may have taken
// its text from one that the same commit deleted, or from one that mayBeSource accepts, which must be the same in every call.
func (t *Timeline) FileHistory(name string, mayBeSource func(path string) bool) FileHistory {
	var h FileHistory
	for events := t.eventsFrom(name, 0); len(events) > 0; {
		e := events[0]
		events = events[1:]
		if !e.IsFolder() && (e.Status == 'A' || e.OldMode == git.ModeSymlink) {
			source, found := t.sourceOf(e, mayBeSource)
			if !found {
				h.Created = e.Step
				return h
			}
			e, name, events = source, source.Path, nil
		}
		if !e.IsFolder() {
			h.Edits = append(h.Edits, e)
		}
		if len(events) == 0 {
			events = t.eventsFrom(name, e.Step+1)
		}
	}
	h.Created = len(t.steps)
	return h
}

// eventsFrom lists a path's changes in one step and older ones. It reads on until there is one, or history ends.
func (t *Timeline) eventsFrom(name string, step int) []Event {
	events := t.events.find(t.steps, name, step)
	for len(events) == 0 && t.readOlder() {
		events = t.events.find(t.steps, name, len(t.steps)-1)
	}
	return events
}

// sourceOf finds the file that most of a new file's text was in before.
func (t *Timeline) sourceOf(added Event, mayBeSource func(string) bool) (Event, bool) {
	last, wasDeleted := t.removalBefore(added.Path, added.Step)
	if wasDeleted && t.walk == nil && !last.IsFolder() { // it may have been restored; that is known only once reading has stopped
		source := t.bestSource(added, mayBeSource, last)
		return source, source.Change != nil
	}
	name := t.rememberOfStep(added.Step, func() string {
		if source := t.bestSource(added, mayBeSource); source.Change != nil {
			return source.Path
		}
		return ""
	}, "source", added.Path)
	return firstEvent(t.Events(name), func(e Event) bool { return e.Step == added.Step && !e.IsFolder() })
}

// bestSource chooses among some sources and the files that the same step changed. It returns the zero event if none fits.
func (t *Timeline) bestSource(added Event, mayBeSource func(string) bool, sources ...Event) (best Event) {
	s := t.steps[added.Step]
	var same []Event
	for i := range s.Changes {
		if e := (Event{&s.Changes[i], s.number}); e.Status == 'D' && e.Old == added.New && !e.IsFolder() {
			same = append(same, e)
		}
	}
	if len(same) > 0 {
		return rank(added, same)[0].Event
	}
	sources = append(sources, s.sourcesFor(stem(added.Path), mayBeSource)...)
	if len(sources) == 0 {
		return best
	}
	now, share := t.fingerprintOf(t.textAfter(added)), related
	for _, source := range rank(added, sources)[:min(len(sources), 3)] {
		if taken := now.within(t.fingerprintOf(t.TextBefore(source.Event))); taken > share {
			best, share = source.Event, taken
		}
	}
	return best
}

// sourcesFor lists the files that a step edited or deleted and that mayBeSource accepts, and those with a stem that it deleted.
func (s *step) sourcesFor(wanted string, mayBeSource func(string) bool) []Event {
	if s.otherDeletions == nil { // one step may add hundreds of context files
		s.otherDeletions = map[string][]Event{}
		for i := range s.Changes {
			switch e := (Event{&s.Changes[i], s.number}); {
			case e.Status == 'A' || !git.IsRegular(e.OldMode):
			case mayBeSource(e.Path):
				s.sources = append(s.sources, e)
			case e.Status == 'D':
				key := stem(e.Path)
				s.otherDeletions[key] = append(s.otherDeletions[key], e)
			}
		}
	}
	return slices.Concat(s.sources, s.otherDeletions[wanted])
}
