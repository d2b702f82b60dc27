package merge

import (
	"maps"
	"slices"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/journal/page"
)

// A page has a list of entries for each day and each year, one for Pinned, and one for the summary under Earlier.
// A list is named by its day, or by that title.

// listName names the list that a section holds, or is "" for a section that is all hand-written.
func listName(s *page.Section) string {
	switch {
	case s.IsDay:
		return s.Day
	case s.IsYear:
		return s.Title
	case s.IsPinned():
		return page.PinnedTitle
	case s.IsNamed(page.EarlierTitle):
		return page.EarlierTitle
	}
	return ""
}

// pageVersion is a page, read for a merge.
type pageVersion struct {
	*page.Page
	entries map[*page.Block]string     // the name of each block that has the form and the place of an entry
	lists   map[string][]*page.Section // a text merge can leave two sections for one list
}

// textPrefix starts the name of a hand-written block, so that it never has an entry's name.
const textPrefix = "\n"

func readVersion(content string) *pageVersion {
	v := &pageVersion{Page: page.Parse(content), entries: map[*page.Block]string{}, lists: map[string][]*page.Section{}}
	summary := v.SummaryBlocks()
	for _, s := range v.Sections {
		if list := listName(s); list != "" {
			v.lists[list] = append(v.lists[list], s)
		}
		for _, b := range s.Blocks {
			switch {
			case summary[b]:
				v.entries[b] = blockText(b)
			case isEntryBullet(s, b):
				v.entries[b] = b.FoldedDay + page.BulletKey(b)
			}
		}
	}
	return v
}

// isEntryBullet reports whether b has the form and the place of a captured bullet.
func isEntryBullet(s *page.Section, b *page.Block) bool {
	lacksDate := s.IsYear && b.FoldedDay == ""
	return s.HoldsEntries() && !lacksDate && isPlainBullet(b)
}

// isPlainBullet reports whether b is a bullet of one paragraph, with nothing nested in it.
func isPlainBullet(b *page.Block) bool {
	return page.BulletKey(b) != "" && (page.SizeOf(b.Text).Lines == 1 || b.IsPlainBullet())
}

func (v *pageVersion) blockName(b *page.Block) string {
	if name, isEntry := v.entries[b]; isEntry {
		return name
	}
	return textPrefix + blockText(b)
}

// list is the blocks of a list's sections.
func (v *pageVersion) list(name string) keyedList[*page.Block] {
	var blocks []*page.Block
	for _, s := range v.lists[name] {
		blocks = append(blocks, s.Blocks...)
	}
	return keyList(blocks, v.blockName)
}

// pageChanges is the entryChanges of a page.
type pageChanges struct {
	base, ours, theirs *pageVersion
	lists              map[string]listChanges[*page.Block]
}

func newPageChanges(v versions) *pageChanges {
	c := &pageChanges{base: readVersion(v.base), ours: readVersion(v.ours), theirs: readVersion(v.theirs), lists: map[string]listChanges[*page.Block]{}}
	handWritten := c.handWrittenBullets()
	isEntry := func(name string) bool { return !strings.HasPrefix(name, textPrefix) && !handWritten[name] }
	for _, version := range c.versions() {
		for list := range version.lists {
			if _, done := c.lists[list]; !done {
				c.lists[list] = newListChanges(c.base.list(list), c.ours.list(list), c.theirs.list(list), isEntry)
			}
		}
	}
	c.keepPointer()
	return c
}

func (c *pageChanges) versions() []*pageVersion { return []*pageVersion{c.base, c.ours, c.theirs} }

// keepPointer is for a summary that one side dropped and the other rewrote. Without their pointer, its lines would read as hand-written.
func (c *pageChanges) keepPointer() {
	summary := c.lists[page.EarlierTitle]
	hasLines, hasPointer, pointer := false, false, ""
	for _, b := range summary.bothSides() {
		name := blockText(b)
		hasLines = hasLines || summary.wanted[name] && page.IsSummaryLine(b)
		if page.IsPointer(b) {
			hasPointer, pointer = hasPointer || !summary.isUnwanted(listKey{name: name}), name
		}
	}
	if hasLines && !hasPointer {
		summary.wanted[pointer] = true
	}
}

func (c *pageChanges) pruned() bool { return len(c.lists[page.EarlierTitle].changed) > 0 }

func (c *pageChanges) without() versions {
	base := page.Parse(c.strip(c.base, nil).String()) // read again, for the spacing that it now has
	return versions{base.String(), c.strip(c.ours, base).String(), c.strip(c.theirs, base).String()}
}

