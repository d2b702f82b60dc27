package prune

import (
	"slices"
	"strings"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/markdown"
	"ctxjournal/journal/page"
)

// worth is what a part of the page is, by its own marks and by the headings above it.
type worth struct {
	reason    Reason // that of the most valuable thing in it
	byHeading bool   // a heading says that it lasts, and not only a mark somewhere in it
	mixed     bool   // some of its parts should leave long before others
}

// appraise finds the worth of n and of all below it. around is what the headings above n say,
// and checksAdvise that a check mark on n would not mean "done".
func (p *pruner) appraise(n *page.Node, around Reason, checksAdvise bool) Reason {
	own, isLeaf := around, len(n.Children) == 0 && len(n.OwnBlocks) > 0 && !isSection(n)
	switch {
	case p.isCaptured(n):
		own = Lesson
	case around >= Lesson: // a check mark or an error message is part of the lesson, though pages of output are not
		if isLeaf && isTranscript(page.Verbatim(n.OwnBlocks), 2*longestNote) {
			own = Transcript
		}
	case isLeaf:
		own = leafSays(n, around, checksAdvise)
	default:
		own = p.headingSays(n, around, checksAdvise)
	}
	byHeading := around.isLasting() || !isLeaf && own.isLasting()
	if len(n.Children) == 0 {
		p.worth[n] = worth{reason: own, byHeading: byHeading}
		return own
	}
	partsAdvise := setsRightAgainstWrong(n)
	best, worst, holdsMixed := Transcript, StandingRule, false
	for _, child := range n.Children {
		reason := p.appraise(child, own, partsAdvise)
		best, worst, holdsMixed = max(best, reason), min(worst, reason), holdsMixed || p.worth[child].mixed
	}
	holdsWaste := worst.isWaste() && !best.isWaste()
	burdensLasting := best.isLasting() && !worst.isLasting() && page.SizeOfBlocks(n.Blocks()).Lines > longestNote
	isDivisible := !n.IsParagraph && !p.whole[n]
	p.worth[n] = worth{reason: best, byHeading: byHeading, mixed: isDivisible && (holdsWaste || burdensLasting || holdsMixed)}
	return best
}

// longestNote is the most lines of plain text that last with a lesson or a task among them, as its context.
const longestNote = 20

// headingSays returns what a heading, or the lead-in of a list, says of the text below it.
func (p *pruner) headingSays(n *page.Node, around Reason, checksAdvise bool) Reason {
	if len(n.OwnBlocks) == 0 || n.IsDayOrYear() || page.IsRow(n.OwnBlocks[0]) {
		return around
	}
	title := strings.TrimSpace(n.OwnBlocks[len(n.OwnBlocks)-1].Text)
	if n.Section != nil {
		title = n.Section.Title
	}
	said, marked := labelSays(title), marksSay(title, checksAdvise)
	switch {
	case said == StandingRule && opensWithDate(title): // the title of one day's work, such as "Fix the lint rules"
		said = Oldest
	case said == OpenWork && n.Day == "" && p.isPastEntry(n): // the "Next steps" of an old session are long since taken
		said = Oldest
	}
	switch {
	case said != Oldest:
		return said
	case marked == Oldest:
		return around
	}
	return marked
}

func opensWithDate(title string) bool {
	_, rest, found := dates.Cut(title)
	return found && strings.HasSuffix(title, strings.TrimLeft(rest, "[*"))
}

// isPastEntry reports whether n lies in a dated entry that is not the newest.
func (p *pruner) isPastEntry(n *page.Node) bool { return n.Date() != "" && n.Date() < p.lastStated }

// leafSays returns what an item, a row, a line or a fence says of itself.
func leafSays(n *page.Node, around Reason, checksAdvise bool) Reason {
	content := page.Verbatim(n.OwnBlocks)
	if isTranscript(content, shortestTranscript) {
		return Transcript
	}
	if n.OwnBlocks[0].Kind == markdown.Code {
		return around
	}
	marked := marksSay(content, checksAdvise)
	if label := labelOf(content); label != "" {
		if said := labelSays(label); said == Lesson || said == OpenWork && n.Date() == "" {
			return said
		}
	}
	isTask := n.InSeries && marked == Finished
	if isTask || marked.isLasting() {
		return marked
	}
	return around
}

// setsRightAgainstWrong reports whether some part of n has a cross, so that a check mark on another is advice, not a finished task.
func setsRightAgainstWrong(n *page.Node) bool {
	return slices.ContainsFunc(n.Children, func(part *page.Node) bool {
		return len(part.OwnBlocks) > 0 && hasMark(part.OwnBlocks[0].Text, crossMarks)
	})
}
