package eventlog

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Kind is what sort of lesson an entry is.
type Kind string

// The kinds of entry.
const (
	Memory   Kind = "memory"
	Decision Kind = "decision"
	Revert   Kind = "revert"

	// CommitSubject is no lesson: it is the kind under which a subject in the log is found and forgotten.
	CommitSubject Kind = "commit"
	// PackagePage is no lesson either: it is the kind of an event that says where a package's page is.
	PackagePage Kind = "page"
)

// State is where an entry stands.
type State string

// The states. A live entry whose bullet is not on the page was deleted by hand.
const (
	Live      State = "live"
	Pruned    State = "pruned"
	Retired   State = "retired"
	Forgotten State = "forgotten"
)

// Cause is why an entry was retired.
type Cause string

// The causes.
const (
	Replaced Cause = "replaced"
	Reverted Cause = "reverted"
	Relanded Cause = "relanded" // it is a revert, and the change came back
	Expired  Cause = "expired"  // its last day has passed
	Outdated Cause = "outdated" // someone said so, with `retire`

	// A search gives these two to text that the log holds though it was never retired.
	Deleted   Cause = "deleted"   // its bullet was deleted or reworded by hand
	Unmatched Cause = "unmatched" // a Memory-Replaces that named no single entry
)

// Entry is one lesson, as its events leave it.
type Entry struct {
	ID      string
	Kind    Kind
	Day     string // when it was last stated
	Text    string
	State   State
	Pinned  bool
	Subject string // of the commit that stated it
	Record  string // a decision's file
	Link    string // the pull request
	Until   string // its last day
	Place

	Cause     Cause  // why it was retired,
	By        string // the id of the entry that did it, if there is one,
	RetiredIn string // and that commit's subject

	PathList      string   // what Paths returns, joined by ", "
	Unlisted      bool     // it is for the log only: it has no bullet, and no place in the summary
	BulletDeleted bool     // a person deleted its bullet before it was retired
	Waiting       bool     // its state comes from events that are not written yet
	Events        []*Event // by generation
}

// Paths are the main files that the entry's commit touched. A folder ends in "/".
func (e *Entry) Paths() []string {
	if e.PathList == "" {
		return nil
	}
	return strings.Split(e.PathList, ", ")
}

// generation is the highest that the log has for the entry.
func (e *Entry) generation() int {
	if len(e.Events) == 0 {
		return 0
	}
	return e.Events[len(e.Events)-1].Generation
}

// replay derives the entry from its events, whatever order the log has them in.
func (e *Entry) replay() {
	slices.SortFunc(e.Events, compareEvents)
	*e = Entry{ID: e.ID, Events: e.Events}
	for _, ev := range e.Events {
		e.apply(ev)
	}
}

// compareEvents puts the event that wins last.
func compareEvents(a, b *Event) int {
	if order := cmp.Or(a.Generation-b.Generation, int(a.Verb-b.Verb)); order != 0 {
		return order
	}
	return strings.Compare(a.Line, b.Line)
}

func (e *Entry) apply(ev *Event) {
	if e.State == Forgotten && !ev.Verb.States() { // it comes from a branch that still had the text
		return
	}
	if e.IsOvertaken(ev) {
		return
	}
	switch ev.Verb {
	case WasUnmatched:
	case WasPruned:
		e.Unlisted = e.Unlisted || ev.Cause == Expired
		if e.State == Live && !e.Pinned {
			e.State, e.BulletDeleted = Pruned, false
		}
	case WasDeleted:
		if e.State == Pruned {
			e.State, e.BulletDeleted = Live, true
		}
	case WasForgotten:
		*e = Entry{ID: e.ID, Day: ev.Day, State: Forgotten, Events: e.Events}
	case WasReworded:
		if ev.Generation > 0 { // else it only keeps the words that the id was made from
			e.describe(ev)
			e.State, e.Place = cmp.Or(e.State, Live), ev.Place
		}
	case WasRestored:
		e.describe(ev)
		e.State, e.Cause, e.By, e.RetiredIn = Live, "", "", ""
		if e.Unlisted {
			e.State = Pruned
		}
	case WasRetired:
		if e.State == "" { // it was written by hand
			e.Place = ev.Place
		}
		e.describe(ev)
		e.State, e.Cause, e.By, e.RetiredIn, e.BulletDeleted = Retired, ev.Cause, ev.By, ev.Subject, ev.Bullet == DeletedBullet
	case WasCaptured, WasPinned, WasNoted:
		stillPinned := e.Pinned && e.State == Live
		*e = Entry{
			ID: e.ID, State: Live, Pinned: ev.Verb == WasPinned || stillPinned, Record: e.Record, Events: e.Events,
			Subject: cmp.Or(ev.Subject, e.Subject), Link: ev.Link, PathList: cmp.Or(ev.Paths, e.PathList), Until: ev.Until, Place: ev.Place,
		}
		e.describe(ev)
		e.Unlisted = ev.Verb == WasNoted && !e.Pinned
		if e.Unlisted {
			e.State = Pruned
		}
	}
}

func (e *Entry) describe(ev *Event) {
	e.Kind, e.Text, e.Day, e.Record = cmp.Or(ev.Kind, Memory), WithoutLastDay(ev.Text, e.Until), cmp.Or(e.Day, ev.Day), cmp.Or(ev.Record, e.Record)
}

// NewEvent starts an event that says what the entry is.
func (e *Entry) NewEvent(v Verb, day string) *Event {
	ev := &Event{Day: day, ID: e.ID, Verb: v, Kind: e.Kind, Text: e.Text, Record: e.Record, Until: e.Until}
	if isHandWritten := len(e.Events) == 0; v.Places() || isHandWritten {
		ev.Place = Place{Page: e.ShownOn(), Folder: e.Folder, Package: e.Package}
	}
	return ev
}

// Day writes a time as the journal dates things.
func Day(t time.Time) string { return t.Format(time.DateOnly) }

// Holds reports whether the entry is still true, on the page or off it.
func (e *Entry) Holds() bool { return e.State == Live || e.State == Pruned }

// IsSummarized reports whether the entry was pruned from the page, and so belongs in its summary.
func (e *Entry) IsSummarized() bool { return e.State == Pruned && !e.Unlisted }

// HasEvent reports whether any of the entry's events passes a test.
func (e *Entry) HasEvent(test func(*Event) bool) bool { return slices.ContainsFunc(e.Events, test) }

// LastEvent is the event that decides the entry's state. The entry has one.
func (e *Entry) LastEvent() *Event { return e.Events[len(e.Events)-1] }

// AsUnmatched describes as a retired entry the Memory-Replaces that was logged under this id. It returns nil for any other entry.
func (e *Entry) AsUnmatched() *Entry {
	if e.State != "" || len(e.Events) == 0 || !e.Events[0].isUnmatchedReplaces() {
		return nil
	}
	ev := e.Events[0]
	return &Entry{ID: e.ID, Kind: Memory, Day: ev.Day, Text: ev.Text, State: Retired, Cause: Unmatched, Events: e.Events}
}
