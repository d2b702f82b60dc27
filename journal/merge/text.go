package merge

import (
	"cmp"
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
	"ctxjournal/journal/page"
)

// mergeText is a three-way merge of Markdown that never stops. It merges whole blocks, and lines only inside a block that both
// sides edited, so that no line is torn from its fence, table or list item. What either side wrote stays, and what either deleted goes.
// clashed reports that both sides wrote in one place, or that one wrote in something that the other deleted.
func mergeText(v versions) (merged string, clashed bool) {
	if merged, settled := v.oneSided(); settled {
		return merged, false
	}
	base, ours, theirs := parseBlocks(v.base), parseBlocks(v.ours), parseBlocks(v.theirs)
	m := newBlockMerge(base.AllBlocks(), ours.AllBlocks(), theirs.AllBlocks(), text.LineEnd(cmp.Or(v.ours, v.theirs)))
	result := &page.Page{
		BOM: pick(base.BOM, ours.BOM, theirs.BOM), EOL: m.eol, Tail: pick(base.Tail, ours.Tail, theirs.Tail),
		Sections: []*page.Section{{Blocks: m.merge()}},
	}
	return result.String(), m.clashed
}

// WithOldText returns the new form of a text, with the blocks that only its old form has still in their places.
func WithOldText(old, updated string) string {
	oldBlocks, result := parseBlocks(old).AllBlocks(), parseBlocks(updated)
	a := align(oldBlocks, result.AllBlocks(), blockText)
	var shared []*page.Block
	for i, b := range oldBlocks {
		if !a.isDeleted(i) {
			shared = append(shared, b)
		}
	}
	result.Sections = []*page.Section{{Blocks: newBlockMerge(shared, result.AllBlocks(), oldBlocks, result.EOL).merge()}}
	return result.String()
}

// parseBlocks is page.Parse with each paragraph and table as one block.
func parseBlocks(content string) *page.Page {
	p := page.Parse(content)
	for _, s := range p.Sections {
		var whole []*page.Block
		for start := 0; start < len(s.Blocks); {
			end := endOfParagraph(s, start)
			s.Blocks[start].Text = page.Verbatim(s.Blocks[start:end])
			whole, start = append(whole, s.Blocks[start]), end
		}
		s.Blocks = whole
	}
	return p
}

// endOfParagraph is the index that follows block i and any further lines of its paragraph.
func endOfParagraph(s *page.Section, i int) int {
	end := i + 1
	for end < len(s.Blocks) && s.Blocks[end].ContinuesParagraph() {
		end++
	}
	return end
}

// blockText is a block's text, whatever its line ends.
func blockText(b *page.Block) string { return lineText(text.WithLineEnd(b.Text, "\n")) }

func lineText(line string) string { return strings.TrimRight(line, "\r\n") }

func isHeading(b *page.Block) bool { return b.Kind == markdown.Heading }

// blockMerge is one run of mergeText.
type blockMerge struct {
	base         []*page.Block
	ours, theirs alignment[*page.Block]
	eol          string
	clashed      bool
}

func newBlockMerge(base, ours, theirs []*page.Block, eol string) *blockMerge {
	return &blockMerge{base: base, ours: align(base, ours, blockText), theirs: align(base, theirs, blockText), eol: eol}
}

func (m *blockMerge) merge() []*page.Block {
	m.joinForms()
	m.keepHeadings(m.ours, m.theirs)
	m.keepHeadings(m.theirs, m.ours)

	var merged []*page.Block
	for i, old := range m.base {
		merged = append(merged, m.insertedAt(i)...)
		ours, theirs := m.ours.kept[i], m.theirs.kept[i]
		if ours == nil || theirs == nil {
			continue
		}
		if ours.Gap == old.Gap && ours.Follows == old.Follows {
			ours.Gap, ours.Follows = theirs.Gap, theirs.Follows
		}
		merged = append(merged, ours)
	}
	return append(merged, m.insertedAt(len(m.base))...)
}

// keepHeadings keeps each heading that one side deleted while the other wrote under it.
func (m *blockMerge) keepHeadings(deleter, writer alignment[*page.Block]) {
	heading := -1
	for i, inserted := range writer.inserted {
		writesHere := len(inserted) > 0 && !isHeading(inserted[0])
		keepsHeading := heading >= 0 && !writer.isDeleted(heading)
		if writesHere && keepsHeading && m.removesHeading(deleter, heading) {
			deleter.kept[heading], m.clashed = writer.kept[heading], true
		}
		if i < len(m.base) && isHeading(m.base[i]) {
			heading = i
		}
	}
}

// removesHeading reports whether a side deleted the heading at i, and put no other in its place.
func (m *blockMerge) removesHeading(side alignment[*page.Block], i int) bool {
	return side.isDeleted(i) && !slices.ContainsFunc(side.inserted[side.starts[i]], isHeading)
}

// insertedAt is what the two sides put before block i. What continues the section above goes first, so that no new heading takes it.
func (m *blockMerge) insertedAt(i int) []*page.Block {
	shared, ours, theirs := splitShared(m.ours.inserted[i], m.theirs.inserted[i], blockText)
	m.clashed = m.clashed || len(ours) > 0 && len(theirs) > 0
	firstHeading := func(blocks []*page.Block) int {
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
