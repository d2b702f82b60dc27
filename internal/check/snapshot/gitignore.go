package snapshot

import (
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"ctxjournal/internal/text"
)

// IsIgnored reports whether git would ignore a path, as a file or as a folder.
// It reads the repository's own .gitignore files, and none of one machine's, so that every clone agrees.
func (s *Snapshot) IsIgnored(name string) bool {
	if ignored, known := s.ignored[name]; known {
		return ignored
	}
	parts := strings.Split(name, "/")
	var patterns []gitignore.Pattern
	for depth := range parts {
		patterns = append(patterns, s.ignoreRulesIn(parts[:depth])...)
	}
	rules := gitignore.NewMatcher(patterns)
	anyFileInside := append(slices.Clip(parts), "\x00") // git never holds a folder under a rule such as "out/*"
	s.ignored[name] = rules.Match(parts, true) || rules.Match(parts, false) || rules.Match(anyFileInside, false)
	return s.ignored[name]
}

func (s *Snapshot) ignoreRulesIn(dir []string) []gitignore.Pattern {
	name := strings.Join(append(slices.Clip(dir), ".gitignore"), "/")
	patterns, known := s.ignoreRules[name]
	if known || !s.Has(name) || s.untracked[name] {
		return patterns
	}
	content, _ := s.Read(name) // git too goes on without a file that it cannot read
	for line := range strings.Lines(strings.TrimPrefix(content, text.BOM)) {
		if strings.TrimSpace(line) != "" && line[0] != '#' {
			patterns = append(patterns, gitignore.ParsePattern(strings.TrimRight(line, "\r\n"), dir))
		}
	}
	s.ignoreRules[name] = patterns
	return patterns
}
