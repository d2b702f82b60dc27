package mention

import (
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// spills reports whether a sample of Markdown opens a code block of its own, whose closing fence was taken for the sample's.
func spills(content string, leaf markdown.Leaf) bool {
	if leaf.Language != "markdown" && leaf.Language != "md" {
		return false
	}
	open := false
	for _, line := range leaf.Lines {
		if words := strings.TrimSpace(line.In(content)); strings.HasPrefix(words, "```") {
			fence, _ := markdown.ReadFence(words) // even a broken one ends the inner block
			open = fence.Info != ""
		}
	}
	if open {
		return true
	}
	// An inner fence with no language closes the sample itself. Then no blank line sets the two inner fences apart from the words between them.
	const reach = 4 << 10
	_, rest, _ := strings.Cut(content[leaf.Span().End:min(leaf.Span().End+reach, len(content))], "```")
	between, after, found := strings.Cut(strings.ReplaceAll(rest, "\r", ""), "\n```")
	enclosesCode := strings.HasPrefix(between, "\n") && !strings.HasPrefix(between, "\n\n") && !strings.HasSuffix(between, "\n")
	return found && enclosesCode && strings.HasPrefix(after, "\n\n")
}

// program reads a line of sample code. Its comments and imports name the project's files, but its other strings are made-up data.
func (s *scanner) program(line markdown.Span) {
	imports := text.ContainsAny(line.In(s.Content), "import", "from ", "require", "include", "mock(")
	for word := range wordsIn(s.Content, line) {
		if quoted := word.Start > line.Start && strings.ContainsRune(`"'`, rune(s.Content[word.Start-1])); imports || !quoted {
			s.add(s.word(word, AsSample))
		}
	}
}
