package eventlog

import (
	"slices"
	"strings"
)

// NewKeptEvent records that someone has dismissed some doubts about an entry, given as their hashes.
// Its verb has no effect on the entry, and its generation is 0, so it outranks nothing that another branch did.
func NewKeptEvent(id, day string, doubts []string) *Event {
	return &Event{Day: day, ID: id, Verb: WasUnmatched, Kept: strings.Join(doubts, " ")}
}

// IsKeptDespite reports whether someone has dismissed the doubt with this hash.
func (e *Entry) IsKeptDespite(doubt string) bool {
	return e.HasEvent(func(ev *Event) bool { return slices.Contains(strings.Fields(ev.Kept), doubt) })
}

// LastStatement is the latest event in which a commit stated the entry. It is nil for one that was written by hand.
func (e *Entry) LastStatement() *Event {
	for _, ev := range slices.Backward(e.Events) {
		if ev.IsStatedByCommit() {
			return ev
		}
	}
	return nil
}

// isUnmatchedReplaces tells a Memory-Replaces that retired nothing from dismissed doubts and from news of a page, which have the same verb.
func (e *Event) isUnmatchedReplaces() bool {
	return e.Verb == WasUnmatched && e.Kept == "" && e.Kind != PackagePage
}
