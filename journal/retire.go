package journal

import (
	"fmt"
	"strings"

	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// Retire ends an entry because a person says that it is outdated. The log keeps its text. It returns the entry as it was.
func (tx *Transaction) Retire(id, today string) (eventlog.Entry, error) {
	e, unit, err := tx.now.find(strings.ToLower(id))
	if err != nil {
		return eventlog.Entry{}, err
	}
	if unit != nil && !e.Holds() { // a person wrote its words again
		e = unit.Entry
	}
	was := *e
	if !e.Holds() {
		return was, nil
	}
	if err := tx.NeedLog(); err != nil {
		return was, err
	}
	tx.retire(e, eventlog.Outdated, today)
	if unit != nil && unit.File != tx.cfg.Archive() {
		tx.now.pageOf(unit.Entry).page.Remove(func(_ *page.Section, b *page.Block) bool { return b == unit.Node.OwnBlocks[0] })
	} else if unit != nil {
		tx.afterMerge = true // the summary of the archive must follow
	}
	return was, nil
}

// Keep logs that a person has dismissed some doubts about an entry, given as their hashes. The entry stays as it is.
func (tx *Transaction) Keep(id, today string, doubts []string) error {
	tx.log.Put(eventlog.NewKeptEvent(id, today, doubts), nil)
	return tx.NeedLog()
}

// NeedLog fails in a repository that has not adopted the journal.
func (tx *Transaction) NeedLog() error {
	if !tx.now.exists {
		return fmt.Errorf("there is no %s yet; run `ctxjournal init`", tx.cfg.Log)
	}
	return nil
}

// retire ends an entry for a cause that no commit states.
func (tx *Transaction) retire(e *eventlog.Entry, cause eventlog.Cause, today string) {
	ev := e.NewEvent(eventlog.WasRetired, today)
	ev.Cause = cause
	if tx.deletedByHand(e) {
		ev.Bullet = eventlog.DeletedBullet
	}
	tx.record(ev)
}

// correctDeletions logs a retirement again if it says that a person had deleted the bullet, though the page has it.
// A version that knows no folded bullets writes that, and it would keep the entry off the page if its change came back.
func (tx *Transaction) correctDeletions() {
	for _, e := range tx.log.Entries {
		isMistaken := e.State == eventlog.Retired && e.BulletDeleted && tx.now.hadBullet(e)
		if isMistaken && e.LastEvent().Verb == eventlog.WasRetired {
			corrected := *e.LastEvent()
			corrected.Bullet, corrected.Line = "", ""
			tx.record(&corrected)
		}
	}
}
