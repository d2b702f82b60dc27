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

// findWorth finds the worth of n and of all below it. around is what the headings above n say,
// and checkMeansRight that a check mark on n would not mean "done".
func (p *pruner) findWorth(n *page.Node, around Reason, checkMeansRight bool) Reason {
	own, isLeaf := around, len(n.Children) == 0 && len(n.OwnBlocks) > 0 && !isSection(n)
	switch {
	case p.isCaptured(n):
		own = Lesson
	case around >= Lesson: // a check mark or an error message is part of the lesson, though pages of output are not
		if isLeaf && isTranscript(page.Verbatim(n.OwnBlocks), 2*longestNote) {
			own = Transcript
		}
	case isLeaf:
		own = reasonOfLeaf(n, around, checkMeansRight)
	default:
		own = p.reasonByHeading(n, around, checkMeansRight)
	}
	byHeading := around.isLasting() || !isLeaf && own.isLasting()
	if len(n.Children) == 0 {
		p.worth[n] = worth{reason: own, byHeading: byHeading}
		return own
	}
	partsHaveCross := hasCrossedPart(n)
	best, worst, holdsMixed := Transcript, StandingRule, false
	for _, child := range n.Children {
		reason := p.findWorth(child, own, partsHaveCross)
		best, worst, holdsMixed = max(best, reason), min(worst, reason), holdsMixed || p.worth[child].mixed
	}
	holdsWaste := worst.isWaste() && !best.isWaste()
	isLongAndPartlyLasting := best.isLasting() && !worst.isLasting() && page.SizeOfBlocks(n.Blocks()).Lines > longestNote
	isDivisible := !n.IsParagraph && !p.whole[n]
	hasUnequalParts := holdsWaste || isLongAndPartlyLasting || holdsMixed
	p.worth[n] = worth{reason: best, byHeading: byHeading, mixed: isDivisible && hasUnequalParts}
	return best
}

// longestNote is the most lines of plain text that last with a lesson or a task among them, as its context.
const longestNote = 20

// reasonByHeading returns what a heading, or the lead-in of a list, says of the text below it.
func (p *pruner) reasonByHeading(n *page.Node, around Reason, checkMeansRight bool) Reason {
	if len(n.OwnBlocks) == 0 || n.IsDayOrYear() || page.IsRow(n.OwnBlocks[0]) {
		return around
	}
	title := strings.TrimSpace(n.OwnBlocks[len(n.OwnBlocks)-1].Text)
	if n.Section != nil {
		title = n.Section.Title
	}
	said, marked := reasonByLabel(title), reasonByMarks(title, checkMeansRight)
	switch {
	case said == StandingRule && opensWithDate(title): // the title of one day's work, such as "Fix the lint rules"
		said = PlainText
	case said == OpenWork && n.Day == "" && p.isPastEntry(n): // the "Next steps" of an old session are long since taken
		said = PlainText
	}
	switch {
	case said != PlainText:
		return said
	case marked == PlainText:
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

// reasonOfLeaf returns what an item, a row, a line or a fence says of itself.
func reasonOfLeaf(n *page.Node, around Reason, checkMeansRight bool) Reason {
	content := page.Verbatim(n.OwnBlocks)
	if isTranscript(content, shortestTranscript) {
		return Transcript
	}
	if n.OwnBlocks[0].Kind == markdown.Code {
		return around
	}
	marked := reasonByMarks(content, checkMeansRight)
	if label := labelOf(content); label != "" {
		if said := reasonByLabel(label); said == Lesson || said == OpenWork && n.Date() == "" {
			return said
		}
	}
	isTask := n.InSeries && marked == Finished
	if isTask || marked.isLasting() {
		return marked
	}
	return around
}

// hasCrossedPart reports whether some part of n has a cross, so that a check mark on another is advice, not a finished task.
func hasCrossedPart(n *page.Node) bool {
	return slices.ContainsFunc(n.Children, func(part *page.Node) bool {
		return len(part.OwnBlocks) > 0 && hasMark(part.OwnBlocks[0].Text, crossMarks)
	})
}
