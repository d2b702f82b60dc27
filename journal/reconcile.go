package journal

import (
	"slices"

	"ctxjournal/internal/markdown"
)

// home is the section where an entry's bullet belongs.
func (j *Journal) home(e *Entry) *section {
	if e.Pinned {
		return j.page.pinnedSection()
	}
	return j.page.daySection(e.Day)
}

// addBullets gives a bullet to each entry that this run made live.
func (j *Journal) addBullets() {
	if j.page.oldestFirst { // a text merge may have put captured days out of order: only people's own sections decide
		owners := j.owners()
		j.page.orient(func(s *section) bool {
			return !s.daily || slices.ContainsFunc(s.blocks, func(b *block) bool { return owners[b] == nil })
		})
	}
	present := map[string]*block{}
	for _, b := range j.page.each {
		present[bulletKey(b)] = b
	}
	for _, e := range j.changed {
		if e.State != Live || j.DeletedByHand(e) {
			continue
		}
		words, was := j.render(e), j.before[e]
		if b := present[j.key(was)]; b != nil && was.Text != "" && j.render(was) == b.words() && b.words() != words {
			b.text = b.marker() + words + j.page.eol // the same entry, with a new spelling or record
		} else if present[matchKey(words)] == nil {
			present[matchKey(words)] = j.page.addBullet(j.home(e), words)
		}
	}
}

// reconcilePage removes the bullets of entries that are not live, and puts right what a plain
// text merge gets wrong: doubles, bullets under another day, and days out of order.
// A bullet that someone moved to a section of their own, or to Pinned, stays there.
func (j *Journal) reconcilePage() map[*block]*Entry {
	owners, ended := j.owners(), j.endedKeys()
	placed := map[*Entry]bool{}
	for s, b := range j.page.each {
		if e := owners[b]; e != nil && !s.daily && (s.isPinned() || !e.Pinned || j.original(e).Pinned) && !j.unpinned(e) {
			placed[e] = true
		}
	}
	var strays []*block
	seen, inPinned := map[*Entry]bool{}, map[*Entry]bool{}
	days := j.page.firstOfEachDay()
	j.page.remove(func(s *section, b *block) bool {
		switch e := owners[b]; {
		case ended[bulletKey(b)] && (e == nil || e.State != Live):
			return true
		case e == nil || !s.holdsEntries() && placed[e]:
			return false
		case s.isPinned() && !j.unpinned(e):
			doubled := inPinned[e]
			inPinned[e] = true
			return doubled || e.State == Retired && e.Pinned
		case e.State != Live || placed[e] || seen[e]:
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
		j.home(owners[b]).add(b)
	}
	j.orderDays(owners)
	return owners
}

// unpinned reports whether an amend turned a pinned entry into a plain one.
func (j *Journal) unpinned(e *Entry) bool {
	return e.State == Live && !e.Pinned && j.original(e).Pinned
}

// endedKeys names the bullets of the entries that this run retired, withdrew or forgot, and of any that is forgotten.
func (j *Journal) endedKeys() map[string]bool {
	ended := map[string]bool{}
	for _, e := range j.changed {
		switch was := j.before[e]; {
		case e.State == Retired && was.State != Retired:
			ended[j.key(e)] = true
		case e.Text == "" && was.Text != "" && !j.raised[e]:
			ended[j.key(was)] = true
		}
	}
	for _, e := range j.log.entries {
		if e.State != Forgotten {
			continue
		}
		for _, ev := range e.events {
			if ev.text != "" && ev.verb != pruned {
				ended[j.key(&Entry{Kind: ev.kind, Text: ev.text, Record: ev.record})] = true
			}
		}
	}
	delete(ended, "")
	return ended
}

func (p *page) firstOfEachDay() map[string]*section {
	days := map[string]*section{}
	for _, s := range slices.Backward(p.sections) {
		if s.daily {
			days[s.day] = s
		}
	}
	return days
}

// orderDays sorts the days that hold only captured bullets among the places that they have.
func (j *Journal) orderDays(owners map[*block]*Entry) {
	var places []int
	var days []*section
	for i, s := range j.page.sections {
		allCaptured := len(s.blocks) > 0 && !slices.ContainsFunc(s.blocks, func(b *block) bool { return owners[b] == nil })
		if !s.daily || !allCaptured || j.page.end(i) > i+1 || len(days) > 0 && s.level != days[0].level {
			continue
		}
		places, days = append(places, i), append(days, s)
		if s.heading.gap == "" && s.heading.after == markdown.Item && s.blocks[0].gap != "" {
			s.heading.after = unplaced // a text merge lost the blank line above it
		}
	}
	slices.SortStableFunc(days, func(a, b *section) int { return j.page.dayOrder(a.day, b.day) })
	for n, i := range places {
		j.page.sections[i] = days[n]
	}
}

// Merged declares that the journal came out of a merge, rebase, cherry-pick or revert whose parents had these journals.
// One side may have pruned or retired an entry that the other side later brought back: its bullet returns.
func (j *Journal) Merged(parents ...*Journal) {
	j.tidy, j.parents = true, append(j.parents, parents...)
	j.keepDeleted(parents)
	for _, e := range j.log.entries {
		if e.State != Live || !slices.ContainsFunc(e.events, func(ev *event) bool { return ev.verb == pruned || ev.verb == retired }) || j.onPage[j.key(e)] {
			continue
		}
		lost, deleted := false, false
		for _, parent := range parents {
			if there := parent.log.byID[e.ID]; there != nil && there.State == Live {
				deleted = deleted || parent.DeletedByHand(there)
				lost = lost || len(there.events) != len(e.events)
			}
		}
		if lost && !deleted {
			j.raised[j.touch(e.ID)] = true
		}
	}
}
