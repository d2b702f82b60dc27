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
		end = endOfPiece(lines, end)
		if first = u.line; first > 1 && strings.TrimSpace(lines[first-2]) == "" {
			first--
		}
	} else if blocks[0].kind == markdown.Paragraph && blocks[0].gap != "" {
		first--
	}
	return first, end
}

// endOfPiece passes over the link definitions that follow a piece's text, which ends before the given line.
func endOfPiece(lines []string, end int) int {
	for next := end; next <= len(lines); next++ {
		switch line := lines[next-1]; {
		case strings.HasPrefix(line, "[") && strings.Contains(line, "]: "):
			end = next + 1
		case strings.TrimSpace(line) != "":
			return end
		}
	}
	return end
}
