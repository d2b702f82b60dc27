package journal

import (
	"cmp"
	"fmt"
	"strings"

	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// Pin keeps an entry on the page for good, whether it is live, pruned or retired, and whatever last day it had. It returns the entry as it was.
func (tx *Transaction) Pin(id, today string) (eventlog.Entry, error) {
	e, unit, err := tx.now.find(strings.ToLower(id))
	if err != nil {
		return eventlog.Entry{}, err
	}
	was := *e
	switch {
	case e.State == eventlog.Forgotten:
		return was, fmt.Errorf("%s was forgotten, so there is no text to pin; state it again with a Memory-Pinned: trailer", e.ID)
	case unit != nil && unit.File != tx.cfg.Archive(): // it stays hand-written
		p := tx.now.pageOf(unit.Entry).page
		if b := unit.Node.OwnBlocks[0]; !e.Pinned {
			p.Remove(func(_ *page.Section, other *page.Block) bool { return other == b })
			p.PinnedSection().Add(b)
		}
		return was, nil
	case e.Pinned && e.Until == "" && tx.isShown(e):
		return was, nil
	case !tx.now.exists:
		return was, tx.NeedLog()
	}
	was.Pinned, was.Until = false, ""
	tx.touch(e.ID).needsBullet = true
	tx.record(was.NewEvent(eventlog.WasPinned, cmp.Or(was.Day, today)))
	return was, nil
}

// isPinned reports whether an entry was pinned, by a trailer, by the command or by hand.
func (tx *Transaction) isPinned(e *eventlog.Entry) bool { return e.Pinned || tx.now.isPinnedOnPage(e) }
