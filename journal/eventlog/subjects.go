package eventlog

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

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
	for _, ev := range l.Events {
		if ev.Dropped || !isForgotten(ev.Subject) {
			continue
		}
		bare := *ev
		start := strings.Index(ev.Line, subjectField) // the rest of the line stays, since a newer program may have fields of its own there
		_, rest, more := strings.Cut(ev.Line[start+len(subjectField):], " | ")
		if bare.Subject, bare.Line = "", ev.Line[:start]; more {
			bare.Line += " | " + rest
		}
		l.Drop(ev)
		l.Put(&bare, ev)
	}
}

const subjectField = " | commit: "

// MaxSubject is the most characters of a subject that the log holds.
const MaxSubject = 120
