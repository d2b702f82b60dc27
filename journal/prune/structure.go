package prune

import (
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
	"ctxjournal/journal/page"
)

// markerShare is the percent of the budget that markers may keep on the page, with their headings.
const markerShare = 50

// figure is a date or an id, which makes a comment a note on the text beside it.
var figure = text.Pattern(`\d\d`)

// holdsMarker reports whether n is a short leaf with a comment that may be a marker.
func holdsMarker(n *page.Node) bool {
	isMarker := func(b *page.Block) bool { return b.IsComment() && !figure().MatchString(b.Text) }
	return len(n.Children) == 0 && slices.ContainsFunc(n.OwnBlocks, isMarker) && page.SizeOfBlocks(n.OwnBlocks).Lines <= introLines
}

// keepMarkers protects the comments that tell a person or a tool where to write, and the short text that leads up to one.
// A comment inside a dated entry or a wrapper is about that. So are comments too many to be a file's frame.
func (p *pruner) keepMarkers() {
	var markers, frame []*page.Node
	for n := range p.root.Nodes {
		if !n.Protected && holdsMarker(n) {
			markers = append(markers, n)
		}
	}
	for _, n := range markers {
		switch {
		case n.Date() != "" && endsLog(n):
			frame = append(frame, detachLastBlock(n))
		case n.Date() == "" && !isInElement(n):
			frame = append(frame, withLeadUp(n))
		}
	}
	kept := map[*page.Block]bool{}
	var size page.Size
	for _, n := range frame {
		for _, b := range slices.Concat(n.Context(), n.Blocks()) {
			if !kept[b] {
				kept[b], size = true, size.Plus(page.SizeOfBlocks([]*page.Block{b}))
			}
		}
	}
	for _, n := range frame {
		n.Protected = n.Protected || size.Fits(p.budget.Percent(markerShare))
	}
}

// isInElement reports whether n lies in a wrapper whose tags are not comments.
func isInElement(n *page.Node) bool {
	for ; n != nil; n = n.Parent {
		if n.IsWrapper && !isRegion(n) {
			return true
		}
	}
	return false
}

func isRegion(wrapper *page.Node) bool { return wrapper.Children[0].OwnBlocks[0].IsComment() }

// withLeadUp returns the short paragraph that ends with a marker, or else the marker.
func withLeadUp(marker *page.Node) *page.Node {
	if paragraph := marker.Parent; paragraph.IsParagraph && !divisible(paragraph) {
		return paragraph
	}
	return marker
}

// datedEntry returns the largest part around n that states a date.
func datedEntry(n *page.Node) *page.Node {
	for n.Parent.Date() != "" {
		n = n.Parent
	}
	return n
}

// endsLog reports whether n ends with a comment that is the last thing in the last of some dated entries.
func endsLog(n *page.Node) bool {
	entry := datedEntry(n)
	blocks, siblings := entry.Blocks(), entry.Parent.Children
	last := blocks[len(blocks)-1]
	if !last.IsComment() || !slices.Contains(n.OwnBlocks, last) || n.Parent.IsWrapper {
		return false
	}
	next := slices.Index(siblings, entry) + 1
	return next == len(siblings) || siblings[next].Day == ""
}

// detachLastBlock makes the last block of a dated entry a node of its own after that entry, and returns it.
func detachLastBlock(n *page.Node) *page.Node {
	entry, last := datedEntry(n), len(n.OwnBlocks)-1
	detached := &page.Node{Parent: entry.Parent, OwnBlocks: n.OwnBlocks[last:]}
	entry.Parent.Children = slices.Insert(entry.Parent.Children, slices.Index(entry.Parent.Children, entry)+1, detached)
	n.OwnBlocks = n.OwnBlocks[:last]
	if last == 0 {
		n.Parent.Children = n.Parent.Children[:len(n.Parent.Children)-1]
	}
	return detached
}

// bindWholes finds the parts that make no sense in pieces: wrappers and numbered procedures.
func (p *pruner) bindWholes() {
	sections := page.CountNodes(p.root.Children, isSection)
	for _, n := range slices.Collect(p.root.Nodes) {
		if len(n.Children) > 1 {
			p.bindProcedures(n)
		}
		if n.IsWrapper {
			isLabelled := strings.Contains(strings.ToLower(n.Children[0].OwnBlocks[0].Text), "<details")
			holdsPage := !isLabelled && sections > 0 && page.CountNodes(n.Children, isSection) == sections
			p.bindWrapper(n, holdsPage)
		}
	}
}

