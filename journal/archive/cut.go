package archive

import (
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/journal/page"
)

// span is the lines of the archive, counted from 1, that go when a part of u does.
func (u Unit) span(n *page.Node, lines []string) (first, end int) {
	blocks := n.Blocks()
	last := blocks[len(blocks)-1]
	first, end = u.MarkerLine+blocks[0].Line, u.MarkerLine+last.Line+page.SizeOf(last.Text).Lines
	if n == u.Node && u.alone && IsMarker(lines[max(u.MarkerLine-1, 0)]) {
		end = endOfPiece(lines, end)
		first = u.MarkerLine
		if first > 1 && strings.TrimSpace(lines[first-2]) == "" {
			first--
		}
	} else if blocks[0].Kind == markdown.Paragraph && blocks[0].Gap != "" {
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

// Without returns the archive's text less the unwanted parts of its units, and less each piece that holds nothing else.
func (a *Archive) Without(unwanted func(u Unit, part *page.Node) bool) string {
	lines := slices.Collect(strings.Lines(a.Content))
	for _, u := range a.Units {
		for n := range u.Nodes {
			if unwanted(u, n) {
				first, end := u.span(n, lines)
				clear(lines[first-1 : end-1])
			}
		}
	}
	rest := strings.Join(lines, "")
	if rest == a.Content {
		return rest
	}
	return Parse(rest).Without(unwanted) // a doubled piece shows only once the first is gone
}
