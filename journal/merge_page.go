package journal

import (
	"maps"
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
)

// A page has a list of entries for each day, one for Pinned, and one for the summary under Earlier.
// A list is named by its day, or by that title.

// listName names the list that a section holds, or is "" for a section that is all hand-written.
func (s *section) listName() string {
	switch {
	case s.daily:
		return s.day
	case s.isPinned():
		return pinnedTitle
	case s.named(earlierTitle):
		return earlierTitle
	}
	return ""
}

// pageVersion is a page, read for a merge.
type pageVersion struct {
	*page
	entries map[*block]string     // the name of each block that has the form and the place of an entry
	lists   map[string][]*section // a text merge can leave two sections for one list
}

// textPrefix starts the name of a hand-written block, so that it never has an entry's name.
const textPrefix = "\n"

func readVersion(content string) *pageVersion {
	v := &pageVersion{page: parsePage(content), entries: map[*block]string{}, lists: map[string][]*section{}}
	summary := v.summaryBlocks()
	for _, s := range v.sections {
		if list := s.listName(); list != "" {
			v.lists[list] = append(v.lists[list], s)
		}
		for _, b := range s.blocks {
			switch {
			case summary[b]:
				v.entries[b] = blockText(b)
			case s.holdsEntries() && isPlainBullet(b):
				v.entries[b] = bulletKey(b)
			}
		}
	}
	return v
}

// isPlainBullet reports whether b is a bullet of one paragraph, with nothing nested in it.
func isPlainBullet(b *block) bool {
	return bulletKey(b) != "" && (sizeOf(b.text).Lines == 1 || len(markdown.Blocks(b.unindented())) == 1)
}

func (v *pageVersion) blockName(b *block) string {
	if name, isEntry := v.entries[b]; isEntry {
		return name
	}
	return textPrefix + blockText(b)
}

// list is the blocks of a list's sections.
func (v *pageVersion) list(name string) keyedList[*block] {
	var blocks []*block
	for _, s := range v.lists[name] {
		blocks = append(blocks, s.blocks...)
	}
	return keyList(blocks, v.blockName)
}

// pageChanges is the entryChanges of a page.
type pageChanges struct {
	base, ours, theirs *pageVersion
	lists              map[string]listChanges[*block]
}

func newPageChanges(v versions) *pageChanges {
	c := &pageChanges{base: readVersion(v.base), ours: readVersion(v.ours), theirs: readVersion(v.theirs), lists: map[string]listChanges[*block]{}}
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
	summary := c.lists[earlierTitle]
	hasLines, hasPointer, pointer := false, false, ""
	for _, b := range summary.bothSides() {
		name := blockText(b)
		hasLines = hasLines || summary.wanted[name] && isSummaryLine(b)
		if isPointer(b) {
			hasPointer, pointer = hasPointer || !summary.isUnwanted(listKey{name: name}), name
		}
	}
	if hasLines && !hasPointer {
		summary.wanted[pointer] = true
	}
}

func (c *pageChanges) pruned() bool { return len(c.lists[earlierTitle].changed) > 0 }

func (c *pageChanges) without() versions {
	base := parsePage(c.strip(c.base, nil).String()) // read again, for the spacing that it now has
	return versions{base.String(), c.strip(c.ours, base).String(), c.strip(c.theirs, base).String()}
}

// strip returns a version less the changed entries. Adding an entry puts one blank line above the next heading,
// which is no edit of that heading: it gets back the spacing that it has in base.
func (c *pageChanges) strip(version *pageVersion, base *page) *page {
	v := readVersion(version.String())
	belowEntries := map[*section]bool{}
	for i, s := range v.sections[1:] {
		above := v.sections[i]
		belowEntries[s] = slices.ContainsFunc(above.blocks, func(b *block) bool { return c.lists[above.listName()].changed[v.blockName(b)] })
	}
	c.remove(v, func(s *section, b *block) bool { return c.lists[s.listName()].changed[v.blockName(b)] })
	if base == nil {
		return v.page
	}
	a := align(base.sections[1:], v.sections[1:], func(s *section) string { return blockText(s.heading) })
	for i, old := range base.sections[1:] {
		s := a.kept[i]
		if s == nil && len(a.inserted[i]) > 0 { // it was renamed
			s = a.inserted[i][0]
		}
		if belowEntries[s] {
			s.heading.gap, s.heading.after = old.heading.gap, old.heading.after
		}
	}
	return v.page
}

// remove takes out some entries, and each heading that this leaves bare, unless it stood bare in base.
func (c *pageChanges) remove(v *pageVersion, gone func(*section, *block) bool) {
	emptied := v.removeBlocks(gone)
	v.dropBareHeadings(func(s *section) bool {
		wasBare := slices.ContainsFunc(c.base.lists[s.listName()], func(old *section) bool { return len(old.blocks) == 0 })
		return emptied[s] && !wasBare
	})
}

func (c *pageChanges) apply(content string) string {
	v := readVersion(content)
	inText := map[string]bool{} // a text merge may have put a new bullet under a heading that the other side renamed
	for _, b := range v.each {
		if _, isEntry := v.entries[b]; !isEntry {
			inText[bulletKey(b)] = true
		}
	}
	for _, list := range slices.Sorted(maps.Keys(c.lists)) {
		c.addEntries(v, list, inText)
	}
	unwanted := c.unwantedBlocks(v)
	c.remove(v, func(_ *section, b *block) bool { return unwanted[b] })
	return v.String()
}

// unwantedBlocks finds the removed entries, the doubles of added ones, and added ones that a text merge put in another list.
func (c *pageChanges) unwantedBlocks(v *pageVersion) map[*block]bool {
	added := map[string]bool{}
	for _, changes := range c.lists {
		for name, wanted := range changes.wanted {
			added[name] = added[name] || wanted
		}
	}
	unwanted := map[*block]bool{}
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
		v.lists[list] = []*section{c.addSection(v, list)}
	}
	homes := map[*block]*section{}
	for _, s := range v.lists[list] {
		for _, b := range s.blocks {
			homes[b] = s
		}
		s.blocks = nil
	}
	home := v.lists[list][0]
	for _, key := range complete.keys {
		b := complete.byKey[key]
		if present.has(key) {
			home = homes[b]
		} else {
			b = &block{kind: b.kind, text: withLineEnd(withLastLineEnded(b.text, v.eol), v.eol), gap: withLineEnd(b.gap, v.eol), after: b.after}
			v.entries[b] = key.name
		}
		home.appendBlock(b)
	}
}

// appendBlock puts a block last in a section, but splits no paragraph with new entries, and hides none in an open fence.
func (s *section) appendBlock(b *block) {
	at := len(s.blocks)
	if b.line == 0 && at > 0 && swallows(s.blocks[at-1]) {
		at--
	}
	for b.continuesParagraph() && at > 0 && s.blocks[at-1].line == 0 {
		at--
	}
	s.blocks = slices.Insert(s.blocks, at, b)
}

// addSection makes the section for a list in its usual place, with the heading that a side gave it.
func (c *pageChanges) addSection(v *pageVersion, list string) *section {
	var s *section
	switch list {
	case pinnedTitle:
		s = v.pinnedSection()
	case earlierTitle:
		s = v.insertSection(len(v.sections), 2, earlierTitle)
	default:
		s = v.daySection(list)
	}
	model := slices.Concat(c.ours.lists[list], c.theirs.lists[list])[0]
	s.heading.text, s.level = withLineEnd(model.heading.text, v.eol), model.level
	return s
}
