package eventlog

import "slices"

// Scrub takes out text that must not stay: that of a forgotten entry or subject, which a merge
// or revert can bring back, and the opening words of a pruned entry that no longer exists.
func (l *Log) Scrub() {
	for _, entry := range l.Entries {
		for _, ev := range entry.forgottenEvents() {
			l.Drop(ev)
			if ev.Source != "" && !entry.HasEvent(func(other *Event) bool { return other.Source == ev.Source }) {
				l.Put(&Event{Day: ev.Day, ID: ev.ID, Generation: ev.Generation, Verb: WasForgotten, Source: ev.Source}, ev)
			}
		}
		if entry.State != "" {
			continue
		}
		for _, ev := range slices.Clone(entry.Events) {
			if ev.Verb == WasPruned {
				l.Drop(ev)
			}
		}
	}
	l.scrubSubjects()
}

// forgottenEvents lists the events that still hold text which was forgotten: all before the entry was last stated anew.
func (e *Entry) forgottenEvents() []*Event {
	end := 0
	for i, ev := range e.Events {
		followsForgetting := end > 0 && end == i
		if ev.Verb == WasForgotten || followsForgetting && !ev.Verb.States() {
			end = i + 1
		}
	}
	return slices.DeleteFunc(slices.Clone(e.Events[:end]), func(ev *Event) bool { return ev.Verb == WasForgotten })
}
