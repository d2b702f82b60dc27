package eventlog

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// A commit's subject stands in the log beside each event that the commit caused, and in the bullet of its revert.
// It has an id of its own, so that it can be forgotten while those entries stay.

// subjectWrapping is what reverts and pull requests put around a subject.
var subjectWrapping = text.Pattern(`^(?:(?:Revert|Reapply) ")+|(?:"| \(#\d+\))+$`)

// SubjectID is the same for a subject, for the subject of its revert, and for either when the log has clipped it.
func SubjectID(subject string) string {
	const opening = MaxSubject / 2
	bare := []rune(Normalise(subjectWrapping().ReplaceAllString(subject, "")))
	return Digest("commit\n"+string(bare[:min(len(bare), opening)]), IDLength)
}

// ForgottenSubjects returns a test for them, or nil if there are none.
func (l *Log) ForgottenSubjects() func(subject string) bool {
	ids := map[string]bool{}
	for _, e := range l.Entries {
		if e.State == Forgotten && slices.ContainsFunc(e.Events, func(ev *Event) bool { return ev.Kind == CommitSubject }) {
			ids[e.ID] = true
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return func(subject string) bool { return subject != "" && ids[SubjectID(subject)] }
}

// scrubSubjects rewrites each event that names a forgotten subject, without it.
func (l *Log) scrubSubjects() {
	isForgotten := l.ForgottenSubjects()
	if isForgotten == nil {
		return
	}
	for ev := range l.Events {
		if !isForgotten(ev.Subject) {
			continue
		}
		bare := *ev
		start := strings.Index(ev.Line, subjectField) // the rest of the line stays, since a newer program may have fields of its own there
		_, rest, more := strings.Cut(ev.Line[start+len(subjectField):], " | ")
		bare.Subject, bare.Line = "", ev.Line[:start]
		if more {
			bare.Line += " | " + rest
		}
		l.Drop(ev)
		l.Put(&bare, ev)
	}
}

const subjectField = " | commit: "

// MaxSubject is the most characters of a subject that the log holds.
const MaxSubject = 120

// Subjects describes as retired entries the subjects of the events that are wanted, each once and the newest first.
func (l *Log) Subjects(wanted func(*Event) bool) []*Entry {
	var subjects []*Entry
	seen := map[string]bool{}
	for _, ev := range slices.Backward(l.Find(func(ev *Event) bool { return ev.Subject != "" && wanted(ev) })) {
		if id := SubjectID(ev.Subject); !seen[id] {
			seen[id] = true
			subjects = append(subjects, &Entry{ID: id, Kind: CommitSubject, Day: ev.Day, Text: ev.Subject, State: Retired})
		}
	}
	return subjects
}
