package journal

import (
	"slices"
	"strings"
)

// eventLog is the log file: a set of lines. Lines that are not events are kept as they are.
type eventLog struct {
	original string
	lines    []*event
	changed  bool

	entries []*Entry // in the order that they were first logged
	byID    map[string]*Entry
	sources map[string]int // how many events each statement has
}

func parseLog(content string) *eventLog {
	count := strings.Count(content, "\n") + 1
	l := &eventLog{original: content, lines: make([]*event, 0, count), byID: make(map[string]*Entry, count/2), sources: make(map[string]int, count/2)}
	store := make([]event, 0, count)
	for line := range strings.Lines(content) {
		store = append(store, event{line: strings.TrimRight(line, "\r\n")})
		ev := &store[len(store)-1]
		ev.parse()
		l.lines = append(l.lines, ev)
		if l.has(ev) { // a plain text merge doubled it
			ev.dropped, l.changed = true, true
		} else if ev.id != "" {
			l.index(ev)
		}
	}
	for _, entry := range l.entries {
		entry.settle()
	}
	return l
}

func (l *eventLog) has(ev *event) bool {
	entry := l.byID[ev.id]
	return entry != nil && slices.ContainsFunc(entry.events, func(other *event) bool { return other.line == ev.line })
}

// entry returns the entry with this id, which has no events yet if it is new.
func (l *eventLog) entry(id string) *Entry {
	entry := l.byID[id]
	if entry == nil {
		entry = &Entry{ID: id}
		l.byID[id], l.entries = entry, append(l.entries, entry)
	}
	return entry
}

func (l *eventLog) index(ev *event) *Entry {
	entry := l.entry(ev.id)
	entry.events = append(entry.events, ev)
	if ev.source != "" {
		l.sources[ev.source]++
	}
	return entry
}

// put adds an event as it is. It takes the place of slot, a dropped line, if one is given.
func (l *eventLog) put(ev, slot *event) {
	if ev.line == "" {
		ev.line = ev.format()
	}
	if l.has(ev) {
		return
	}
	if slot != nil {
		*slot = *ev
		ev = slot
	} else {
		l.lines = append(l.lines, ev)
	}
	l.changed = true
	l.index(ev).settle()
}

func (l *eventLog) drop(ev *event) {
	entry := l.byID[ev.id]
	entry.events = slices.DeleteFunc(entry.events, func(other *event) bool { return other == ev })
	entry.settle()
	if ev.source != "" {
		l.sources[ev.source]--
	}
	ev.dropped, l.changed = true, true
}

// logged reports whether the statement with this key has been applied.
func (l *eventLog) logged(source string) bool { return l.sources[source] > 0 }

// idFor is the id of the entry with this text. In the rare case that other words have the same hash, it hashes again.
func (l *eventLog) idFor(text string) string {
	normal := normalise(text)
	for salt := ""; ; salt += "\x00" {
		id := digest(normal+salt, idLength)
		entry := l.byID[id]
		if entry == nil || entry.Text == "" ||
			slices.ContainsFunc(entry.events, func(ev *event) bool { return ev.text == text || matchKey(ev.text) == matchKey(text) }) {
			return id
		}
	}
}

// scrub takes out text that must not stay: that of a forgotten entry or subject, which a merge
// or revert can bring back, and the opening words of a pruned entry that no longer exists.
func (l *eventLog) scrub() {
	for _, entry := range l.entries {
		for _, ev := range entry.forgottenEvents() {
			l.drop(ev)
			if ev.source != "" && !slices.ContainsFunc(entry.events, func(other *event) bool { return other.source == ev.source }) {
				l.put(&event{day: ev.day, id: ev.id, generation: ev.generation, verb: forgotten, source: ev.source}, ev)
			}
		}
		if entry.State != "" {
			continue
		}
		for _, ev := range slices.Clone(entry.events) {
			if ev.verb == pruned {
				l.drop(ev)
			}
		}
	}
	l.scrubSubjects()
}

// forgottenEvents lists the events that still hold text which was forgotten: all before the entry was last stated anew.
func (e *Entry) forgottenEvents() []*event {
	end := 0
	for i, ev := range e.events {
		if ev.verb == forgotten || end == i && end > 0 && !ev.verb.states() {
			end = i + 1
		}
	}
	return slices.DeleteFunc(slices.Clone(e.events[:end]), func(ev *event) bool { return ev.verb == forgotten })
}

func (l *eventLog) String() string {
	if !l.changed {
		return l.original
	}
	eol := lineEnd(l.original)
	var out strings.Builder
	out.Grow(len(l.original) + 1024)
	for _, ev := range l.lines {
		if !ev.dropped {
			out.WriteString(ev.line)
			out.WriteString(eol)
		}
	}
	return out.String()
}

// lineEnd is the line end that a file's first line has.
func lineEnd(content string) string {
	if first, _, found := strings.Cut(content, "\n"); found && strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}
