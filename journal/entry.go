package journal

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"ctxjournal/internal/text"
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

	Cause     Cause  // why it was retired,
	By        string // the id of the entry that did it, if there is one,
	RetiredIn string // and that commit's subject

	paths     string
	unlisted  bool // it never had a bullet
	discarded bool // a person deleted its bullet before it was retired
	events    []*event
}

// Paths are the main files that the entry's commit touched. A folder ends in "/".
func (e *Entry) Paths() []string {
	if e.paths == "" {
		return nil
	}
	return strings.Split(e.paths, ", ")
}

// generation is the highest that the log has for the entry.
func (e *Entry) generation() int {
	if len(e.events) == 0 {
		return 0
	}
	return e.events[len(e.events)-1].generation
}

// settle derives the entry from its events, whatever order the log has them in.
func (e *Entry) settle() {
	slices.SortFunc(e.events, func(a, b *event) int {
		if order := cmp.Or(a.generation-b.generation, int(a.verb-b.verb)); order != 0 {
			return order
		}
		return strings.Compare(a.line, b.line)
	})
	*e = Entry{ID: e.ID, events: e.events}
	for _, ev := range e.events {
		e.apply(ev)
	}
}

func (e *Entry) apply(ev *event) {
	if e.State == Forgotten && !ev.verb.states() { // it comes from a branch that still had the text
		return
	}
	switch ev.verb {
	case unmatched:
	case pruned:
		if e.State == Live && !e.Pinned {
			e.State, e.discarded = Pruned, false
		}
	case deleted:
		if e.State == Pruned {
			e.State, e.discarded = Live, true
		}
	case forgotten:
		*e = Entry{ID: e.ID, Day: ev.day, State: Forgotten, events: e.events}
	case reworded:
		e.describe(ev)
		e.State = cmp.Or(e.State, Live)
	case restored:
		e.describe(ev)
		e.State, e.Cause, e.By, e.RetiredIn = Live, "", "", ""
		if e.unlisted {
			e.State = Pruned
		}
	case retired:
		e.describe(ev)
		e.State, e.Cause, e.By, e.RetiredIn, e.discarded = Retired, ev.cause, ev.by, ev.subject, ev.bullet == deletedBullet
	case captured, pinned, noted:
		stillPinned := e.Pinned && e.State == Live
		*e = Entry{
			ID: e.ID, State: Live, Pinned: ev.verb == pinned || stillPinned, Record: e.Record, events: e.events,
			Subject: cmp.Or(ev.subject, e.Subject), Link: ev.link, paths: cmp.Or(ev.paths, e.paths),
		}
		e.describe(ev)
		if e.unlisted = ev.verb == noted && !e.Pinned; e.unlisted {
			e.State = Pruned
		}
	}
}

func (e *Entry) describe(ev *event) {
	e.Kind, e.Text, e.Day, e.Record = cmp.Or(ev.kind, Memory), ev.text, cmp.Or(e.Day, ev.day), cmp.Or(ev.record, e.Record)
}

// event starts an event that says what the entry is.
func (e *Entry) event(v verb, day string) *event {
	return &event{day: day, id: e.ID, verb: v, kind: e.Kind, text: e.Text, record: e.Record}
}

const idLength = 8

// normalise drops the differences that do not make a new entry: letter case, spacing, Unicode form and a final stop.
func normalise(words string) string {
	if !text.IsPlain(words) {
		words = norm.NFC.String(strings.Join(strings.Fields(words), " "))
	}
	return strings.TrimRight(strings.ToLower(words), ".。")
}

func digest(text string, length int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:length/2])
}

// Day writes a time as the journal dates things.
func Day(t time.Time) string { return t.Format(time.DateOnly) }
