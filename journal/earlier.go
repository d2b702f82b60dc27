package journal

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/dates"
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
		return "Full text: search [" + markdown.Inline(bracketEscaper.Replace(path.Base(p.archive.path))) + "](" + relativeLink(p.cfg.Memory, p.archive.path) + ")."
	}
	name, target := path.Dir(p.cfg.Log), relativeLink(p.cfg.Memory, path.Dir(p.cfg.Log))+"/"
	if name == "." {
		name, target = p.cfg.Log, relativeLink(p.cfg.Memory, p.cfg.Log)
	}
	return "Full text: `ctxjournal recall WORDS`, or search [" + markdown.Inline(bracketEscaper.Replace(name)) + "](" + target + ")."
}

func isPointer(b *block) bool {
	return b.kind == markdown.Paragraph && pointerLine().MatchString(b.text)
}

// summaryBlocks finds what ctxjournal wrote under Earlier: the pointer, the lines of a summary's form below it,
// and the heading if it has nothing else. After a merge there may be several of each.
func (p *page) summaryBlocks() map[*block]bool {
	written := map[*block]bool{}
	for i, s := range p.sections {
		if !s.named(earlierTitle) {
			continue
		}
		count := 0
		for _, b := range s.blocks {
			if isPointer(b) || count > 0 && b.kind == markdown.Item && summary.IsLine(strings.TrimRight(b.text, " \r\n")) {
				written[b], count = true, count+1
			}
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

// notes describes all that has left the page.
func (p *pruner) notes() []summary.Note {
	notes := make([]summary.Note, 0, len(p.log.entries)+len(p.archive.units))
	areas := map[string]string{}
	for _, e := range p.log.entries {
		if !isSummarized(e) {
			continue
		}
		area, known := areas[e.paths]
		if !known && e.paths != "" {
			area = p.listing.nearest(summary.AreaOf(e.Paths()))
			areas[e.paths] = area
		}
		note := summary.Note{Text: e.Text, Area: area}
		if e.Kind == Revert {
			note.Text, _ = splitRevert(e.Text)
			note.Undone = true
		}
		notes = append(notes, note)
	}
	for i, u := range p.archive.units {
		if i > 0 && u.section == nil && !u.listed && u.parent == p.archive.units[i-1].parent && !strings.HasPrefix(u.opening(), "**") {
			continue // a paragraph with no bold opening goes on with the note before it
		}
		if note := u.note(); strings.ContainsFunc(note.Title+note.Text, unicode.IsLetter) { // not a rule, or an empty day
			notes = append(notes, note)
		}
	}
	return notes
}

func isSummarized(e *Entry) bool { return e.State == Pruned && !e.unlisted }

func (u archived) note() summary.Note {
	var words strings.Builder
	for d := range u.each {
		if d.section != nil && d != u.node { // subheadings say more than the opening words do
			words.WriteString(d.section.title + "\n")
		}
	}
	for _, b := range u.blocks() {
		if b.kind != markdown.Code && words.Len() < 4096 && (u.section == nil || b != u.section.heading) {
			words.WriteString(unwrapped(b))
		}
	}
	note := summary.Note{Text: words.String(), Topic: u.topic()}
	if u.section != nil {
		note.Title = u.section.title
	}
	return note
}

// unwrapped joins the lines of a sentence, so that "is not" and what it is about stay together.
func unwrapped(b *block) string {
	words := strings.Join(strings.Fields(b.text), " ")
	if b.gap != "" || b.kind != markdown.Paragraph || isRow(b) {
		return "\n" + words
	}
	return " " + words
}

// topic is the heading that says most about n: one that forbids, else the nearest that is more than a date.
func (n *node) topic() string {
	topic := ""
	for above := n.parent; above != nil && n.parent != nil; above = above.parent {
		title := ""
		if above.section != nil {
			title = above.section.title
		} else if len(above.own) > 0 && !above.isTable() {
			title = text.Clean(above.own[len(above.own)-1].text)
		}
		if summary.Forbids(title) {
			return title
		}
		if _, isDate := dates.Only(title); topic == "" && above.section != nil && !isDate && !above.section.named(earlierTitle) {
			topic = title
		}
	}
	return topic
}

// summarize writes the Earlier section, in the room that it may take and that the page has left. The page has none now.
func (p *pruner) summarize() {
	notes := p.notes()
	room := p.summaryRoom(len(notes))
	free := p.budget.minus(sizeOf(p.page.String()))
	if free.Lines >= 0 && free.Bytes >= 0 { // a page that is over in any case still says what left it
		room = room.atMost(free)
	}
	room = room.minus(Size{earlierFrame, p.frameBytes()})
	if len(notes) == 0 || room.Lines < -1 || room.Bytes < 0 {
		return
	}
	blocks := []*block{{kind: markdown.Paragraph, text: p.pointer() + p.page.eol, after: unplaced}}
	for _, line := range summary.Lines(notes, room.Lines, room.Bytes) {
		blocks = append(blocks, &block{kind: markdown.Item, text: line + p.page.eol, after: unplaced})
	}
	s := p.earlierSection()
	at := len(s.blocks)
	if at > 0 && swallows(s.blocks[at-1]) {
		at--
	}
	s.blocks = slices.Insert(s.blocks, at, blocks...)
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
