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
	add := func(was eventlog.Place) {
		if was == e.Place || e.Text == "" {
			return
		}
		now := tx.log.PlaceNow(was)
		keepsBulletThere := func(ev *eventlog.Event) bool { return tx.log.PlaceNow(ev.Place) == now && isStatedInTwoPackages(e, ev) }
		if now != e.Place && !e.HasEvent(keepsBulletThere) {
			places = append(places, now)
		}
	}
	if was := tx.original(e); was.State == eventlog.Live {
		add(was.Place)
	}
	for _, ev := range e.Events {
		if ev.Verb.Places() && ev.Generation > 0 {
			add(ev.Place)
		}
	}
	return places
}

// isStatedInTwoPackages reports whether two branches each stated an entry's words in a package of their own, one of them in this event.
// They chose the same id, so the entry is that of one package. The bullet in the other is true too, and stays as a hand-written one.
func isStatedInTwoPackages(e *eventlog.Entry, ev *eventlog.Event) bool {
	return ev.IsStatedByCommit() && e.HasEvent(func(other *eventlog.Event) bool {
		isParallel := other.IsStatedByCommit() && other.Generation == ev.Generation && other.Source != ev.Source
		return isParallel && other.Scope() != ev.Scope()
	})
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
