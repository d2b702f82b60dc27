package journal

import "ctxjournal/journal/eventlog"

// retire ends an entry for a cause that no commit states.
func (tx *Transaction) retire(e *eventlog.Entry, cause eventlog.Cause, today string) {
	ev := e.NewEvent(eventlog.WasRetired, today)
	ev.Cause = cause
	if tx.deletedByHand(e) {
		ev.Bullet = eventlog.DeletedBullet
	}
	tx.record(ev)
}
