package journal

import (
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/markdown"
)

const pinnedTitle = "Pinned"

// named reports whether the heading is this word, in any case and with any decoration around it.
func (s *section) named(word string) bool {
	return s.level > 0 && strings.EqualFold(strings.TrimFunc(s.title, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }), word)
}

func (s *section) isPinned() bool { return s.named(pinnedTitle) }

// holdsEntries reports whether this is a section that capture writes to.
func (s *section) holdsEntries() bool { return s.daily || s.isPinned() }

// marker is what stands before an unnumbered bullet's text, such as "- ".
func (b *block) marker() string {
	body := strings.TrimLeft(b.text, " ")
	if b.kind != markdown.Item || len(body) < 2 || !strings.ContainsAny(body[:1], "-*+") {
		return ""
	}
	return b.text[:len(b.text)-len(body)+1] + " "
}

// words is the text of a list item on one line, without its marker.
func (b *block) words() string {
	fields := strings.Fields(b.text)
	return strings.Join(fields[min(1, len(fields)):], " ")
}

// addBullet puts a new bullet in a section.
func (p *page) addBullet(s *section, words string) *block {
	b := &block{kind: markdown.Item, text: "- " + words + p.eol}
	s.add(b)
	return b
}

// add makes a bullet the first of a day, since that is newest first, or the last of any other section.
func (s *section) add(b *block) {
	b.after = unplaced
	first := slices.IndexFunc(s.blocks, func(other *block) bool { return other.marker() != "" })
	if first < 0 {
		at := len(s.blocks)
		if at > 0 && swallows(s.blocks[at-1]) {
			at--
		}
		s.blocks = slices.Insert(s.blocks, at, b)
		return
	}
	neighbour := s.blocks[first]
	b.text = neighbour.marker() + strings.TrimPrefix(b.text, b.marker())
	if s.daily {
		b.gap, b.after = neighbour.gap, neighbour.after
		s.blocks = slices.Insert(s.blocks, first, b)
		return
	}
	last := first
	for last < len(s.blocks) && s.blocks[last].marker() != "" {
		last++
	}
	s.blocks = slices.Insert(s.blocks, last, b)
}

// remove takes out the blocks that gone names, and then the day and Pinned headings that this left with nothing under them.
func (p *page) remove(gone func(*section, *block) bool) {
	emptied := p.removeBlocks(gone)
	p.dropHeadings(func(s *section) bool { return emptied[s] })
}

// removeBlocks takes out the blocks that gone names, and returns the sections that lost any.
func (p *page) removeBlocks(gone func(*section, *block) bool) map[*section]bool {
	emptied := map[*section]bool{}
	for _, s := range p.sections {
		kept := s.blocks[:0]
		var opener *block // the first of a run of removed blocks: what follows takes its place
		for _, b := range s.blocks {
			switch {
			case gone(s, b):
				if opener == nil {
					opener = b
				}
				emptied[s] = true
				continue
			case opener != nil && opener.kind == markdown.Item && b.kind == markdown.Item:
				b.gap, b.after = opener.gap, opener.after
			}
			kept, opener = append(kept, b), nil
		}
		s.blocks = kept
	}
	return emptied
}

// dropHeadings removes, of the sections named, each day or Pinned heading that has no text or subsection.
func (p *page) dropHeadings(candidate func(*section) bool) {
	p.dropBareHeadings(func(s *section) bool { return s.holdsEntries() && candidate(s) })
}

// dropBareHeadings removes, of the sections named, each that has no text or subsection.
func (p *page) dropBareHeadings(candidate func(*section) bool) {
	kept := make([]*section, 0, len(p.sections))
	for i, s := range p.sections {
		if len(s.blocks) > 0 || p.end(i) > i+1 || !candidate(s) {
			kept = append(kept, s)
		}
	}
	p.sections = kept
}

// end is the index that follows section i and its subsections.
func (p *page) end(i int) int {
	next := i + 1
	for next < len(p.sections) && p.sections[next].level > p.sections[i].level {
		next++
	}
	return next
}

// orient decides from the sections that count which way the page's dates run.
func (p *page) orient(counts func(*section) bool) {
	rising, previous := 0, ""
	for _, s := range p.sections {
		if s.day != "" && counts(s) {
			if previous != "" {
				rising += strings.Compare(s.day, previous)
			}
			previous = s.day
		}
	}
	p.oldestFirst = rising > 0
}

// dayOrder compares two days by where they belong on the page.
func (p *page) dayOrder(a, b string) int {
	if p.oldestFirst {
		return strings.Compare(a, b)
	}
	return strings.Compare(b, a)
}

// pinnedSection finds or makes the Pinned section, which comes first.
func (p *page) pinnedSection() *section {
	if i := slices.IndexFunc(p.sections, (*section).isPinned); i >= 0 {
		return p.sections[i]
	}
	return p.insertSection(p.top(), 2, pinnedTitle)
}

// top is the index of the first section below the title and its introduction.
func (p *page) top() int {
	for i, s := range p.sections[1:] {
		if isTitle := i == 0 && s.level == 1 && s.day == "" && !s.isPinned(); !isTitle && (s.level <= 2 || s.daily) {
			return i + 1
		}
	}
	return len(p.sections)
}

// daySection finds the section for a day, or makes it in its place among the other dated ones.
func (p *page) daySection(day string) *section {
	if i := slices.IndexFunc(p.sections, func(s *section) bool { return s.day == day && s.daily }); i >= 0 {
		return p.sections[i]
	}
	level, at := 0, p.top()
	if i := slices.IndexFunc(p.sections, (*section).isPinned); i >= 0 {
		at = p.end(i)
	}
	for i, s := range p.sections {
		if s.day == "" || level != 0 && s.level != level || s.level != 2 && !s.daily {
			continue
		}
		if level, at = s.level, p.end(i); p.dayOrder(day, s.day) <= 0 {
			at = i
			break
		}
	}
	if level == 0 {
		level = 2
	}
	return p.insertSection(at, level, day)
}

func (p *page) insertSection(at, level int, title string) *section {
	heading := &block{kind: markdown.Heading, text: strings.Repeat("#", level) + " " + title + p.eol, after: unplaced}
	s := newSection(heading, level, title)
	if at == len(p.sections) {
		if last := p.sections[at-1]; len(last.blocks) > 0 && swallows(last.blocks[len(last.blocks)-1]) {
			cut := len(last.blocks) - 1
			s.blocks, last.blocks = []*block{last.blocks[cut]}, last.blocks[:cut]
			s.blocks[0].after = unplaced
		}
	}
	p.sections = slices.Insert(p.sections, at, s)
	return s
}

// swallows reports whether b is a fence or comment left open, which would hide whatever came after it.
func swallows(b *block) bool {
	return (b.kind == markdown.Code || b.kind == markdown.HTML) && len(markdown.Blocks(b.text+"\n\n# next\n")) == 1
}
