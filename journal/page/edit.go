package page

import (
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/markdown"
)

// PinnedTitle heads the section that is never pruned.
const PinnedTitle = "Pinned"

// IsNamed reports whether the heading is this word, in any case and with any decoration around it.
func (s *Section) IsNamed(word string) bool {
	return s.Level > 0 && strings.EqualFold(strings.TrimFunc(s.Title, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }), word)
}

// IsPinned reports whether this is the Pinned section.
func (s *Section) IsPinned() bool { return s.IsNamed(PinnedTitle) }

// HoldsEntries reports whether this is a section that capture writes to.
func (s *Section) HoldsEntries() bool { return s.IsDayOrYear() || s.IsPinned() }

// IsDayOrYear reports whether this is a section where entries stand by their date.
func (s *Section) IsDayOrYear() bool { return s.IsDay || s.IsYear }

// Marker is what stands before an unnumbered bullet's text, such as "- ".
func (b *Block) Marker() string {
	body := strings.TrimLeft(b.Text, " ")
	if b.Kind != markdown.Item || len(body) < 2 || !strings.ContainsAny(body[:1], "-*+") {
		return ""
	}
	return b.Text[:len(b.Text)-len(body)+1] + " "
}

// Words is the text of a list item on one line, without its marker or its folded day.
func (b *Block) Words() string {
	fields := strings.Fields(b.Text)
	if b.FoldedDay != "" {
		return strings.Join(fields[2:], " ")
	}
	return strings.Join(fields[min(1, len(fields)):], " ")
}

// AddBullet puts a new bullet in a section.
func (p *Page) AddBullet(s *Section, words string) *Block {
	b := &Block{Kind: markdown.Item, Text: "- " + words + p.EOL}
	s.Add(b)
	return b
}

// Add makes a bullet the first of a day, since that is newest first, or the last of any other section. A folded one loses its date.
func (s *Section) Add(b *Block) {
	b.setFoldedDay("")
	s.insertBullet(b)
}

// takeMarker gives a bullet the marker of another, so that the two are one list.
func (b *Block) takeMarker(other *Block) {
	b.Text = other.Marker() + strings.TrimPrefix(b.Text, b.Marker())
}

func (s *Section) insertBullet(b *Block) {
	b.Follows = Unplaced
	first := slices.IndexFunc(s.Blocks, func(other *Block) bool { return other.Marker() != "" })
	if first < 0 {
		at := len(s.Blocks)
		if at > 0 && IsLeftOpen(s.Blocks[at-1]) {
			at--
		}
		s.Blocks = slices.Insert(s.Blocks, at, b)
		return
	}
	neighbour := s.Blocks[first]
	b.takeMarker(neighbour)
	if s.IsDay {
		b.Gap, b.Follows = neighbour.Gap, neighbour.Follows
		s.Blocks = slices.Insert(s.Blocks, first, b)
		return
	}
	last := first
	for last < len(s.Blocks) && s.Blocks[last].Marker() != "" {
		last++
	}
	s.Blocks = slices.Insert(s.Blocks, last, b)
}

// Remove takes out the blocks that gone names, and then the day, year and Pinned headings that this left with nothing under them.
func (p *Page) Remove(gone func(*Section, *Block) bool) {
	emptied := p.RemoveBlocks(gone)
	p.DropHeadings(func(s *Section) bool { return emptied[s] })
}

// RemoveBlocks takes out the blocks that gone names, and returns the sections that lost any.
func (p *Page) RemoveBlocks(gone func(*Section, *Block) bool) map[*Section]bool {
	emptied := map[*Section]bool{}
	for _, s := range p.Sections {
		kept := s.Blocks[:0]
		var opener *Block // the first of a run of removed blocks: what follows takes its place
		for _, b := range s.Blocks {
			switch {
			case gone(s, b):
				if opener == nil {
					opener = b
				}
				emptied[s] = true
				continue
			case opener != nil && opener.Kind == markdown.Item && b.Kind == markdown.Item:
				b.Gap, b.Follows = opener.Gap, opener.Follows
			}
			kept, opener = append(kept, b), nil
		}
		s.Blocks = kept
	}
	return emptied
}

// DropHeadings removes, of the sections named, each day, year or Pinned heading that has no text or subsection.
func (p *Page) DropHeadings(candidate func(*Section) bool) {
	p.DropBareHeadings(func(s *Section) bool { return s.HoldsEntries() && candidate(s) })
}

