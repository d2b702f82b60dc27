package snapshot

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/git"
)

// Matcher returns a test of whether a glob names a path, or a folder that holds it.
func Matcher(glob string) func(name string) bool {
	const mostBranches = 4 // each multiplies the work
	if strings.Count(glob, "{") > mostBranches || strings.Count(glob, "**") > mostBranches {
		return func(string) bool { return true }
	}
	forms := []string{glob + "/**"} // which matches no further part too
	if strings.Contains(glob, "[") {
		forms = append(forms, strings.NewReplacer("[", `\[`, "]", `\]`).Replace(forms[0]))
	}
	needed := longestLiteral(glob)
	return func(name string) bool {
		return strings.Contains(name, needed) && slices.ContainsFunc(forms, func(form string) bool { return doublestar.MatchUnvalidated(form, name) })
	}
}

// longestLiteral is a text that every match of a glob has, which rules most paths out cheaply.
func longestLiteral(glob string) string {
	longest, start, depth := "", 0, 0
	for i, c := range glob + "*" {
		if !strings.ContainsRune(`*?{}[]/\`, c) {
			continue
		}
		if depth == 0 && i-start > len(longest) {
			longest = glob[start:i]
		}
		start, depth = i+1, depth+strings.Count("{[", string(c))-strings.Count("}]", string(c))
	}
	return longest
}

// Matches reports whether a glob names any path.
func (s *Snapshot) Matches(glob string) bool {
	found, known := s.globs[glob]
	if !known {
		found = s.search(glob)
		s.globs[glob] = found
	}
	return found
}

func (s *Snapshot) search(glob string) bool {
	dir, rest := mention.SplitGlob(glob)
	if !s.Exists(dir) && strings.Contains(dir, "[") {
		dir, rest = ".", glob
	}
	dir, present := s.Locate(dir)
	if !present || rest == "" || !s.IsFolder(dir) {
		return present
	}
	match := Matcher(rest)
	return slices.ContainsFunc(s.Below(dir), func(file git.File) bool {
		inner, _ := Under(dir, file.Path)
		return match(inner)
	})
}

// MatchesTail is Matches for a glob that may start in any folder.
func (s *Snapshot) MatchesTail(glob string) bool {
	dir, rest := mention.SplitGlob(glob)
	if dir == "." {
		return s.Matches("**/" + rest)
	}
	return slices.ContainsFunc(s.Ending(dir), func(place string) bool { return s.Matches(path.Join(place, rest)) })
}

// MatchesAny reports whether a setting's globs name a path, or a folder that holds it.
func MatchesAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob = strings.Trim(strings.TrimPrefix(glob, "./"), "/")
		return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name)
	})
}
