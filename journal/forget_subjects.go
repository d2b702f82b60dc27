package journal

import (
	"slices"
	"strings"

	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
)

// A commit's subject stands in the log beside each event that the commit caused, and in the bullet of its revert.
// It has an id of its own, so that it can be forgotten while those entries stay.

// subjectWrapping is what reverts and pull requests put around a subject.
var subjectWrapping = text.Pattern(`^(?:(?:Revert|Reapply) ")+|(?:"| \(#\d+\))+$`)

// subjectID is the same for a subject, for the subject of its revert, and for either when the log has clipped it.
func subjectID(subject string) string {
	const opening = maxSubject / 2
	bare := []rune(normalise(subjectWrapping().ReplaceAllString(subject, "")))
	return digest("commit\n"+string(bare[:min(len(bare), opening)]), idLength)
}

// forgetSubject logs that a subject is forgotten. scrub then takes it out of the log's lines.
func (j *Journal) forgetSubject(subject, today string) {
	if e := j.log.byID[subjectID(subject)]; e == nil || e.State != Forgotten {
		j.record(&event{day: today, id: subjectID(subject), verb: forgotten, kind: CommitSubject})
	}
}

// forgetEchoingSubjects forgets each subject that leaves the log with an entry and repeats a long word of it.
// Else a revert of that commit would quote the subject, and so bring the word back.
func (j *Journal) forgetEchoingSubjects(was *Entry, today string) {
	const longWord = 6
	words := splitWords(normalise(was.Text))
	for _, ev := range slices.Clone(j.log.byID[was.ID].events) {
		echoes := slices.ContainsFunc(splitWords(normalise(ev.subject)), func(word string) bool {
			return len(word) >= longWord && slices.Contains(words, word)
		})
		stays := func(other *event) bool {
			return other.subject == ev.subject && !other.dropped && j.log.byID[other.id].State != Forgotten
		}
		if echoes && !slices.ContainsFunc(j.log.lines, stays) {
			j.forgetSubject(ev.subject, today)
		}
	}
}

// forgottenSubjects returns a test for them, or nil if there are none.
func (l *eventLog) forgottenSubjects() func(subject string) bool {
	ids := map[string]bool{}
	for _, e := range l.entries {
		if e.State == Forgotten && slices.ContainsFunc(e.events, func(ev *event) bool { return ev.kind == CommitSubject }) {
			ids[e.ID] = true
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return func(subject string) bool { return subject != "" && ids[subjectID(subject)] }
}

// scrubSubjects rewrites each event that names a forgotten subject, without it.
func (l *eventLog) scrubSubjects() {
	isForgotten := l.forgottenSubjects()
	if isForgotten == nil {
		return
	}
	for _, ev := range l.lines {
		if ev.dropped || !isForgotten(ev.subject) {
			continue
		}
		bare := *ev
		start := strings.Index(ev.line, subjectField) // the rest of the line stays, since a newer program may have fields of its own there
		_, rest, more := strings.Cut(ev.line[start+len(subjectField):], " | ")
		if bare.subject, bare.line = "", ev.line[:start]; more {
			bare.line += " | " + rest
		}
		l.drop(ev)
		l.put(&bare, ev)
	}
}

const subjectField = " | commit: "

// omitForgottenSubject keeps a revert's entry from quoting a subject that was forgotten.
func (j *Journal) omitForgottenSubject(s *Statement) {
	if isForgotten := j.log.forgottenSubjects(); s.Kind != "" && isForgotten != nil && isForgotten(secret.Redact(text.Clean(s.Revert.Subject))) {
		unnamed := *s.Revert
		unnamed.Subject = ""
		s.Text = revertText(&unnamed)
	}
}

// subjectHits describes as retired entries the subjects of the events that are wanted, each once.
func (j *Journal) subjectHits(wanted func(*event) bool) []Hit {
	var hits []Hit
	seen := map[string]bool{}
	for _, ev := range slices.Backward(j.log.lines) {
		if ev.dropped || ev.subject == "" || !wanted(ev) {
			continue
		}
		if id := subjectID(ev.subject); !seen[id] {
			seen[id] = true
			hits = append(hits, Hit{Entry: &Entry{ID: id, Kind: CommitSubject, Day: ev.day, Text: ev.subject, State: Retired}})
		}
	}
	return hits
}
