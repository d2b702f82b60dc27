package journal

import (
	"slices"

	"ctxjournal/internal/markdown"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// pageWriter brings one page in line with a transaction's log.
type pageWriter struct {
	*Transaction
	*pageFile
}

// write changes the page. interim is its text with the new bullets added and the old ones still there, or "" if that is no change.
func (w pageWriter) write() (owners page.Owners, interim string) {
	w.renewLastDays()
	w.addBullets()
	if withNewBullets := w.page.String(); withNewBullets != w.text {
		interim = withNewBullets
	}
	w.dropMovedBullets()
	w.renewLinks()
	return w.tidyPage(), interim
}

func (w pageWriter) owners() page.Owners { return w.pageFile.owners(w.log.Entries) }

// home is the section where an entry's bullet belongs.
func (w pageWriter) home(e *eventlog.Entry) *page.Section {
	if e.Pinned {
		return w.page.PinnedSection()
	}
	return w.page.DaySection(e.Day)
}

func (w pageWriter) bulletFor(e *eventlog.Entry) string { return page.BulletFor(e, w.location.Memory) }

// respell gives a bullet the words of an entry.
func (w pageWriter) respell(b *page.Block, e *eventlog.Entry) {
	b.SetWords(w.bulletFor(e) + w.page.EOL)
}

// addBullets gives a bullet to each entry that the transaction made live.
func (w pageWriter) addBullets() {
	p := w.page
	if p.OldestFirst { // a text merge may have put captured days out of order: only people's own sections decide
		owners := w.owners()
		p.FindDayOrder(func(s *page.Section) bool { return !s.IsDay || s.HasHandWritten(owners) })
	}
	present := map[string]*page.Block{}
	for _, b := range p.Blocks {
		present[page.BulletKey(b)] = b
	}
	for _, c := range w.changes {
		if c.entry.State != eventlog.Live || !w.shows(c.entry) || w.deletedByHand(c.entry) {
			continue
		}
		words, old := w.bulletFor(c.entry), present[page.KeyFor(&c.before)]
		isAsWritten := old != nil && c.before.Text != "" && old.Words() == w.bulletFor(&c.before)
		if isAsWritten && old.Words() != words { // the same entry, with a new spelling or record
			w.respell(old, c.entry)
		} else if key := eventlog.MatchKey(words); present[key] == nil {
			present[key] = p.AddBullet(w.home(c.entry), words)
		}
	}
}

// tidyPage removes the bullets of entries that are not live, and puts right what a plain
// text merge gets wrong: doubles, bullets under another day, and days out of order.
// A bullet that someone moved to a section of their own, or to Pinned, stays there.
func (w pageWriter) tidyPage() page.Owners {
	p, owners := w.page, w.owners()
	ended, placed, days := w.endedKeys(), w.placedByHand(owners), p.FirstOfEachDay()
	var strays []*page.Block
	seen, inPinned := map[*eventlog.Entry]bool{}, map[*eventlog.Entry]bool{}
	p.Remove(func(s *page.Section, b *page.Block) bool {
		switch e := owners[b]; {
		case ended[page.BulletKey(b)] && (e == nil || e.State != eventlog.Live):
			return true
		case e == nil || !s.HoldsEntries() && placed[e]:
			return false
		case s.IsPinned() && !w.wasUnpinned(e):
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
				isStray = w.wasJustPinned(e) || w.afterMerge
			}
			if isStray {
				strays = append(strays, b)
			}
			return isStray
		}
	})
	for _, b := range slices.Backward(strays) {
		w.home(owners[b]).Add(b)
	}
	foldLateDays(p, owners)
	orderDays(p, owners)
	w.respellShared(owners)
	return owners
}

// placedByHand finds the entries that have a bullet outside the days, which is where they then stay.
func (w pageWriter) placedByHand(owners page.Owners) map[*eventlog.Entry]bool {
	placed := map[*eventlog.Entry]bool{}
	for s, b := range w.page.Blocks {
		e := owners[b]
		if e == nil || s.IsDayOrYear() || w.wasUnpinned(e) {
			continue
		}
		if s.IsPinned() || !w.wasJustPinned(e) {
			placed[e] = true
		}
	}
	return placed
}

func (w pageWriter) wasJustPinned(e *eventlog.Entry) bool {
	return e.Pinned && !w.original(e).Pinned
}

// wasUnpinned reports whether an amend turned a pinned entry into a plain one.
func (w pageWriter) wasUnpinned(e *eventlog.Entry) bool {
	return e.State == eventlog.Live && !e.Pinned && w.original(e).Pinned
}

// endedKeys names the bullets of the entries that the transaction retired, withdrew or forgot, and of any that is forgotten.
func (w pageWriter) endedKeys() map[string]bool {
	ended := map[string]bool{}
	for _, c := range w.changes {
		switch {
		case c.wasRetired() && w.shows(c.entry):
			ended[page.KeyFor(c.entry)] = true
		case c.lostText() && !c.needsBullet && w.shows(&c.before):
			ended[page.KeyFor(&c.before)] = true
		}
	}
	for _, e := range w.log.Entries {
		if e.State != eventlog.Forgotten {
			continue
		}
		for _, ev := range e.Events {
			was := &eventlog.Entry{Kind: ev.Kind, Text: ev.Text, Record: ev.Record, Until: ev.Until, Place: w.log.PlaceNow(ev.Place)}
			if ev.Text != "" && ev.Verb != eventlog.WasPruned && w.shows(was) {
				ended[page.KeyFor(was)] = true
			}
		}
	}
	delete(ended, "")
	return ended
}

// respellShared gives a bullet the spelling of the live entry that owns it, if it has that of another which has just ended.
// Two entries that differ only in markup have one match key, and so share a bullet.
func (w pageWriter) respellShared(owners page.Owners) {
	ended := map[string]bool{}
	for _, c := range w.changes {
		if c.before.State == eventlog.Live && c.entry.State != eventlog.Live {
			ended[w.bulletFor(&c.before)] = true
		}
	}
	if len(ended) == 0 {
		return
	}
	for b, e := range owners {
		if e.State == eventlog.Live && ended[b.Words()] && b.Words() != w.bulletFor(e) {
			w.respell(b, e)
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
