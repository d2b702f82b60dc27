package prune

import (
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/journal/page"
)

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
		repeatsNumber := i == end && number == previous // as where every item is "1."
		switch {
		case isNumbered && (repeatsNumber || number > previous):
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
