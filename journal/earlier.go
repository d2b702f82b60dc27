package journal

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/summary"
	"ctxjournal/internal/text"
)

const (
	earlierTitle = "Earlier"
	earlierShare = 15  // percent of the budget
	earlierFrame = 5   // lines: the heading, the pointer and three blank ones
	noteBytes    = 100 // the most that one note adds to the summary
)

var pointerLine = text.Pattern("^Full text: (?:`ctxjournal recall WORDS`, or )?search \\[.*\\]\\(.*\\)\\.\\s*$")

// pointer says how to reach the full text, with the program and without it.
func (p *pruner) pointer() string {
	if p.cfg.Log == "" {
		return "Full text: search [" + markdown.Label(path.Base(p.archive.path)) + "](" + markdown.RelativeLink(p.cfg.Memory, p.archive.path) + ")."
	}
	name, target := path.Dir(p.cfg.Log), markdown.RelativeLink(p.cfg.Memory, path.Dir(p.cfg.Log))+"/"
	if name == "." {
		name, target = p.cfg.Log, markdown.RelativeLink(p.cfg.Memory, p.cfg.Log)
	}
	return pointerLead + " [" + markdown.Label(name) + "](" + target + ")."
}

const pointerLead = "Full text: `ctxjournal recall WORDS`, or search"

// isPointer reports whether b is the pointer, or the first line of one that a formatter has wrapped.
func isPointer(b *block) bool {
	return b.kind == markdown.Paragraph && (pointerLine().MatchString(b.text) || isWrappedPointer(b))
}

func isWrappedPointer(b *block) bool {
	line := strings.TrimSpace(b.text)
	return strings.Contains(line, "`") && strings.HasPrefix(pointerLead, line)
}

func isSummaryLine(b *block) bool {
	if b.marker() == "" || !summary.IsLine("- "+b.words()) {
		return false
	}
	return sizeOf(b.text).Lines == 1 || len(markdown.Blocks(b.unindented())) == 1 // wrapped, with nothing nested in it
}

// summaryBlocks finds what ctxjournal wrote under Earlier: the pointer, the lines of a summary's form below it,
// and the heading if it has nothing else. After a merge there may be several of each.
func (p *page) summaryBlocks() map[*block]bool {
	written := map[*block]bool{}
	for i, s := range p.sections {
		if !s.named(earlierTitle) {
			continue
		}
		count, inPointer := 0, false
		for _, b := range s.blocks {
			inPointer = isPointer(b) || inPointer && b.kind == markdown.Paragraph && b.gap == ""
			if inPointer || count > 0 && isSummaryLine(b) {
				written[b], count = true, count+1
			}
			inPointer = inPointer && !strings.HasSuffix(strings.TrimSpace(b.text), ").")
		}
		if count > 0 && count == len(s.blocks) && p.end(i) == i+1 && strings.TrimSpace(s.heading.text) == "## "+earlierTitle {
			written[s.heading] = true
		}
	}
	return written
}

// summaryRoom is the size that the section may take for this many notes.
func (p *pruner) summaryRoom(notes int) Size {
	if notes == 0 {
		return Size{}
	}
	frame := Size{earlierFrame, p.frameBytes()}
	share := p.budget.percent(earlierShare)
	share = Size{max(share.Lines, frame.Lines+1), max(share.Bytes, frame.Bytes+noteBytes)}
	return frame.plus(Size{(notes + 1) / 2, (notes + 1) * noteBytes}).atMost(share)
}

func (p *pruner) frameBytes() int {
	return len("## "+earlierTitle+p.pointer()) + (earlierFrame+1)*len(p.page.eol)
}

// summarize writes the Earlier section, in the room that it may take and that the page has left. The page has none now.
func (p *pruner) summarize() {
	notes := p.notes()
	if len(notes) == 0 {
		return
	}
	room := p.summaryRoom(len(notes)).minus(Size{earlierFrame, p.frameBytes()})
	overAnyway, sections := !p.fits(), len(p.page.sections) // such a page still says what left it
	s := p.earlierSection()
	others, at := s.blocks, len(s.blocks)
	if at > 0 && swallows(others[at-1]) {
		at--
	}
	for {
		blocks := []*block{{kind: markdown.Paragraph, text: p.pointer() + p.page.eol, after: unplaced}}
		for _, line := range summary.Lines(notes, room.Lines, room.Bytes, p.listing.exists) {
			blocks = append(blocks, &block{kind: markdown.Item, text: line + p.page.eol, after: unplaced})
		}
		s.blocks = slices.Concat(others[:at], blocks, others[at:])
		if overAnyway || p.fits() {
			return
		}
		if len(blocks) == 1 {
			break
		}
		excess := sizeOf(p.page.String()).minus(p.budget)
		room = room.atMost(sizeOfBlocks(blocks[1:]).minus(excess))
	}
	s.blocks = others // not even the pointer fits
	if i := slices.Index(p.page.sections, s); len(p.page.sections) > sections {
		p.page.sections[i-1].blocks = append(p.page.sections[i-1].blocks, others...)
		p.page.sections = slices.Delete(p.page.sections, i, i+1)
	}
}

// earlierSection is where the summary goes: where it was, else under a heading of that name, else at the end.
func (p *pruner) earlierSection() *section {
	sections := p.page.sections
	i := slices.IndexFunc(sections, func(s *section) bool { return p.summarized[s] })
	if i < 0 && p.earlierHeading == nil {
		i = slices.IndexFunc(sections, func(s *section) bool { return s.named(earlierTitle) && s.level <= 2 })
	}
	if i >= 0 {
		return sections[i]
	}
	if i = slices.IndexFunc(sections, func(s *section) bool { return p.belowEarlier[s] && s.level <= 2 }); i < 0 {
		i = len(sections)
	}
	s := p.page.insertSection(i, 2, earlierTitle)
	s.heading = cmp.Or(p.earlierHeading, s.heading)
	return s
}

// dropSummary takes the old summary off the page.
func (p *pruner) dropSummary() {
	written, below := p.page.summaryBlocks(), false
	for _, s := range p.page.sections {
		p.belowEarlier[s], p.summarized[s] = below, slices.ContainsFunc(s.blocks, isPointer) && s.named(earlierTitle)
		if written[s.heading] && !below {
			below, p.earlierHeading = true, s.heading
		}
	}
	p.page.takeOut(written)
}
