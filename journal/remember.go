package journal

import (
	"errors"
	"slices"

	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
	"ctxjournal/journal/waiting"
)

// Remember logs what waiting lessons state. The caller deletes their files, after it has made the transaction's edits.
func (tx *Transaction) Remember(lessons []waiting.Lesson) error {
	return tx.AddStatements(statement.OfLessons(tx.now.repo, tx.cfg, lessons))
}

// RememberAround is Remember for lessons that arrive with commits. capture logs what those commits state.
func (tx *Transaction) RememberAround(lessons []waiting.Lesson, capture func() error) error {
	before, after := waiting.Around(lessons)
	if err := tx.Remember(before); err != nil {
		return err
	}
	if err := capture(); err != nil {
		return err
	}
	return tx.Remember(after)
}

// AddStatements logs what a history states. Unlike Capture, it takes nothing back and mends nothing.
func (tx *Transaction) AddStatements(h *statement.History) error {
	if len(h.Commits) == 0 {
		return nil
	}
	return tx.newCapture(h).applyAll()
}

// HasTaken reports whether the log holds all that a lesson states.
func (j *Journal) HasTaken(lesson *statement.Commit) bool {
	return !lesson.Any(func(s *statement.Statement) bool { return !j.log.HasSource(s.Key) })
}

// IDOf is the id of the entry that a lesson states, whether or not that exists yet.
func (tx *Transaction) IDOf(l waiting.Lesson) (string, error) {
	h := statement.OfLessons(tx.now.repo, tx.cfg, []waiting.Lesson{l})
	run, c := tx.newCapture(h), h.Commits[0]
	err := run.locate(c)
	return run.idOf(c, c.Statements[0]), err
}

// Shown returns the entry with an id if it is on the page, or will be once the transaction is finished. Otherwise it returns nil.
func (tx *Transaction) Shown(id string) *eventlog.Entry {
	if e := tx.log.ByID[id]; e != nil && tx.isShown(e) {
		return e
	}
	return nil
}

func (tx *Transaction) isShown(e *eventlog.Entry) bool {
	return e.State == eventlog.Live && !tx.deletedByHand(e)
}

// ToReplace finds the one entry that an id or some words name, for the entry successor to replace.
// It returns nil if that entry has replaced it already.
func (tx *Transaction) ToReplace(query, successor string) (*eventlog.Entry, error) {
	isDone := func(e *eventlog.Entry) bool {
		return e.Cause == eventlog.Replaced && e.By == successor && matchQuality(query, e.ID, e.Text) > noMatch
	}
	if slices.ContainsFunc(tx.log.Entries, isDone) {
		return nil, nil
	}
	matches, err := tx.replaceable(query, func(e *eventlog.Entry) bool { return e.ID != successor })
	switch {
	case err != nil:
		return nil, err
	case len(matches) != 1:
		return nil, errors.New(mismatchOf("--replaces", query, "nothing is remembered", matches))
	}
	return matches[0], nil
}

// AddedLines returns the lines that the transaction has added to the log so far.
func (tx *Transaction) AddedLines() []string {
	var lines []string
	for _, ev := range eventlog.AddedEvents(tx.now.logText, tx.log.String()) {
		lines = append(lines, ev.Line)
	}
	return lines
}

// WithWaiting returns the journal as it will be once its writer has added these lines to the log, and uses j up.
// The entries that they change are marked as Waiting. No file shows them yet, so a live one that has no bullet reads as pruned.
func (j *Journal) WithWaiting(lines []string) *Journal {
	changed := map[string]bool{}
	for _, line := range lines {
		ev := eventlog.ParseEvent(line)
		if ev == nil {
			continue
		}
		if ev.Verb.States() && !j.IsRecord(ev.Record) { // it is not written yet
			ev.Record = ""
		}
		j.noteRecordFile(ev.Record)
		j.log.Put(ev, nil)
		changed[ev.ID] = true
	}
	for id := range changed {
		e := j.log.ByID[id]
		e.Waiting = true
		if e.State == eventlog.Live && !j.hadBullet(e) {
			e.State = eventlog.Pruned
		}
	}
	return j
}
