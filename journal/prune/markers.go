package prune

import (
	"slices"

	"ctxjournal/internal/text"
	"ctxjournal/journal/page"
)

// A marker is a comment that tells a person or a tool where to write, such as <!-- Add new entries here -->.

// markerShare is the percent of the budget that markers may keep on the page, with their headings.
const markerShare = 50

// figure is a date or an id, which makes a comment a note on the text beside it.
var figure = text.Pattern(`\d\d`)

// holdsMarker reports whether n is a short leaf with a comment that may be a marker.
func holdsMarker(n *page.Node) bool {
	isMarker := func(b *page.Block) bool { return b.IsComment() && !figure().MatchString(b.Text) }
	return len(n.Children) == 0 && slices.ContainsFunc(n.OwnBlocks, isMarker) && page.SizeOfBlocks(n.OwnBlocks).Lines <= introLines
}

// keepMarkers protects the markers, and the short text that leads up to one. A comment inside a dated entry or a wrapper
// is about that text, and is no marker. If the markers would take more than their share of the budget, none is protected.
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
