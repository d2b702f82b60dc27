package journal

import (
	"slices"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/statement"
)

// Two kinds of entry leave the page by the calendar. One with a Memory-Until is retired. A revert that gives no reason still holds,
// and only loses its bullet. Either event is dated the first day without the bullet, so every branch writes the same line.

// ExpireBy has Finish end the entries whose last day is before this one. Of several such days, the latest counts.
func (tx *Transaction) ExpireBy(today string) { tx.expiryDay = max(tx.expiryDay, today) }

func (tx *Transaction) isPast(lastDay string) bool { return lastDay != "" && lastDay < tx.expiryDay }

// expire ends the entries that are past their last day.
func (tx *Transaction) expire() {
	if tx.expiryDay == "" {
		return
	}
	owners := map[*pageFile]page.Owners{}
	for _, e := range tx.log.Entries {
		switch {
		case !e.Holds():
		case !tx.isPast(e.Until) && !tx.hasHadItsTime(e):
		case tx.now.pageOf(e).whyUnwritable() != nil: // a later run ends it
		case tx.isPast(e.Until):
			tx.retire(e, eventlog.Expired, dates.AddDays(e.Until, 1))
		default:
			f := tx.now.pageOf(e)
			if owners[f] == nil {
				owners[f] = f.owners(tx.log.Entries)
			}
			tx.unlist(e, owners[f])
		}
	}
}

// hasHadItsTime reports whether the entry is a revert that gives no reason, and is due to leave the page.
func (tx *Transaction) hasHadItsTime(e *eventlog.Entry) bool {
	leaves := e.FirstUnlistedDay()
	isDue := leaves != "" && leaves <= tx.expiryDay
	return isDue && !e.Unlisted && !statement.GivesReason(e.Text)
}

// unlist takes a revert off the page and out of its summary, unless a person has moved or deleted its bullet.
func (tx *Transaction) unlist(e *eventlog.Entry, owners page.Owners) {
	for s, b := range tx.now.pageOf(e).page.Blocks {
		if owners[b] == e && !s.IsDayOrYear() {
			return
		}
	}
	if !tx.deletedByHand(e) {
		tx.record(&eventlog.Event{Day: e.FirstUnlistedDay(), ID: e.ID, Verb: eventlog.WasPruned, Cause: eventlog.Expired})
	}
}

// lastDayOf is the last day that a statement gives its entry. Saying an entry again does not end
// one that is pinned for good, nor any that was there before an outsider said it.
func (run *capture) lastDayOf(c *statement.Commit, s *statement.Statement, e *eventlog.Entry) string {
	if s.UntilWarning != "" && (!run.isNew || s.Revert != nil) { // else the commit-msg hook has said it
		run.tx.note("warning: in %q, %s", text.Clip(c.LoggedSubject, page.Excerpt), s.UntilWarning)
	}
	if !e.Holds() || s.Until == "" && !s.ByOutsider {
		return s.Until
	}
	if s.ByOutsider {
		return e.Until
	}
	_, isOther := run.history.OtherAuthor(c, s)
	mayPin := s.Pinned && !isOther
	isPinnedForGood := e.Until == "" && run.tx.isPinned(e)
	if isPinnedForGood && !mayPin {
		return e.Until
	}
	return s.Until
}

// keepBareWords logs an entry's words without their last day, in a generation that never wins.
// An id is checked against the words of its lines, and versions that know no last day read it as part of them.
// The line goes above the statement's own, whose place and generation they then keep through an amend.
func (run *capture) keepBareWords(stated *eventlog.Event) {
	if stated.Until != "" {
		run.tx.restore(&eventlog.Event{Day: stated.Day, ID: stated.ID, Verb: eventlog.WasReworded, Kind: stated.Kind, Text: stated.Text, Source: stated.Source})
	}
}

// dropOvertaken takes out the expiries that an amend has made void.
func (tx *Transaction) dropOvertaken() {
	for _, c := range tx.changes {
		if !c.withdrawn || len(c.entry.Events) == 0 {
			continue
		}
		if last := c.entry.LastEvent(); c.entry.IsOvertaken(last) && c.entry.Until != c.before.Until {
			tx.log.Drop(last)
		}
	}
}

// renewLastDays deals with each bullet that shows a last day which its entry once had, or lacks the one that it has been given.
// The bullet gets the present day, or goes if the page has that already, as after both sides of a merge set one.
func (w pageWriter) renewLastDays() {
	byFormerKey := map[string]*eventlog.Entry{}
	for _, e := range w.entriesAmong(w.log.Entries) {
		for _, until := range w.formerLastDays(e) {
			former := *e
			former.Until = until
			byFormerKey[page.KeyFor(&former)] = e
		}
	}
	if len(byFormerKey) == 0 {
		return
	}
	present := w.page.Keys()
	w.page.Remove(func(_ *page.Section, b *page.Block) bool {
		e := byFormerKey[page.BulletKey(b)]
		if e == nil || present[page.KeyFor(e)] {
			return e != nil
		}
		w.respell(b, e)
		present[page.KeyFor(e)] = true
		return false
	})
}

// formerLastDays lists the other last days that an entry's bullet may show. "" stands for none.
func (tx *Transaction) formerLastDays(e *eventlog.Entry) []string {
	if e.Text == "" {
		return nil
	}
	var days []string
	if was := tx.original(e); was.State == eventlog.Live && was.Until != e.Until {
		days = append(days, was.Until)
	}
	if !tx.afterMerge {
		return days
	}
	for _, ev := range e.Events {
		if ev.Verb.States() && ev.Until != e.Until && !slices.Contains(days, ev.Until) {
			days = append(days, ev.Until)
		}
	}
	return days
}
