package prune

import (
	"cmp"
	"path"
	"slices"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/summary"
	"ctxjournal/journal/page"
)

const (
	earlierShare = 15  // percent of the budget
	earlierFrame = 5   // lines: the heading, the pointer and three blank ones
	fewLines     = 3   // beyond one for every two notes, so that a few sections can have a line each
	leastBytes   = 100 // for the lines of a summary, however small the budget
)

// pointer says how to reach the full text, with the program and without it.
func (p *pruner) pointer() string {
	if p.Location.Log == "" {
		return "Full text: search [" + markdown.Label(path.Base(p.Location.Archive())) + "](" + markdown.RelativeLink(p.Location.Memory, p.Location.Archive()) + ")."
	}
	name, target := path.Dir(p.Location.Log), markdown.RelativeLink(p.Location.Memory, path.Dir(p.Location.Log))+"/"
	if name == "." {
		name, target = p.Location.Log, markdown.RelativeLink(p.Location.Memory, p.Location.Log)
	}
	return page.PointerLead + " [" + markdown.Label(name) + "](" + target + ")."
}

// summaryRoom is the size that the section may take for this many notes.
func (p *pruner) summaryRoom(notes int) page.Size {
	if notes == 0 {
		return page.Size{}
	}
	frame := page.Size{Lines: earlierFrame, Bytes: p.frameBytes()}
	share := p.budget.Percent(earlierShare)
	share = page.Size{Lines: max(share.Lines, frame.Lines+1), Bytes: max(share.Bytes, frame.Bytes+leastBytes)}
	lines := min(notes, notes/2+fewLines)
	return page.Size{Lines: min(share.Lines, frame.Lines+lines), Bytes: share.Bytes}
}

// frameBytes counts two bytes for a line's end, so that the lines are the same whichever the page has.
func (p *pruner) frameBytes() int {
	return len("## "+page.EarlierTitle+p.pointer()) + (earlierFrame+1)*len("\r\n")
}

// summarize writes the Earlier section, in the room that it may take and that the page has left. The page has none now.
func (p *pruner) summarize() {
	captured := p.capturedNotes()
	notes := slices.Concat(captured, p.archivedNotes())
	if len(notes) == 0 {
		return
	}
	room := p.summaryRoom(len(captured) + len(p.archive.Units)).Minus(page.Size{Lines: earlierFrame, Bytes: p.frameBytes()})
	overAnyway, sections := !p.fits(), len(p.Page.Sections) // such a page still says what left it
	s := p.earlierSection()
	others, at := s.Blocks, p.Page.EndOfPlainText(s)
	for {
		blocks := []*page.Block{{Kind: markdown.Paragraph, Text: p.pointer() + p.Page.EOL, Follows: page.Unplaced}}
		for _, line := range summary.Lines(notes, room.Lines, room.Bytes, p.listing.Exists) {
			blocks = append(blocks, &page.Block{Kind: markdown.Item, Text: line + p.Page.EOL, Follows: page.Unplaced})
		}
		s.Blocks = slices.Concat(others[:at], blocks, others[at:])
		if overAnyway || p.fits() {
			return
		}
		if len(blocks) == 1 {
			break
		}
		excess := page.SizeOf(p.Page.String()).Minus(p.budget)
		room = room.AtMost(page.SizeOfBlocks(blocks[1:]).Minus(excess))
	}
	s.Blocks = others // not even the pointer fits
	if i := slices.Index(p.Page.Sections, s); len(p.Page.Sections) > sections {
		p.Page.Sections[i-1].Blocks = append(p.Page.Sections[i-1].Blocks, others...)
		p.Page.Sections = slices.Delete(p.Page.Sections, i, i+1)
	}
}

// earlierSection is where the summary goes: where it was, else under a heading of that name, else at the end.
func (p *pruner) earlierSection() *page.Section {
	sections := p.Page.Sections
	i := slices.IndexFunc(sections, func(s *page.Section) bool { return p.summarized[s] })
	if i < 0 && p.earlierHeading == nil {
		i = slices.IndexFunc(sections, (*page.Section).IsEarlier)
	}
	if i >= 0 {
		return sections[i]
	}
	i = slices.IndexFunc(sections, func(s *page.Section) bool { return p.belowEarlier[s] && s.Level <= 2 })
	if i < 0 {
		i = len(sections)
	}
	s := p.Page.InsertSection(i, 2, page.EarlierTitle)
	s.Heading = cmp.Or(p.earlierHeading, s.Heading)
	return s
}

// dropSummary takes the old summary off the page.
func (p *pruner) dropSummary() {
	written, below := p.Page.SummaryBlocks(), false
	for _, s := range p.Page.Sections {
		p.belowEarlier[s], p.summarized[s] = below, slices.ContainsFunc(s.Blocks, page.IsPointer) && s.IsNamed(page.EarlierTitle)
		if written[s.Heading] && !below {
			below, p.earlierHeading = true, s.Heading
		}
	}
	p.Page.TakeOut(written)
}
