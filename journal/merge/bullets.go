package merge

import (
	"slices"
	"strings"

	"ctxjournal/journal/page"
)

// handWrittenBullets names the bullets that look like entries but must merge as text, since a set would take each for two
// different bullets, and so bring one back that the other side deleted. Such a bullet shares a line with a hand-written block.
func (c *pageChanges) handWrittenBullets() map[string]bool {
	blocks := slices.Concat(c.wrappedAndChangedByBoth(), c.underRenamedHeading(c.ours), c.underRenamedHeading(c.theirs))
	for _, v := range c.versions() { // as when a side nested a list in a bullet, or moved it to a section of its own
		for _, b := range v.Blocks {
			if _, isEntry := v.entries[b]; !isEntry {
				blocks = append(blocks, b)
			}
		}
	}
	textLines := map[string]bool{}
	for _, b := range blocks {
		for line := range strings.Lines(b.Text) {
			textLines[plainLine(line)] = true
		}
	}
	names := map[string]bool{}
	for _, v := range c.versions() {
		for b, name := range v.entries {
			for line := range strings.Lines(b.Text) {
				if textLines[plainLine(line)] {
					names[name] = true
				}
			}
		}
	}
	return names
}

// wrappedAndChangedByBoth returns the base's bullets of several lines that neither side still has.
func (c *pageChanges) wrappedAndChangedByBoth() []*page.Block {
	inSides := map[string]bool{}
	for _, side := range []*pageVersion{c.ours, c.theirs} {
		for _, name := range side.entries {
			inSides[name] = true
		}
	}
	var bullets []*page.Block
	for b, name := range c.base.entries {
		if !inSides[name] && page.SizeOf(b.Text).Lines > 1 {
			bullets = append(bullets, b)
		}
	}
	return bullets
}

// underRenamedHeading returns the bullets of each list that a side gave another day, or turned into Pinned: several bullets
// of a list that is gone stand in one that is new. A single one is an entry that was pinned or stated again.
func (c *pageChanges) underRenamedHeading(side *pageVersion) []*page.Block {
	goneList := map[string]string{} // by bullet
	for list := range c.base.lists {
		if side.lists[list] == nil {
			for _, key := range c.base.list(list).keys {
				goneList[key.name] = max(goneList[key.name], list)
			}
		}
	}
	var bullets []*page.Block
	for list := range side.lists {
		if c.base.lists[list] != nil {
			continue
		}
		byOldList := map[string][]*page.Block{}
		for key, b := range side.list(list).byKey {
			if old := goneList[key.name]; old != "" {
				byOldList[old] = append(byOldList[old], b)
			}
		}
		for _, moved := range byOldList {
			if len(moved) > 1 {
				bullets = append(bullets, moved...)
			}
		}
	}
	return bullets
}

// plainLine is a line without its indentation, and with "-" for any bullet marker.
func plainLine(line string) string {
	line = strings.TrimSpace(line)
	if strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "+ ") {
		return "-" + line[1:]
	}
	return line
}
