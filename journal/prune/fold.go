package prune

import (
	"slices"

	"ctxjournal/journal/page"
)

// foldAndRun folds the oldest days of a page that is over budget into their years, and prunes it if that is not enough.
func (p *pruner) foldAndRun() (Outcome, error) {
	days := p.daysToFold()
	folded := map[*page.Block]bool{}
	for _, s := range days {
		for _, b := range s.Blocks {
			folded[b] = true
		}
	}
	p.Page.FoldDays(days)
	outcome, err := p.run(p.summaryIsStale())
	for _, b := range p.Page.Blocks {
		if folded[b] {
			outcome.Folded++
		}
	}
	return outcome, err
}

// daysToFold chooses as many of the oldest days as bring the page's lines down to a prune's target.
// The newest day keeps its heading, since the next entries go there.
func (p *pruner) daysToFold() []*page.Section {
	size := page.SizeOf(p.Page.String())
	if size.Fits(p.budget) {
		return nil
	}
	p.Page.FixGaps()
	newest := ""
	for s, b := range p.Page.Blocks {
		if p.Owners[b] != nil {
			newest = max(newest, s.Day)
		}
	}
	days := slices.DeleteFunc(p.Page.FoldableDays(p.Owners), func(s *page.Section) bool { return s.Day == newest })
	worthFolding, year := 0, ""
	for i, s := range days {
		frame := page.SizeOfBlocks([]*page.Block{s.Heading}).Plus(page.SizeOf(s.Blocks[0].Gap))
		if page.YearOf(s.Day) != year && p.Page.FindYear(page.YearOf(s.Day)) == nil {
			frame = page.Size{Bytes: len(s.Title) - len(page.YearOf(s.Day))} // the year's heading takes the place of this one
		}
		year = page.YearOf(s.Day)
		folded := size.Minus(frame).Plus(page.Size{Bytes: len(s.Blocks) * page.FoldedDayBytes})
		hasRoom := size.Lines <= p.budget.Percent(pruneTarget).Lines
		wouldOverflow := size.Fits(p.budget) && !folded.Fits(p.budget) // by the bytes of the dates
		if hasRoom || wouldOverflow {
			break
		}
		if folded.Lines < size.Lines {
			worthFolding = i + 1
		}
		size = folded
	}
	return days[:worthFolding]
}
