package eventlog

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// Log is the log file: a set of lines. Lines that are not events are kept as they are.
type Log struct {
	Original string
	Events   []*Event
	Changed  bool

	Entries []*Entry // in the order that they were first logged
	ByID    map[string]*Entry
	sources map[string]int // how many events each statement has
}

func Parse(content string) *Log {
	count := strings.Count(content, "\n") + 1
	l := &Log{Original: content, Events: make([]*Event, 0, count), ByID: make(map[string]*Entry, count/2), sources: make(map[string]int, count/2)}
	store := make([]Event, 0, count)
	for line := range strings.Lines(content) {
		store = append(store, Event{Line: strings.TrimRight(line, "\r\n")})
		ev := &store[len(store)-1]
		ev.Parse()
		l.Events = append(l.Events, ev)
		if l.Has(ev) { // a plain text merge doubled it
			ev.Dropped, l.Changed = true, true
		} else if ev.ID != "" {
			l.index(ev)
		}
	}
	for _, entry := range l.Entries {
		entry.replay()
	}
	return l
}

func (l *Log) Has(ev *Event) bool {
	entry := l.ByID[ev.ID]
	return entry != nil && slices.ContainsFunc(entry.Events, func(other *Event) bool { return other.Line == ev.Line })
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
		l.Events = append(l.Events, ev)
	}
	l.Changed = true
	l.index(ev).replay()
}

func (l *Log) Drop(ev *Event) {
	entry := l.ByID[ev.ID]
	entry.Events = slices.DeleteFunc(entry.Events, func(other *Event) bool { return other == ev })
	entry.replay()
	if ev.Source != "" {
		l.sources[ev.Source]--
	}
	ev.Dropped, l.Changed = true, true
}

// HasSource reports whether the statement with this key has been applied.
func (l *Log) HasSource(source string) bool { return l.sources[source] > 0 }

func (l *Log) String() string {
	if !l.Changed {
		return l.Original
	}
	eol := text.LineEnd(l.Original)
	var out strings.Builder
	out.Grow(len(l.Original) + 1024)
	for _, ev := range l.Events {
		if !ev.Dropped {
			out.WriteString(ev.Line)
			out.WriteString(eol)
		}
	}
	return out.String()
}

// Header ends in a bullet, so that events continue its list and no blank line has to be merged.
// The comments keep formatters from rewrapping or re-escaping that list.
const Header = `# Memory log

Every event in the project's memory, one a line, written by ctxjournal.

<!-- markdownlint-disable -->
<!-- prettier-ignore -->
- Format 1: date, id/generation, event, text, details. For each id, the highest generation holds.
`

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
		if line = strings.TrimRight(line, "\r\n"); !old[line] {
			ev := &Event{Line: line}
			if ev.Parse(); ev.ID != "" {
				events = append(events, ev)
			}
		}
	}
	return events
}
