package journal

import (
	"cmp"
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
)

// mergeText is a three-way merge of Markdown that never stops. It merges whole blocks, and lines only inside a block that both
// sides edited, so that no line is torn from its fence, table or list item. What either side wrote stays, and what either deleted goes.
// clashed reports that both sides wrote in one place, or that one wrote in something that the other deleted.
func mergeText(v versions) (merged string, clashed bool) {
	if merged, settled := v.oneSided(); settled {
		return merged, false
	}
	base, ours, theirs := parseBlocks(v.base), parseBlocks(v.ours), parseBlocks(v.theirs)
	m := newBlockMerge(base.blocks(), ours.blocks(), theirs.blocks(), lineEnd(cmp.Or(v.ours, v.theirs)))
	result := &page{
		bom: pick(base.bom, ours.bom, theirs.bom), eol: m.eol, tail: pick(base.tail, ours.tail, theirs.tail),
		sections: []*section{{blocks: m.merge()}},
	}
	return result.String(), m.clashed
}

// withOldText returns the new form of a text, with the blocks that only its old form has still in their places.
func withOldText(old, updated string) string {
	oldBlocks, result := parseBlocks(old).blocks(), parseBlocks(updated)
	a := align(oldBlocks, result.blocks(), blockText)
	var shared []*block
	for i, b := range oldBlocks {
		if !a.isDeleted(i) {
			shared = append(shared, b)
		}
	}
	result.sections = []*section{{blocks: newBlockMerge(shared, result.blocks(), oldBlocks, result.eol).merge()}}
	return result.String()
}

// parseBlocks is parsePage with each paragraph and table as one block.
func parseBlocks(content string) *page {
	p := parsePage(content)
	for _, s := range p.sections {
		var whole []*block
		for start := 0; start < len(s.blocks); {
			end := s.endOfParagraph(start)
			s.blocks[start].text = verbatim(s.blocks[start:end])
			whole, start = append(whole, s.blocks[start]), end
		}
		s.blocks = whole
	}
	return p
}

// endOfParagraph is the index that follows block i and any further lines of its paragraph.
func (s *section) endOfParagraph(i int) int {
	end := i + 1
	for end < len(s.blocks) && s.blocks[end].continuesParagraph() {
		end++
	}
	return end
}

func (b *block) continuesParagraph() bool {
	return b.kind == markdown.Paragraph && b.after == markdown.Paragraph && b.gap == ""
}

func (p *page) blocks() []*block {
	var blocks []*block
	for _, b := range p.each {
		blocks = append(blocks, b)
	}
	return blocks
}

// blockText is a block's text, whatever its line ends.
func blockText(b *block) string { return lineText(withLineEnd(b.text, "\n")) }

func lineText(line string) string { return strings.TrimRight(line, "\r\n") }

func isHeading(b *block) bool { return b.kind == markdown.Heading }

// blockMerge is one run of mergeText.
type blockMerge struct {
	base         []*block
	ours, theirs alignment[*block]
	eol          string
	clashed      bool
}

func newBlockMerge(base, ours, theirs []*block, eol string) *blockMerge {
	return &blockMerge{base: base, ours: align(base, ours, blockText), theirs: align(base, theirs, blockText), eol: eol}
}

func (m *blockMerge) merge() []*block {
	m.joinForms()
	m.keepHeadings(m.ours, m.theirs)
	m.keepHeadings(m.theirs, m.ours)

	var merged []*block
	for i, old := range m.base {
		merged = append(merged, m.insertedAt(i)...)
		ours, theirs := m.ours.kept[i], m.theirs.kept[i]
		if ours == nil || theirs == nil {
			continue
		}
		if ours.gap == old.gap && ours.after == old.after {
			ours.gap, ours.after = theirs.gap, theirs.after
		}
		merged = append(merged, ours)
	}
	return append(merged, m.insertedAt(len(m.base))...)
}

// keepHeadings keeps each heading that one side deleted while the other wrote under it.
func (m *blockMerge) keepHeadings(deleter, writer alignment[*block]) {
	heading := -1
	for i, inserted := range writer.inserted {
		writesHere := len(inserted) > 0 && !isHeading(inserted[0])
		if writesHere && heading >= 0 && !writer.isDeleted(heading) && m.removesHeading(deleter, heading) {
			deleter.kept[heading], m.clashed = writer.kept[heading], true
		}
		if i < len(m.base) && isHeading(m.base[i]) {
			heading = i
		}
	}
}

// removesHeading reports whether a side deleted the heading at i, and put no other in its place.
func (m *blockMerge) removesHeading(side alignment[*block], i int) bool {
	return side.isDeleted(i) && !slices.ContainsFunc(side.inserted[side.starts[i]], isHeading)
}

// insertedAt is what the two sides put before block i. What continues the section above goes first, so that no new heading takes it.
func (m *blockMerge) insertedAt(i int) []*block {
	shared, ours, theirs := splitShared(m.ours.inserted[i], m.theirs.inserted[i], blockText)
	m.clashed = m.clashed || len(ours) > 0 && len(theirs) > 0
	firstHeading := func(blocks []*block) int {
		if at := slices.IndexFunc(blocks, isHeading); at >= 0 {
			return at
		}
		return len(blocks)
	}
	o, t := firstHeading(ours), firstHeading(theirs)
	if i < len(m.base) && !m.theirs.isDeleted(i) && m.ours.isDeleted(i) { // theirs stands above the block that ours replaces
		return slices.Concat(shared, theirs[:t], ours[:o], theirs[t:], ours[o:])
	}
	return slices.Concat(shared, ours[:o], theirs[:t], ours[o:], theirs[t:])
}
