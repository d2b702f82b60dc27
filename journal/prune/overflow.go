package prune

import (
	"strings"

	"ctxjournal/journal/page"
)

// Overflow is what a loader that cuts at the budget would miss.
type Overflow struct {
	Size  page.Size
	Line  int     // the first that does not fit whole; 0 when all do
	Units []Moved // that reach past the limit
}

// Measure finds the overflow of a page.
func Measure(p *page.Page, budget page.Size) Overflow {
	content := p.String()
	o := Overflow{Size: page.SizeOf(content)}
	if o.Size.Fits(budget) {
		return o
	}
	o.Line = budget.Lines + 1
	if o.Size.Bytes > budget.Bytes {
		o.Line = min(o.Line, strings.Count(content[:budget.Bytes], "\n")+1)
	}
	o.addUnits(p.Outline(page.AnyDay))
	return o
}

// addUnits names whole sections where it can, and the parts of the one that the limit falls in.
func (o *Overflow) addUnits(n *page.Node) {
	for _, child := range n.Children {
		blocks := child.Blocks()
		last := blocks[len(blocks)-1]
		isDivided := len(child.Children) > 0 && (child.Line() < o.Line || child.IsDay())
		switch {
		case last.Line+page.SizeOf(last.Text).Lines <= o.Line:
		case child.IsGroup() || isDivided && !child.IsParagraph:
			o.addUnits(child)
		default:
			o.Units = append(o.Units, Moved{Line: child.Line(), Text: child.Opening()})
		}
	}
}
