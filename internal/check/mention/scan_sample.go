package mention

import (
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// program reads a line of sample code. Its comments and imports name the project's files, but its other strings are made-up data.
func (s *scanner) program(line markdown.Span) {
	imports := text.ContainsAny(line.In(s.Content), "import", "from ", "require", "include", "mock(")
	for word := range wordsIn(s.Content, line) {
		if quoted := word.Start > line.Start && strings.ContainsRune(`"'`, rune(s.Content[word.Start-1])); imports || !quoted {
			s.add(s.word(word, AsSample))
		}
	}
}
