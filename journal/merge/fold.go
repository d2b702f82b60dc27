package merge

import (
	"cmp"

	"ctxjournal/journal/page"
)

// Folding a bullet is no edit of it. So before two pages merge, each bullet gets one form in all three versions,
// and what a side did to it in one form then meets what the other side did to it in the other.

// form is where a version has a bullet. The zero value says that it has none.
type form int

const (
	underDay form = iota + 1
	folded
)

// datedName names a bullet in either form.
type datedName struct{ day, key string }

func datedNameOf(s *page.Section, b *page.Block) datedName {
	return datedName{cmp.Or(b.FoldedDay, s.Day), page.BulletKey(b)}
}

func formsOf(p *page.Page) map[datedName]form {
	forms := map[datedName]form{}
	for s, b := range p.Blocks {
		switch {
		case !isEntryBullet(s, b):
		case s.IsYear:
			forms[datedNameOf(s, b)] = folded
		case s.IsDay:
			forms[datedNameOf(s, b)] = underDay
		}
	}
	return forms
}

// foldedAlike returns the three versions of a page, with each bullet in the form that a side gave it.
func (v versions) foldedAlike() versions {
	base, ours, theirs := page.Parse(v.base), page.Parse(v.ours), page.Parse(v.theirs)
	if !base.HasYears() && !ours.HasYears() && !theirs.HasYears() {
		return v
	}
	inBase, inOurs, inTheirs := formsOf(base), formsOf(ours), formsOf(theirs)
	wanted := func(name datedName) form {
		was := inBase[name]
		return pick(was, cmp.Or(inOurs[name], was), cmp.Or(inTheirs[name], was))
	}
	for _, p := range []*page.Page{base, ours, theirs} {
		p.OldestFirst = ours.OldestFirst
		p.Fold(func(s *page.Section, b *page.Block) bool {
			return isEntryBullet(s, b) && wanted(datedNameOf(s, b)) == folded
		})
		p.Unfold(func(s *page.Section, b *page.Block) bool {
			return isEntryBullet(s, b) && wanted(datedNameOf(s, b)) == underDay
		})
	}
	return versions{base.String(), ours.String(), theirs.String()}
}
