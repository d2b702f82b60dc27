package journal

import (
	"slices"

	"ctxjournal/internal/markdown"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// home is the section where an entry's bullet belongs.
func (tx *Transaction) home(e *eventlog.Entry) *page.Section {
	if e.Pinned {
		return tx.now.page.PinnedSection()
	}
	return tx.now.page.DaySection(e.Day)
}

func (tx *Transaction) bulletFor(e *eventlog.Entry) string { return page.BulletFor(e, tx.cfg.Memory) }

// respell gives a bullet the words of an entry.
func (tx *Transaction) respell(b *page.Block, e *eventlog.Entry) {
	b.SetWords(tx.bulletFor(e) + tx.now.page.EOL)
}

// addBullets gives a bullet to each entry that the transaction made live.
func (tx *Transaction) addBullets() {
	p := tx.now.page
	if p.OldestFirst { // a text merge may have put captured days out of order: only people's own sections decide
		owners := tx.now.owners()
		p.FindDayOrder(func(s *page.Section) bool { return !s.IsDay || s.HasHandWritten(owners) })
	}
	present := map[string]*page.Block{}
	for _, b := range p.Blocks {
		present[page.BulletKey(b)] = b
	}
	for _, c := range tx.changes {
		if c.entry.State != eventlog.Live || tx.deletedByHand(c.entry) {
			continue
		}
		words, old := tx.bulletFor(c.entry), present[page.KeyFor(&c.before)]
		isAsWritten := old != nil && c.before.Text != "" && old.Words() == tx.bulletFor(&c.before)
		if isAsWritten && old.Words() != words { // the same entry, with a new spelling or record
			tx.respell(old, c.entry)
		} else if key := eventlog.MatchKey(words); present[key] == nil {
			present[key] = p.AddBullet(tx.home(c.entry), words)
		}
	}
}

// tidyPage removes the bullets of entries that are not live, and puts right what a plain
// text merge gets wrong: doubles, bullets under another day, and days out of order.
// A bullet that someone moved to a section of their own, or to Pinned, stays there.
func (tx *Transaction) tidyPage() page.Owners {
	p, owners := tx.now.page, tx.now.owners()
	ended, placed, days := tx.endedKeys(), tx.placedByHand(owners), p.FirstOfEachDay()
	var strays []*page.Block
	seen, inPinned := map[*eventlog.Entry]bool{}, map[*eventlog.Entry]bool{}
	p.Remove(func(s *page.Section, b *page.Block) bool {
		switch e := owners[b]; {
		case ended[page.BulletKey(b)] && (e == nil || e.State != eventlog.Live):
			return true
		case e == nil || !s.HoldsEntries() && placed[e]:
			return false
		case s.IsPinned() && !tx.wasUnpinned(e):
			doubled := inPinned[e]
			inPinned[e] = true
			return doubled || e.State == eventlog.Retired && e.Pinned
		case e.State != eventlog.Live || placed[e] || seen[e]:
			return true
		default:
			seen[e] = true
			isStray := days[e.Day] != s
			if s.IsYear {
				isStray = b.FoldedDay != e.Day || days[page.YearOf(e.Day)] != s
			}
			if e.Pinned {
				isStray = tx.wasJustPinned(e) || tx.afterMerge
			}
			if isStray {
				strays = append(strays, b)
			}
			return isStray
		}
	})
	for _, b := range slices.Backward(strays) {
		tx.home(owners[b]).Add(b)
	}
	foldLateDays(p, owners)
	orderDays(p, owners)
	tx.respellShared(owners)
	return owners
}

// placedByHand finds the entries that have a bullet outside the days, which is where they then stay.
func (tx *Transaction) placedByHand(owners page.Owners) map[*eventlog.Entry]bool {
	placed := map[*eventlog.Entry]bool{}
	for s, b := range tx.now.page.Blocks {
		e := owners[b]
		if e == nil || s.IsDayOrYear() || tx.wasUnpinned(e) {
			continue
		}
		if s.IsPinned() || !tx.wasJustPinned(e) {
			placed[e] = true
		}
	}
	return placed
}

func (tx *Transaction) wasJustPinned(e *eventlog.Entry) bool {
	return e.Pinned && !tx.original(e).Pinned
}

// wasUnpinned reports whether an amend turned a pinned entry into a plain one.
func (tx *Transaction) wasUnpinned(e *eventlog.Entry) bool {
	return e.State == eventlog.Live && !e.Pinned && tx.original(e).Pinned
}

// endedKeys names the bullets of the entries that the transaction retired, withdrew or forgot, and of any that is forgotten.
func (tx *Transaction) endedKeys() map[string]bool {
	ended := map[string]bool{}
	for _, c := range tx.changes {
		switch {
		case c.wasRetired():
			ended[page.KeyFor(c.entry)] = true
		case c.lostText() && !c.needsBullet:
			ended[page.KeyFor(&c.before)] = true
		}
	}
	for _, e := range tx.log.Entries {
		if e.State != eventlog.Forgotten {
			continue
		}
		for _, ev := range e.Events {
			if ev.Text != "" && ev.Verb != eventlog.WasPruned {
				ended[page.KeyFor(&eventlog.Entry{Kind: ev.Kind, Text: ev.Text, Record: ev.Record, Until: ev.Until})] = true
			}
		}
	}
	delete(ended, "")
	return ended
}

// respellShared gives a bullet the spelling of the live entry that owns it, if it has that of another which has just ended.
// Two entries that differ only in markup have one match key, and so share a bullet.
func (tx *Transaction) respellShared(owners page.Owners) {
	ended := map[string]bool{}
	for _, c := range tx.changes {
		if c.before.State == eventlog.Live && c.entry.State != eventlog.Live {
			ended[tx.bulletFor(&c.before)] = true
		}
	}
	if len(ended) == 0 {
		return
	}
	for b, e := range owners {
		if e.State == eventlog.Live && ended[b.Words()] && b.Words() != tx.bulletFor(e) {
			tx.respell(b, e)
		}
	}
}

// foldLateDays folds each day that is no newer than a folded entry, as when an old branch is merged.
func foldLateDays(p *page.Page, owners page.Owners) {
	newestFolded := ""
	for s, b := range p.Blocks {
		if s.IsYear && owners[b] != nil {
			newestFolded = max(newestFolded, b.FoldedDay)
		}
	}
	p.FoldDays(slices.DeleteFunc(p.FoldableDays(owners), func(s *page.Section) bool { return s.Day > newestFolded }))
}

// orderDays sorts the days that hold only captured bullets among the places that they have, and the bullets of such years.
func orderDays(p *page.Page, owners page.Owners) {
	var places []int
	var days []*page.Section
	for i, s := range p.Sections {
		onlyCaptured := p.HasOnlyCaptured(i, owners)
		if s.IsYear && onlyCaptured {
			p.SortYear(s)
		}
		sameLevel := len(days) == 0 || s.Level == days[0].Level
		if !s.IsDay || !onlyCaptured || !sameLevel {
			continue
		}
		places, days = append(places, i), append(days, s)
		if s.Heading.Gap == "" && s.Heading.Follows == markdown.Item && s.Blocks[0].Gap != "" {
			s.Heading.Follows = page.Unplaced // a text merge lost the blank line above it
		}
	}
	slices.SortStableFunc(days, func(a, b *page.Section) int { return p.DayOrder(a.Day, b.Day) })
	for n, i := range places {
		p.Sections[i] = days[n]
	}
}
