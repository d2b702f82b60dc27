package journal

import (
	"slices"

	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// A commit's subject stands in the log beside each event that the commit caused, and in the bullet of its revert.
// It has an id of its own, so that it can be forgotten while those entries stay.

// forgetSubject logs that a subject is forgotten. scrub then takes it out of the log's lines.
func (j *Journal) forgetSubject(subject, today string) {
	if e := j.log.ByID[eventlog.SubjectID(subject)]; e == nil || e.State != eventlog.Forgotten {
		j.record(&eventlog.Event{Day: today, ID: eventlog.SubjectID(subject), Verb: eventlog.WasForgotten, Kind: eventlog.CommitSubject})
	}
}

// forgetEchoingSubjects forgets each subject that leaves the log with an entry and repeats a long word of it.
// Else a revert of that commit would quote the subject, and so bring the word back.
func (j *Journal) forgetEchoingSubjects(was *eventlog.Entry, today string) {
	const longWord = 6
	words := splitWords(eventlog.Normalise(was.Text))
	for _, ev := range slices.Clone(j.log.ByID[was.ID].Events) {
		echoes := slices.ContainsFunc(splitWords(eventlog.Normalise(ev.Subject)), func(word string) bool {
			return len(word) >= longWord && slices.Contains(words, word)
		})
		stays := func(other *eventlog.Event) bool {
			return other.Subject == ev.Subject && !other.Dropped && j.log.ByID[other.ID].State != eventlog.Forgotten
		}
		if echoes && !slices.ContainsFunc(j.log.Events, stays) {
			j.forgetSubject(ev.Subject, today)
		}
	}
}

// omitForgottenSubject keeps a revert's entry from quoting a subject that was forgotten.
func (j *Journal) omitForgottenSubject(s *statement.Statement) {
	if isForgotten := j.log.ForgottenSubjects(); s.Kind != "" && isForgotten != nil && isForgotten(secret.Redact(text.Clean(s.Revert.Subject))) {
		unnamed := *s.Revert
		unnamed.Subject = ""
		s.Text = statement.RevertText(&unnamed)
	}
}

// subjectHits describes as retired entries the subjects of the events that are wanted, each once.
func (j *Journal) subjectHits(wanted func(*eventlog.Event) bool) []Hit {
	var hits []Hit
	seen := map[string]bool{}
	for _, ev := range slices.Backward(j.log.Events) {
		if ev.Dropped || ev.Subject == "" || !wanted(ev) {
			continue
		}
		if id := eventlog.SubjectID(ev.Subject); !seen[id] {
			seen[id] = true
			hits = append(hits, Hit{Entry: &eventlog.Entry{ID: id, Kind: eventlog.CommitSubject, Day: ev.Day, Text: ev.Subject, State: eventlog.Retired}})
		}
	}
	return hits
}