// bindWrapper makes a wrapper one unit. If something in it must stay, or it holds the whole page, its tags stay
// and its contents leave without them.
func (p *pruner) bindWrapper(n *page.Node, holdsPage bool) {
	last := len(n.Children) - 1
	inside := n.Children[1:last]
	switch {
	case holdsPage || slices.ContainsFunc(inside, p.holdsFixed):
	case !n.Children[0].Protected && !n.Children[last].Protected:
		p.whole[n], n.Day = true, wrapperDay(n, p.Today)
		return
	case len(inside) > 1 && p.canStayWhole(n):
		p.bind(n, 1, last)
	}
	n.Children[0].Protected, n.Children[len(n.Children)-1].Protected = true, true
}

func isSection(n *page.Node) bool { return n.Section != nil }

// wrapperDay is the date in a wrapper's opening tag or, if all its parts are dated, the newest of theirs.
func wrapperDay(n *page.Node, today string) string {
	day, found := dates.Find(n.Children[0].OwnBlocks[0].Text)
	if found && day <= today {
		return day
	}
	day = ""
	for _, part := range n.Children[1 : len(n.Children)-1] {
		if part.Day == "" {
			return ""
		}
		day = max(day, part.Day)
	}
	return day
}

// bind makes a run of n's children one unit.
func (p *pruner) bind(n *page.Node, start, end int) {
	group := &page.Node{Parent: n, Children: slices.Clone(n.Children[start:end]), InSeries: true}
	for _, child := range group.Children {
		child.Parent = group
	}
	n.Children = slices.Replace(n.Children, start, end, group)
	p.whole[group] = true
}

// bindProcedures makes a unit of each numbered procedure among n's children, with the code and prose between its steps.
func (p *pruner) bindProcedures(n *page.Node) {
	isStep := func(child *page.Node) bool {
		return isSection(child) && stepWords.areIn(labelAsWords(child.Section.Title))
	}
	if isSection(n) && page.CountNodes(n.Children, isStep)*2 > len(n.Children) && !p.holdsFixed(n) {
		p.whole[n] = p.canStayWhole(n)
	}
	for start := 0; start < len(n.Children); start++ {
		end := endOfNumbering(n.Children, start)
		if end-start > 1 && p.isProcedure(n, n.Children[start:end]) {
			p.bind(n, start, end)
		} else {
			start = max(start, end-1)
		}
	}
}

// endOfNumbering returns the index after the numbered list that starts at a node, and after the code that its last step ends with.
func endOfNumbering(nodes []*page.Node, start int) int {
	const longestAside = 3 // the most parts between two steps
	previous, isNumbered := itemNumber(nodes[start])
	if !isNumbered {
		return start
	}
	end := start + 1
	for i := end; i < min(len(nodes), end+longestAside+1) && !isSection(nodes[i]); i++ {
		number, isNumbered := itemNumber(nodes[i])
		switch {
		case isNumbered && (i == end && number == previous || number > previous):
			previous, end = number, i+1
		case isNumbered:
			return end
		case i == end && len(nodes[i].OwnBlocks) > 0 && nodes[i].OwnBlocks[0].Kind == markdown.Code:
			end++
		}
	}
	return end
}

// itemNumber reads the number of an item in a numbered list.
func itemNumber(n *page.Node) (number int, isNumbered bool) {
	if !n.IsBullet() || n.OwnBlocks[0].Marker() != "" {
		return 0, false
	}
	item := strings.TrimLeft(n.OwnBlocks[0].Text, " ")
	number, err := strconv.Atoi(item[:max(0, strings.IndexAny(item, ".)"))])
	return number, err == nil
}

// longList is how many numbered items are more likely a collection of notes than steps, where the heading says as much.
const longList = 12

// isProcedure reports whether a numbered list under n is steps to follow, and not notes that happen to be numbered.
func (p *pruner) isProcedure(n *page.Node, items []*page.Node) bool {
	if page.CountNodes(items, page.IsDated)*2 > len(items) || slices.ContainsFunc(items, p.holdsFixed) {
		return false
	}
	title := page.Verbatim(n.OwnBlocks)
	if len(items) <= longList || procedureWords.areIn(labelAsWords(title)) {
		return true
	}
	return reasonByLabel(title) == PlainText && p.canStayWhole(&page.Node{Children: items})
}
