package app

import (
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/page"
	"ctxjournal/journal/prune"
)

// Retire ends entries that are no longer true. Their text stays in the log, and Pin brings one back.
func (w *Workspace) Retire(o EntryOptions) (*EntryResult, error) {
	retire := func(tx *journal.Transaction, id string) (string, error) {
		was, err := tx.Retire(id, w.today())
		if !was.Holds() {
			return was.ID + " is " + string(was.State) + " already", err
		}
		return "retired " + was.ID + " " + text.Clip(was.Text, page.Excerpt), err
	}
	return w.changeEntries(o, retire, w.retireWaiting, prune.Job.Nothing)
}
