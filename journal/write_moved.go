package journal

import (
	"slices"

	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// dropMovedBullets takes out the bullet that an entry had before it moved to another page, or came to name another package.
func (w pageWriter) dropMovedBullets() {
	former := map[string]bool{}
	for _, e := range w.log.Entries {
		for _, place := range w.formerPlaces(e) {
			if was := e.At(place); w.shows(was) {
				former[page.KeyFor(was)] = true
			}
		}
	}
	if len(former) == 0 {
		return
	}
	owners := w.owners()
	w.page.Remove(func(s *page.Section, b *page.Block) bool {
		return owners[b] == nil && s.HoldsEntries() && former[page.BulletKey(b)]
	})
}

// formerPlaces lists the other places where an entry may still have a bullet.
func (tx *Transaction) formerPlaces(e *eventlog.Entry) []eventlog.Place {
	var places []eventlog.Place
	add := func(place eventlog.Place) {
		if place = tx.log.PlaceNow(place); place != e.Place && e.Text != "" {
			places = append(places, place)
		}
	}
	if was := tx.original(e); was != e && was.State == eventlog.Live {
		add(was.Place)
	}
	if tx.byEntry[e] == nil && !tx.afterMerge {
		return places
	}
	for _, ev := range e.Events {
		// Two branches may each have stated the same words in a package of their own. Both bullets are true.
		isRival := func(other *eventlog.Event) bool {
			return other.IsStatedByCommit() && other.Generation == ev.Generation && other.Source != ev.Source && other.Scope() != ev.Scope()
		}
		if ev.Verb.Places() && ev.Generation > 0 && !(ev.IsStatedByCommit() && slices.ContainsFunc(e.Events, isRival)) {
			add(ev.Place)
		}
	}
	return places
}

// renewLinks mends the links to decision records that were written while the page was in another folder.
func (w pageWriter) renewLinks() {
	p := w.log.Page(w.id)
	if p == nil || len(p.Folders) == 1 {
		return
	}
	for b, e := range w.owners() {
		wasWrittenIn := func(folder string) bool { return b.Words() == page.BulletFor(e, w.cfg.In(folder).Memory) }
		if b.Words() != w.bulletFor(e) && slices.ContainsFunc(p.Folders, wasWrittenIn) {
			w.respell(b, e)
		}
	}
}
