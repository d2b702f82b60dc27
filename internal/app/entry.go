package app

import "ctxjournal/journal/eventlog"

// Entry is one lesson of the journal, as results list it.
type Entry struct {
	ID      string         `json:"id"`
	Kind    eventlog.Kind  `json:"kind"`
	Date    string         `json:"date"`
	Text    string         `json:"text"`
	State   eventlog.State `json:"state"`
	Waiting bool           `json:"waiting,omitempty"` // the journal's files do not show that state yet
	Until   string         `json:"until,omitempty"`
	Commit  string         `json:"commit"`
	Reverts []string       `json:"reverts"`
	Paths   []string       `json:"paths"`
}

func newEntry(e *eventlog.Entry) Entry {
	entry := Entry{ID: e.ID, Kind: e.Kind, Date: e.Day, Text: e.Text, State: e.State, Until: e.Until, Reverts: []string{}, Paths: append([]string{}, e.Paths()...)}
	entry.Waiting = e.Waiting
	if e.Waiting && e.IsSummarized() { // it has no bullet yet, and will get one
		entry.State = eventlog.Live
	}
	return entry
}