// strip returns a version less the changed entries. Adding an entry puts one blank line above the next heading,
// which is no edit of that heading: it gets back the spacing that it has in base.
func (c *pageChanges) strip(version *pageVersion, base *page.Page) *page.Page {
	v := readVersion(version.String())
	belowEntries := map[*page.Section]bool{}
	for i, s := range v.Sections[1:] {
		above := v.Sections[i]
		belowEntries[s] = slices.ContainsFunc(above.Blocks, func(b *page.Block) bool { return c.lists[listName(above)].changed[v.blockName(b)] })
	}
	c.remove(v, func(s *page.Section, b *page.Block) bool { return c.lists[listName(s)].changed[v.blockName(b)] })
	if base == nil {
		return v.Page
	}
	a := align(base.Sections[1:], v.Sections[1:], func(s *page.Section) string { return blockText(s.Heading) })
	for i, old := range base.Sections[1:] {
		s := a.kept[i]
		if s == nil && len(a.inserted[i]) > 0 { // it was renamed
			s = a.inserted[i][0]
		}
		if belowEntries[s] {
			s.Heading.Gap, s.Heading.Follows = old.Heading.Gap, old.Heading.Follows
		}
	}
	return v.Page
}

// remove takes out some entries, and each heading that this leaves bare, unless it stood bare in base.
func (c *pageChanges) remove(v *pageVersion, gone func(*page.Section, *page.Block) bool) {
	emptied := v.RemoveBlocks(gone)
	v.DropBareHeadings(func(s *page.Section) bool {
		wasBare := slices.ContainsFunc(c.base.lists[listName(s)], func(old *page.Section) bool { return len(old.Blocks) == 0 })
		return emptied[s] && !wasBare
	})
}

func (c *pageChanges) apply(content string) string {
	v := readVersion(content)
	inText := map[string]bool{} // a text merge may have put a new bullet under a heading that the other side renamed
	for _, b := range v.Blocks {
		if _, isEntry := v.entries[b]; !isEntry {
			inText[page.BulletKey(b)] = true
		}
	}
	for _, list := range slices.Sorted(maps.Keys(c.lists)) {
		c.addEntries(v, list, inText)
	}
	unwanted := c.unwantedBlocks(v)
	c.remove(v, func(_ *page.Section, b *page.Block) bool { return unwanted[b] })
	return v.String()
}

// unwantedBlocks finds the removed entries, the doubles of added ones, and added ones that a text merge put in another list.
func (c *pageChanges) unwantedBlocks(v *pageVersion) map[*page.Block]bool {
	added := map[string]bool{}
	for _, changes := range c.lists {
		for name, wanted := range changes.wanted {
			added[name] = added[name] || wanted
		}
	}
	unwanted := map[*page.Block]bool{}
	for list := range v.lists {
		changes := c.lists[list]
		for key, b := range v.list(list).byKey {
			isStray := added[key.name] && !changes.inEitherSide(listKey{name: key.name})
			isRepeatedBySide := key.nth > 0 && changes.wanted[key.name] && changes.inEitherSide(key)
			unwanted[b] = isStray || changes.isUnwanted(key) && !isRepeatedBySide
		}
	}
	return unwanted
}

// addEntries gives a page the wanted entries of one list that it lacks.
func (c *pageChanges) addEntries(v *pageVersion, list string, inText map[string]bool) {
	present, complete := v.list(list), v.list(list)
	c.lists[list].addTo(&complete, func(name string) bool { return inText[name] })
	if len(complete.keys) == len(present.keys) {
		return
	}
	if v.lists[list] == nil {
		v.lists[list] = []*page.Section{c.addSection(v, list)}
	}
	homes := map[*page.Block]*page.Section{}
	for _, s := range v.lists[list] {
		for _, b := range s.Blocks {
			homes[b] = s
		}
		s.Blocks = nil
	}
	home := v.lists[list][0]
	for _, key := range complete.keys {
		b := complete.byKey[key]
		if present.has(key) {
			home = homes[b]
		} else {
			b = &page.Block{Kind: b.Kind, Text: text.WithLineEnd(text.WithLastLineEnded(b.Text, v.EOL), v.EOL), Gap: text.WithLineEnd(b.Gap, v.EOL), Follows: b.Follows, FoldedDay: b.FoldedDay}
			v.entries[b] = key.name
		}
		home.AppendBlock(b)
	}
}

// addSection makes the section for a list in its usual place, with the heading that a side gave it.
func (c *pageChanges) addSection(v *pageVersion, list string) *page.Section {
	var s *page.Section
	model := slices.Concat(c.ours.lists[list], c.theirs.lists[list])[0]
	switch {
	case model.IsYear:
		s = v.YearSection(list)
	case list == page.PinnedTitle:
		s = v.PinnedSection()
	case list == page.EarlierTitle:
		s = v.InsertSection(len(v.Sections), 2, page.EarlierTitle)
	default:
		s = v.DaySection(list)
	}
	s.Heading.Text, s.Level = text.WithLineEnd(model.Heading.Text, v.EOL), model.Level
	return s
}
