package journal

import (
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
)

// Text that a person took out must not return because another branch pruned it, or because a revert undid a prune.

// keepDeleted logs the hand deletion of each bullet that one parent deleted while another only pruned it.
func (j *Journal) keepDeleted(parents []*Journal) {
	for _, parent := range parents {
		for _, there := range parent.log.entries {
			e := j.log.byID[there.ID]
			if there.State != Live || e == nil || !isSummarized(e) || !parent.DeletedByHand(there) {
				continue
			}
			if !slices.ContainsFunc(e.events, func(ev *event) bool { return ev.verb != pruned && !parent.log.has(ev) }) {
				j.record(&event{day: e.events[len(e.events)-1].day, id: e.ID, verb: deleted})
			}
		}
	}
}

// KeepDeletedText takes out of the archive the hand-written units that a merge's base had on its page, and one of its parents deleted whole.
func (j *Journal) KeepDeletedText(base *Journal, parents ...*Journal) error {
	was := map[string]bool{}
	for _, b := range base.page.each {
		was[pieceKey(b.text)] = true
	}
	for _, parent := range parents {
		a, err := openArchive(parent.draft, parent.ArchivePath())
		if err != nil {
			return err
		}
		left := withLineEnd(parent.pageText+a.content, "\n")
		stands := func(b *block) bool { return !was[pieceKey(b.text)] || strings.Contains(left, pieceKey(b.text)) }
		if err := j.cutArchived(func(u archived, n *node) bool { return n == u.node && !slices.ContainsFunc(n.blocks(), stands) }); err != nil {
			return err
		}
	}
	return nil
}

// dropForgotten takes out the forgotten text that a merge or revert put back on the page or in the archive.
// Text that a parent holds though it was forgotten there has been written again on purpose.
func (j *Journal) dropForgotten(parents []*Journal) error {
	ids := j.forgottenIDs()
	if len(ids) == 0 || len(parents) == 0 {
		return nil
	}
	for _, parent := range parents {
		known := parent.forgottenIDs()
		spare := func(id string) bool {
			ids[id] = ids[id] && !known[id]
			return false
		}
		if err := parent.dropText(spare); err != nil {
			return err
		}
	}
	return j.dropText(func(id string) bool {
		if ids[id] {
			j.note("left out the text of %s, which was forgotten", id)
		}
		return ids[id]
	})
}

func (j *Journal) forgottenIDs() map[string]bool {
	ids := map[string]bool{}
	for _, e := range j.log.entries {
		if e.State == Forgotten {
			ids[e.ID] = true
		}
	}
	return ids
}

// dropText cuts each section, bullet, row and paragraph whose id is unwanted out of the page and the archive.
func (j *Journal) dropText(unwanted func(id string) bool) error {
	test := func(n *node) bool {
		return (n.section != nil || n.isSmallest()) && (unwanted(j.log.idFor(n.words())) || n.isBullet() && unwanted(j.log.idFor(statedIn(n.own[0]))))
	}
	whole, parts := map[*block]bool{}, map[*block]bool{}
	for n := range j.page.outline("9").each {
		if !test(n) {
			continue
		}
		gone := parts
		if n.section != nil {
			gone = whole
		}
		for _, b := range n.blocks() {
			gone[b] = true
		}
	}
	j.page.takeOut(whole)
	j.page.remove(func(_ *section, b *block) bool { return parts[b] })
	return j.cutArchived(func(_ archived, n *node) bool {
		return (n.section != nil || n.isSmallest()) && unwanted(j.archivedEntry(archived{node: n}).ID)
	})
}

// statedIn is the text of the entry that would be rendered as this bullet.
func statedIn(b *block) string {
	words := b.words()
	if title, isDecision := strings.CutPrefix(words, decisionLead+"["); isDecision {
		words = title[:max(0, strings.LastIndex(title, "]("))]
	}
	return markdown.Unescape(words)
}

// cutArchived cuts the unwanted parts of units out of the archive, and with them a piece that holds nothing else.
func (j *Journal) cutArchived(unwanted func(u archived, part *node) bool) error {
	for { // a doubled piece shows only once the first is gone
		a, err := openArchive(j.draft, j.ArchivePath())
		if err != nil {
			return err
		}
		lines, cut := slices.Collect(strings.Lines(a.content)), false
		for _, u := range a.units {
			for n := range u.each {
				if unwanted(u, n) {
					first, end := u.span(n, lines)
					clear(lines[first-1 : end-1])
					cut = true
				}
			}
		}
		if !cut {
			return nil
		}
		j.tidy = true // the summary must follow
		if err := j.draft.Write(a.path, strings.Join(lines, "")); err != nil {
			return err
		}
	}
}

// span is the lines of the archive, counted from 1, that go when a part of u does.
func (u archived) span(n *node, lines []string) (first, end int) {
	blocks := n.blocks()
	last := blocks[len(blocks)-1]
	first, end = u.line+blocks[0].line, u.line+last.line+sizeOf(last.text).Lines
	if n == u.node && u.alone && isMarker(lines[max(u.line-1, 0)]) {
		if first = u.line; first > 1 && strings.TrimSpace(lines[first-2]) == "" {
			first--
		}
	} else if blocks[0].kind == markdown.Paragraph && blocks[0].gap != "" {
		first--
	}
	return first, end
}
