package journal

import (
	"slices"

	"ctxjournal/internal/markdown"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// home is the section where an entry's bullet belongs.
func (j *Journal) home(e *eventlog.Entry) *page.Section {
	if e.Pinned {
		return j.page.PinnedSection()
	}
	return j.page.DaySection(e.Day)
}

// addBullets gives a bullet to each entry that this run made live.
func (j *Journal) addBullets() {
	if j.page.OldestFirst { // a text merge may have put captured days out of order: only people's own sections decide
		owners := j.owners()
		j.page.Orient(func(s *page.Section) bool {
			return !s.IsDay || slices.ContainsFunc(s.Blocks, func(b *page.Block) bool { return owners[b] == nil })
		})
	}
	present := map[string]*page.Block{}
	for _, b := range j.page.Blocks {
		present[page.BulletKey(b)] = b
	}
	for _, e := range j.changed {
		if e.State != eventlog.Live || j.DeletedByHand(e) {
			continue
		}
		words, was := page.BulletFor(e, j.cfg.Memory), j.before[e]
		if b := present[page.KeyFor(was)]; b != nil && was.Text != "" && page.BulletFor(was, j.cfg.Memory) == b.Words() && b.Words() != words {
			b.Text = b.Marker() + words + j.page.EOL // the same entry, with a new spelling or record
		} else if present[eventlog.MatchKey(words)] == nil {
			present[eventlog.MatchKey(words)] = j.page.AddBullet(j.home(e), words)
		}
	}
}

// reconcilePage removes the bullets of entries that are not live, and puts right what a plain
// text merge gets wrong: doubles, bullets under another day, and days out of order.
// A bullet that someone moved to a section of their own, or to Pinned, stays there.
func (j *Journal) reconcilePage() page.Owners {
	owners, ended := j.owners(), j.endedKeys()
	placed := map[*eventlog.Entry]bool{}
	for s, b := range j.page.Blocks {
		if e := owners[b]; e != nil && !s.IsDay && (s.IsPinned() || !e.Pinned || j.original(e).Pinned) && !j.unpinned(e) {
			placed[e] = true
		}
	}
	var strays []*page.Block
	seen, inPinned := map[*eventlog.Entry]bool{}, map[*eventlog.Entry]bool{}
	days := j.page.FirstOfEachDay()
	j.page.Remove(func(s *page.Section, b *page.Block) bool {
		switch e := owners[b]; {
		case ended[page.BulletKey(b)] && (e == nil || e.State != eventlog.Live):
			return true
		case e == nil || !s.HoldsEntries() && placed[e]:
			return false
		case s.IsPinned() && !j.unpinned(e):
			doubled := inPinned[e]
			inPinned[e] = true
			return doubled || e.State == eventlog.Retired && e.Pinned
		case e.State != eventlog.Live || placed[e] || seen[e]:
			return true
		default:
			seen[e] = true
			stray := e.Pinned && !j.original(e).Pinned || e.Pinned && j.tidy || !e.Pinned && days[e.Day] != s
			if stray {
				strays = append(strays, b)
			}
			return stray
		}
	})
	for _, b := range slices.Backward(strays) {
		j.home(owners[b]).Add(b)
	}
	j.orderDays(owners)
	return owners
}

// unpinned reports whether an amend turned a pinned entry into a plain one.
func (j *Journal) unpinned(e *eventlog.Entry) bool {
	return e.State == eventlog.Live && !e.Pinned && j.original(e).Pinned
}

// endedKeys names the bullets of the entries that this run retired, withdrew or forgot, and of any that is forgotten.
func (j *Journal) endedKeys() map[string]bool {
	ended := map[string]bool{}
	for _, e := range j.changed {
		switch was := j.before[e]; {
		case e.State == eventlog.Retired && was.State != eventlog.Retired:
			ended[page.KeyFor(e)] = true
		case e.Text == "" && was.Text != "" && !j.raised[e]:
			ended[page.KeyFor(was)] = true
		}
	}
	for _, e := range j.log.Entries {
		if e.State != eventlog.Forgotten {
			continue
		}
		for _, ev := range e.Events {
			if ev.Text != "" && ev.Verb != eventlog.WasPruned {
				ended[page.KeyFor(&eventlog.Entry{Kind: ev.Kind, Text: ev.Text, Record: ev.Record})] = true
			}
		}
	}
	delete(ended, "")
	return ended
}

// orderDays sorts the days that hold only captured bullets among the places that they have.
func (j *Journal) orderDays(owners page.Owners) {
	var places []int
	var days []*page.Section
	for i, s := range j.page.Sections {
		allCaptured := len(s.Blocks) > 0 && !slices.ContainsFunc(s.Blocks, func(b *page.Block) bool { return owners[b] == nil })
		if !s.IsDay || !allCaptured || j.page.EndOfSection(i) > i+1 || len(days) > 0 && s.Level != days[0].Level {
			continue
		}
		places, days = append(places, i), append(days, s)
		if s.Heading.Gap == "" && s.Heading.Follows == markdown.Item && s.Blocks[0].Gap != "" {
			s.Heading.Follows = page.Unplaced // a text merge lost the blank line above it
		}
	}
	slices.SortStableFunc(days, func(a, b *page.Section) int { return j.page.DayOrder(a.Day, b.Day) })
	for n, i := range places {
		j.page.Sections[i] = days[n]
	}
}

// Merged declares that the journal came out of a merge, rebase, cherry-pick or revert whose parents had these journals.
// One side may have pruned or retired an entry that the other side later brought back: its bullet returns.
func (j *Journal) Merged(parents ...*Journal) {
	j.tidy, j.parents = true, append(j.parents, parents...)
	j.keepDeleted(parents)
	for _, e := range j.log.Entries {
		if e.State != eventlog.Live || !slices.ContainsFunc(e.Events, func(ev *eventlog.Event) bool { return ev.Verb == eventlog.WasPruned || ev.Verb == eventlog.WasRetired }) || j.onPage[page.KeyFor(e)] {
			continue
		}
		lost, deleted := false, false
		for _, parent := range parents {
			if there := parent.log.ByID[e.ID]; there != nil && there.State == eventlog.Live {
				deleted = deleted || parent.DeletedByHand(there)
				lost = lost || len(there.Events) != len(e.Events)
			}
		}
		if lost && !deleted {
			j.raised[j.touch(e.ID)] = true
		}
	}
}
