package journal

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/markdown"
)

// MergeLog merges two logs as sets of lines: it keeps what either side added, and drops what either took out.
func MergeLog(base, ours, theirs string) string {
	if merged, plain := oneSided(base, ours, theirs); plain {
		return merged
	}
	return mergeLines(base, ours, theirs, lineEnd(cmp.Or(ours, theirs)))
}

// MergePage merges two memory files, section by section and bullet by bullet. It never conflicts:
// where both sides reworded a line, both wordings stay. Our side's line ends and layout hold.
func MergePage(base, ours, theirs string) string {
	if merged, plain := oneSided(base, ours, theirs); plain {
		return merged
	}
	p := parsePage(ours)
	other := parsePage(withLineEnd(theirs, p.eol))
	old := parsePage(withLineEnd(base, p.eol))
	p.merge(old, other)
	return p.String()
}

// oneSided settles a merge in which at most one side changed.
func oneSided(base, ours, theirs string) (merged string, plain bool) {
	if ours == base {
		return theirs, true
	}
	return ours, theirs == base || theirs == ours
}

func withLineEnd(content, eol string) string {
	return strings.ReplaceAll(strings.ReplaceAll(content, "\r\n", "\n"), "\n", eol)
}

func (p *page) merge(base, theirs *page) {
	// A day has its own place, whatever stood beside it on the other side.
	old, hadText := base.keyed(), map[*section]bool{}
	for _, s := range p.sections {
		hadText[s] = len(s.blocks) > 0
	}
	for _, s := range theirs.sections {
		if !s.holdsEntries() {
			continue
		}
		var home *section
		if s.daily {
			home = p.daySection(s.day)
		} else {
			home = p.pinnedSection()
		}
		if _, ours := hadText[home]; !ours {
			heading := *s.heading
			heading.after = unplaced
			home.heading, home.level = &heading, s.level
			hadText[home] = len(s.blocks) > 0 || old.has(listKey{name: cmp.Or(s.day, pinnedTitle)})
		}
	}
	p.sections = mergeLists(old, p.keyed(), theirs.keyed(), p.mergeSection)
	p.dropHeadings(func(s *section) bool { return hadText[s] })
}

// keyed names each section by its day, or by its own heading and those above it.
func (p *page) keyed() keyedList[*section] {
	var above [7]string
	return keyList(p.sections, func(s *section) string {
		above[s.level] = strconv.Itoa(s.level) + s.title
		clear(above[s.level+1:])
		switch {
		case s.daily:
			return s.day
		case s.isPinned():
			return pinnedTitle
		}
		return strings.Join(above[min(s.level, 2):s.level+1], "\n")
	})
}

func (s *section) keyedBlocks() keyedList[*block] {
	if s == nil {
		return keyedList[*block]{}
	}
	return keyList(s.blocks, blockKey)
}

func (p *page) mergeSection(base, ours, theirs *section) *section {
	merged := cmp.Or(ours, theirs)
	blocks := mergeLists(base.keyedBlocks(), ours.keyedBlocks(), theirs.keyedBlocks(), p.mergeBlock)
	if base != nil && (ours == nil || theirs == nil) && len(blocks) == 0 {
		return nil
	}
	// One side may have dropped the summary that the other rewrote. Without their pointer, its lines would read as hand-written.
	if at := slices.IndexFunc(blocks, isSummaryLine); at >= 0 && base != nil && !slices.ContainsFunc(blocks, isPointer) {
		if i := slices.IndexFunc(base.blocks, isPointer); i >= 0 {
			blocks = slices.Insert(blocks, at, base.blocks[i])
		}
	}
	merged.blocks = blocks
	return merged
}

// blockKey lets an item or front matter keep its identity while the lines below its first one change.
func blockKey(b *block) string {
	key := b.text
	if b.kind == markdown.Item || b.kind == markdown.FrontMatter {
		key, _, _ = strings.Cut(strings.TrimPrefix(key, b.marker()), "\n")
	}
	return strings.TrimSpace(withLineEnd(key, "\n"))
}

func (p *page) mergeBlock(base, ours, theirs *block) *block {
	same := func(a, b *block) bool {
		return strings.TrimSpace(withLineEnd(a.text, "\n")) == strings.TrimSpace(withLineEnd(b.text, "\n"))
	}
	if ours == nil || theirs == nil {
		if only := cmp.Or(ours, theirs); base == nil || !same(base, only) {
			return only
		}
		return nil
	}
	if base == nil {
		base = &block{after: unplaced}
	}
	if ours.gap == base.gap && ours.after == base.after {
		ours.gap, ours.after = theirs.gap, theirs.after
	}
	if !same(base, theirs) && !same(ours, theirs) {
		ours.text = mergeLines(base.text, ours.text, theirs.text, p.eol)
	}
	return ours
}

func mergeLines(base, ours, theirs, eol string) string {
	keyed := func(content string) keyedList[string] {
		return keyList(slices.Collect(strings.Lines(content)), func(line string) string { return strings.TrimRight(line, "\r\n") })
	}
	return strings.Join(mergeLists(keyed(base), keyed(ours), keyed(theirs), func(base, ours, theirs string) string {
		switch {
		case base != "" && (ours == "" || theirs == ""):
			return ""
		case strings.HasSuffix(ours, "\n"):
			return ours
		}
		return strings.TrimRight(cmp.Or(ours, theirs), "\r\n") + eol
	}), "")
}
