package mention

import (
	"strings"

	"ctxjournal/internal/markdown"
)

// spills reports whether a sample of Markdown opens a code block of its own, whose closing fence was taken for the sample's.
func spills(content string, leaf markdown.Leaf) bool {
	if leaf.Language != "markdown" && leaf.Language != "md" {
		return false
	}
	open := false
	for _, line := range leaf.Lines {
		if info, fenced := strings.CutPrefix(strings.TrimSpace(line.In(content)), "```"); fenced {
			open = info != "" && !strings.Contains(info, "`")
		}
	}
	if open {
		return true
	}
	// An inner fence with no language closes the sample itself. Then both fences hug the words between them, as they would code.
	const reach = 4 << 10
	_, rest, _ := strings.Cut(content[leaf.Span().End:min(leaf.Span().End+reach, len(content))], "```")
	between, after, found := strings.Cut(strings.ReplaceAll(rest, "\r", ""), "\n```")
	return found && strings.HasPrefix(after, "\n\n") && !strings.HasPrefix(between, "\n\n") && strings.HasPrefix(between, "\n") && !strings.HasSuffix(between, "\n")
}

// program reads a line of sample code. Its comments and imports name the project's files, but its other strings are made-up data.
func (s *scanner) program(line markdown.Span) {
	imports := containsAny(line.In(s.Content), "import", "from ", "require", "include", "mock(")
	for word := range wordsIn(s.Content, line) {
		if quoted := word.Start > line.Start && strings.ContainsRune(`"'`, rune(s.Content[word.Start-1])); imports || !quoted {
			s.add(s.word(word, AsSample))
		}
	}
}
