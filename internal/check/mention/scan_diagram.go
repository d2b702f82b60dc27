package mention

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// isDiagram reports whether lines are drawn as `tree` draws them.
func isDiagram(source string, lines []markdown.Span) bool {
	return len(lines) > 1 && slices.ContainsFunc(lines, func(line markdown.Span) bool {
		s := strings.TrimLeft(line.In(source), " \t│|")
		isPipeBranch := strings.HasPrefix(strings.TrimLeft(line.In(source), " "), "|-- ") && !strings.HasSuffix(s, "|") // else a table's rule
		return isPipeBranch || text.HasPrefix(s, "├", "└", "┣", "┗", "+-- ", "`-- ", `\-- `)
	})
}

// isOutline reports whether a block of code is a tree drawn with indentation alone.
func isOutline(source string, leaf markdown.Leaf) bool {
	if !isPlainText(leaf.Language) && leaf.Language != "tree" {
		return false
	}
	for i := 1; i < len(leaf.Lines); i++ {
		above, name := branchOf(source, leaf.Lines[i-1])
		if below, _ := branchOf(source, leaf.Lines[i]); below > above && strings.HasSuffix(firstWord(source, name).In(source), "/") {
			return true
		}
	}
	return false
}

// branchOf splits a line into how far its drawing reaches, in characters, and the rest.
func branchOf(source string, line markdown.Span) (column int, rest markdown.Span) {
	s := line.In(source)
	drawn := func(c rune) bool {
		isBoxDrawing := c >= '─' && c <= '╿'
		return isBoxDrawing || unicode.IsSpace(c) || strings.ContainsRune("|+\\-", c)
	}
	name := strings.TrimLeftFunc(s, drawn)
	if strings.HasPrefix(name, "`-") {
		name = strings.TrimLeftFunc(name[1:], drawn)
	}
	column = utf8.RuneCountInString(s[:len(s)-len(name)])
	name = strings.TrimLeftFunc(name, func(c rune) bool { return c == ' ' || c > unicode.MaxASCII && unicode.In(c, unicode.So, unicode.Mn) }) // an icon
	return column, markdown.Span{Start: line.End - len(name), End: line.End}
}

func firstWord(source string, span markdown.Span) markdown.Span {
	if size := strings.IndexFunc(span.In(source), EndsWord); size >= 0 {
		span.End = span.Start + size
	}
	return span
}

// diagram joins each leaf of a tree to its parents.
func (s *scanner) diagram(lines []markdown.Span) {
	type branch struct {
		column int
		node   *Mention // nil for one that is no path, and hides all below it
		top    bool     // it stands for wherever the diagram starts
	}
	var open []branch
	for _, line := range lines {
		column, rest := branchOf(s.Content, line)
		word := firstWord(s.Content, rest)
		if rest.Start == rest.End || s.Content[rest.Start] == '#' || strings.HasPrefix(rest.In(s.Content), "// ") {
			continue
		}
		for len(open) > 0 && open[len(open)-1].column >= column {
			open = open[:len(open)-1]
		}
		above := branch{top: true}
		if len(open) > 0 {
			above = open[len(open)-1]
		}
		next := branch{column: column, top: len(open) == 0 && !strings.HasPrefix(word.In(s.Content), "~")}
		if (above.node != nil || above.top) && len(open) < deepest {
			next.node = s.node(word, rest, above.node)
		}
		if next.node != nil {
			next.node.Indented, word.End = column > 0, max(word.End, next.node.End)
		}
		open = append(open, next)
		s.words(markdown.Span{Start: word.End, End: rest.End}, AsSample)
	}
}

// node makes the mention for one line of a diagram. Its name may have spaces.
func (s *scanner) node(word, rest markdown.Span, above *Mention) *Mention {
	span := trim(s.Content, word)
	m := s.mention(span, AsLeaf)
	if m == nil || m.Span != span {
		return nil
	}
	m.Form, m.Above, m.Inner = AsLeaf, above, nil
	if above != nil && above.Above == nil && len(above.Below) < deepest {
		above.Below = append(above.Below, m)
	}
	if !m.IsFolder() && !HasExtension(m.Path) {
		name := rest.In(s.Content)
		for _, remark := range []string{"  ", " #", " (", " - ", " —", " ←", " <", " //"} {
			name, _, _ = strings.Cut(name, remark)
		}
		if len(name) < LongestPath && (HasExtension(name) || strings.HasSuffix(name, "/")) {
			m.End, m.Path, m.quoted = rest.Start+len(name), name, true
			m.Start = rest.Start
		}
	}
	s.Mentions = append(s.Mentions, m)
	return m
}
