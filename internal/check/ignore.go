package check

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"ctxjournal/internal/text"
)

// ignoreRules reads the repository's own .gitignore files, and none of one machine's, so that every clone agrees.
type ignoreRules struct {
	from  snapshot
	byDir map[string][]gitignore.Pattern
}

// ignored reports whether git would ignore a path, as a file or as a folder.
func (r ignoreRules) ignored(name string) bool {
	parts := strings.Split(name, "/")
	var patterns []gitignore.Pattern
	for depth := range parts {
		patterns = append(patterns, r.in(parts[:depth])...)
	}
	rules := gitignore.NewMatcher(patterns)
	return rules.Match(parts, true) || rules.Match(parts, false) || r.ignoresContent(rules, parts)
}

// ignoresContent reports whether a rule such as "out/*" is about a folder, which git then never holds.
func (ignoreRules) ignoresContent(rules gitignore.Matcher, parts []string) bool {
	return rules.Match(append(slices.Clip(parts), "\x00"), false)
}

func (r ignoreRules) in(dir []string) []gitignore.Pattern {
	name := strings.Join(append(slices.Clip(dir), ".gitignore"), "/")
	patterns, known := r.byDir[name]
	if known || !r.from.has(name) || r.from.untracked[name] {
		return patterns
	}
	content, _ := r.from.read(name) // git too goes on without a file that it cannot read
	for line := range strings.Lines(strings.TrimPrefix(content, text.BOM)) {
		if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) != "" && line[0] != '#' {
			patterns = append(patterns, gitignore.ParsePattern(line, dir))
		}
	}
	r.byDir[name] = patterns
	return patterns
}

// matchesAny reports whether a setting's globs name a path, or a folder that holds it.
func matchesAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob = strings.Trim(strings.TrimPrefix(glob, "./"), "/")
		return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name)
	})
}