// DropBareHeadings removes, of the sections named, each that has no text or subsection.
func (p *Page) DropBareHeadings(candidate func(*Section) bool) {
	kept := make([]*Section, 0, len(p.Sections))
	for i, s := range p.Sections {
		if len(s.Blocks) > 0 || p.endOfSection(i) > i+1 || !candidate(s) {
			kept = append(kept, s)
		}
	}
	p.Sections = kept
}

// endOfSection is the index that follows section i and its subsections.
func (p *Page) endOfSection(i int) int {
	next := i + 1
	for next < len(p.Sections) && p.Sections[next].Level > p.Sections[i].Level {
		next++
	}
	return next
}

// InsertSection adds an empty section at an index.
func (p *Page) InsertSection(at, level int, title string) *Section {
	heading := &Block{Kind: markdown.Heading, Text: strings.Repeat("#", level) + " " + title + p.EOL, Follows: Unplaced}
	s := newSection(heading, level, title)
	if at == len(p.Sections) {
		if last := p.Sections[at-1]; len(last.Blocks) > 0 && IsLeftOpen(last.Blocks[len(last.Blocks)-1]) {
			cut := len(last.Blocks) - 1
			s.Blocks, last.Blocks = []*Block{last.Blocks[cut]}, last.Blocks[:cut]
			s.Blocks[0].Follows = Unplaced
		}
	}
	p.Sections = slices.Insert(p.Sections, at, s)
	return s
}

// IsLeftOpen reports whether b is a fence or comment left open, which would hide whatever came after it.
func IsLeftOpen(b *Block) bool {
	return (b.Kind == markdown.Code || b.Kind == markdown.HTML) && len(markdown.Blocks(b.Text+"\n\n# next\n")) == 1
}

// FixGaps gives each block the blank lines that are printed above it, so that its size is known.
func (p *Page) FixGaps() {
	previous := &Block{}
	for _, b := range p.Blocks {
		b.Gap, b.Follows, previous = p.gapAbove(b, previous), previous.Kind, b
	}
}

// TakeOut removes blocks, and the sections whose headings are among them. What follows a removed block in the
// same list, table or paragraph takes over the blank lines above it.
func (p *Page) TakeOut(gone map[*Block]bool) {
	staying := p.Sections[:1]
	for _, s := range p.Sections[1:] {
		if gone[s.Heading] { // what follows the end of a wrapper outlasts the last heading in it
			above := staying[len(staying)-1]
			above.Blocks = append(above.Blocks, slices.DeleteFunc(slices.Clone(s.Blocks), func(b *Block) bool { return gone[b] })...)
		} else {
			staying = append(staying, s)
		}
	}
	p.Sections = staying
	for _, s := range p.Sections {
		var opener *Block
		for _, b := range s.Blocks {
			switch {
			case gone[b] && opener == nil:
				opener = b
			case gone[b]:
				if b.Gap != "" && opener.Gap == "" && b.Kind == markdown.Paragraph {
					opener = b
				}
			case opener != nil && b.Gap == "" && opener.Kind == b.Kind:
				b.Gap, b.Follows = opener.Gap, opener.Follows
				fallthrough
			default:
				opener = nil
			}
		}
		s.Blocks = slices.DeleteFunc(s.Blocks, func(b *Block) bool { return gone[b] })
	}
}

// AppendBlock puts a block last in a section, but splits no paragraph with new entries, and hides none in an open fence.
func (s *Section) AppendBlock(b *Block) {
	at := len(s.Blocks)
	if b.Line == 0 && at > 0 && IsLeftOpen(s.Blocks[at-1]) {
		at--
	}
	for b.ContinuesParagraph() && at > 0 && s.Blocks[at-1].Line == 0 {
		at--
	}
	s.Blocks = slices.Insert(s.Blocks, at, b)
}

// ContinuesParagraph reports whether b is a further line of the paragraph above it.
func (b *Block) ContinuesParagraph() bool {
	return b.Kind == markdown.Paragraph && b.Follows == markdown.Paragraph && b.Gap == ""
}

// IsEarlier reports whether the section is titled Earlier, and is no subsection of another.
func (s *Section) IsEarlier() bool { return s.IsNamed(EarlierTitle) && s.Level <= 2 }
