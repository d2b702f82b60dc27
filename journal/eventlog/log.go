// Package eventlog reads and writes the log: a set of events, one a line, from which each entry's state follows.
package eventlog

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// Log is the log file: a set of lines. Lines that are not events are kept as they are.
type Log struct {
	Entries []*Entry // in the order that they were first logged
	ByID    map[string]*Entry

	original string
	lines    []*Event // those that are no event have no ID
	changed  bool
	sources  map[string]int   // how many events each statement has
	pages    map[string]*Page // by id

	sortedPages []*Page // nil until it is asked for
}

// Parse reads a log. The caller has checked its format.
func Parse(content string) *Log {
	count := strings.Count(content, "\n") + 1
	l := &Log{original: content, lines: make([]*Event, 0, count), ByID: make(map[string]*Entry, count/2), sources: make(map[string]int, count/2)}
	l.pages = map[string]*Page{}
	store := make([]Event, 0, count)
	for line := range strings.Lines(content) {
		store = append(store, Event{Line: strings.TrimRight(line, "\r\n")})
		ev := &store[len(store)-1]
		ev.parse()
		l.lines = append(l.lines, ev)
		if l.Has(ev) { // a plain text merge doubled it
			ev.dropped, l.changed = true, true
		} else if ev.ID != "" {
			l.index(ev)
			l.notePage(ev)
		}
	}
	l.replayAll()
	return l
}

// Events visits the events in the order of their lines.
func (l *Log) Events(yield func(*Event) bool) {
	for _, ev := range l.lines {
		if ev.ID != "" && !ev.dropped && !yield(ev) {
			return
		}
	}
}

// Find lists the events that pass a test, in the order of their lines.
func (l *Log) Find(wanted func(*Event) bool) []*Event {
	var found []*Event
	for ev := range l.Events {
		if wanted(ev) {
			found = append(found, ev)
		}
	}
	return found
}

// Has reports whether the log has a line like the event's.
func (l *Log) Has(ev *Event) bool {
	entry := l.ByID[ev.ID]
	return entry != nil && ev.IsIn(entry.Events)
}

// EntryOrNew returns the entry with this id, which has no events yet if it is new.
func (l *Log) EntryOrNew(id string) *Entry {
	entry := l.ByID[id]
	if entry == nil {
		entry = &Entry{ID: id}
		l.ByID[id], l.Entries = entry, append(l.Entries, entry)
	}
	return entry
}

func (l *Log) index(ev *Event) *Entry {
	entry := l.EntryOrNew(ev.ID)
	entry.Events = append(entry.Events, ev)
	if ev.Source != "" {
		l.sources[ev.Source]++
	}
	return entry
}

// Add logs a new event, one generation above all that its entry has.
func (l *Log) Add(ev *Event) {
	ev.Generation = l.EntryOrNew(ev.ID).generation() + 1
	l.Put(ev, nil)
}

// Put adds an event as it is. It takes the place of slot, a dropped line, if one is given.
func (l *Log) Put(ev, slot *Event) {
	if ev.Line == "" {
		ev.Line = ev.Format()
	}
	if l.Has(ev) {
		return
	}
	if slot != nil {
		*slot = *ev
		ev = slot
	} else {
		l.lines = append(l.lines, ev)
	}
	l.changed = true
	entry := l.index(ev)
	if l.notePage(ev) {
		l.replayAll()
	} else {
		l.replay(entry)
	}
}

// Drop takes an event out of the log.
func (l *Log) Drop(ev *Event) {
	entry := l.ByID[ev.ID]
	entry.Events = slices.DeleteFunc(entry.Events, func(other *Event) bool { return other == ev })
	l.replay(entry)
	if ev.Source != "" {
		l.sources[ev.Source]--
	}
	ev.dropped, l.changed = true, true
}

// HasSource reports whether the statement with this key has been applied.
func (l *Log) HasSource(source string) bool { return l.sources[source] > 0 }

// String is the text of the log. Unchanged, that is the very bytes that it was read from.
func (l *Log) String() string {
	if !l.changed {
		return l.original
	}
	eol := text.LineEnd(l.original)
	var out strings.Builder
	out.Grow(len(l.original) + 1024)
	for _, ev := range l.lines {
		if !ev.dropped {
			out.WriteString(ev.Line)
			out.WriteString(eol)
		}
	}
	return out.String()
}

// AddedEvents lists the events that one log has and an earlier one lacks.
func AddedEvents(before, after string) []*Event {
	old := map[string]bool{}
	if rest, appended := strings.CutPrefix(after, before); appended {
		before, after = "", rest
	}
	for line := range strings.Lines(before) {
		old[strings.TrimRight(line, "\r\n")] = true
	}
	var events []*Event
	for line := range strings.Lines(after) {
		if old[strings.TrimRight(line, "\r\n")] {
			continue
		}
		if ev := ParseEvent(line); ev != nil {
			events = append(events, ev)
		}
	}
	return events
}
