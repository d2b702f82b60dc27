package journal

import (
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/statement"
)

// replace retires the one earlier entry that a Memory-Replaces names. Either way it logs the outcome, so it resolves once.
func (run *capture) replace(c *statement.Commit, s *statement.Statement) error {
	own, successor := statedIDs(s.Siblings, func(s *statement.Statement) string { return run.idOf(c, s) })
	matches, err := run.tx.replaceable(s.Replaces, func(e *eventlog.Entry) bool { return !own[e.ID] && run.wasStatedEarlier(e) })
	if err != nil {
		return err
	}
	matches = run.nearest(c, matches)
	if refusal := run.refusal(c, s, matches); refusal != "" {
		run.tx.unmatched = append(run.tx.unmatched, refusal)
		run.tx.record(c.NewEvent(s, &eventlog.Entry{ID: eventlog.Digest(s.Key, eventlog.IDLength), Text: s.Replaces}, eventlog.WasUnmatched))
		return nil
	}
	ev := c.NewEvent(s, matches[0], eventlog.WasRetired)
	ev.Cause, ev.By = eventlog.Replaced, successor
	run.record(ev)
	return nil
}

// refusal says why a Memory-Replaces retires nothing, or is "" if it retires its one match.
func (run *capture) refusal(c *statement.Commit, s *statement.Statement, matches []*eventlog.Entry) string {
	if len(matches) != 1 {
		return mismatch(s.Replaces, matches)
	}
	_, isOther := run.history.OtherAuthor(c, s)
	if e := matches[0]; isOther && run.tx.isPinned(e) {
		return fmt.Sprintf("another author's Memory-Replaces: names the pinned entry %s %q, which stays; to retire it, commit the trailer `Memory-Replaces: %[1]s` yourself",
			e.ID, text.Clip(e.Text, page.Excerpt))
	}
	return ""
}

// wasStatedEarlier reports whether the entry is hand-written, or was first stated before the statement being applied.
func (run *capture) wasStatedEarlier(e *eventlog.Entry) bool {
	return len(e.Events) == 0 || e.HasEvent(func(ev *eventlog.Event) bool { return ev.Verb != eventlog.WasPruned && run.isEarlier(ev) })
}

// statedIDs returns the ids that a message states, and the one that succeeds whatever it replaces: its decision, if it has one.
func statedIDs(message []*statement.Statement, idOf func(*statement.Statement) string) (ids map[string]bool, successor string) {
	ids = map[string]bool{}
	decided := false
	for _, s := range message {
		if s.Kind == "" {
			continue
		}
		id := idOf(s)
		ids[id] = true
		if successor == "" || s.Kind == eventlog.Decision && !decided {
			successor, decided = id, s.Kind == eventlog.Decision
		}
	}
	return ids, successor
}

// replaceable finds what the words of a Memory-Replaces name best, among the eligible entries that still hold,
// hand-written bullets and records included.
func (tx *Transaction) replaceable(query string, eligible func(*eventlog.Entry) bool) ([]*eventlog.Entry, error) {
	records, err := tx.now.Records()
	if err != nil {
		return nil, err
	}
	archived, err := tx.now.archivedByID(query)
	if err != nil {
		return nil, err
	}
	var matches []*eventlog.Entry
	best, seen := hasWords, map[string]bool{}
	named := RecordsNamed(records, query)
	if len(named) > 0 { // even one that no longer holds: an entry that only cites it is not meant
		best = namesRecord
	}
	for _, e := range slices.Concat(tx.log.Entries, tx.now.handWrittenRecords(records), archived, tx.now.handWrittenBullets(tx.now.allPages(), tx.log.Entries)) {
		if !e.Holds() || seen[e.ID] {
			continue
		}
		quality := matchQuality(query, e.ID, e.Text)
		if named[e.Record] {
			quality = max(quality, namesRecord)
		}
		if quality < best || !eligible(e) || tx.isGone(e) {
			continue
		}
		if quality > best {
			best, matches = quality, nil
		}
		matches, seen[e.ID] = append(matches, e), true
	}
	return matches, nil
}

// isGone reports whether nothing shows a logged entry any more: a person deleted its bullet, and it has no record.
func (tx *Transaction) isGone(e *eventlog.Entry) bool {
	return len(e.Events) > 0 && e.Record == "" && tx.deletedByHand(e)
}

// archivedByID returns the unit of the archive that the words of a Memory-Replaces name by its id, if any.
func (j *Journal) archivedByID(query string) ([]*eventlog.Entry, error) {
	first, _, _ := strings.Cut(strings.ToLower(query), " ")
	id := strings.Trim(first, "\"'`:,")
	logged := j.log.ByID[id]
	isUnknown := logged == nil || logged.State == ""
	mayBeArchived := isUnknown || logged.State == eventlog.Live && j.DeletedByHand(logged)
	if !eventlog.IsID(id) || !mayBeArchived {
		return nil, nil
	}
	a, err := archive.Read(j.files, j.location)
	for _, u := range a.Units {
		if e := j.archivedEntry(u); e.ID == id {
			return []*eventlog.Entry{e}, nil
		}
	}
	return nil, err
}

// Unmatched returns a line for each Memory-Replaces so far that retired nothing.
func (tx *Transaction) Unmatched() []string { return tx.unmatched }
