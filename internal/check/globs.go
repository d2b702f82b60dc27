package check

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/git"
	"ctxjournal/internal/pathhistory"
)

// matcher returns a test of whether a glob names a path, or a folder that holds it.
func matcher(glob string) func(name string) bool {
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

func (l *listing) matches(glob string) bool {
	found, known := l.globs[glob]
	if !known {
		found = l.search(glob)
		l.globs[glob] = found
	}
	return found
}

func (l *listing) search(glob string) bool {
	dir, rest := mention.SplitGlob(glob)
	if !l.exists(dir) && strings.Contains(dir, "[") {
		dir, rest = ".", glob
	}
	dir, present := l.locate(dir)
	if !present || rest == "" || !l.isFolder(dir) {
		return present
	}
	match := matcher(rest)
	return slices.ContainsFunc(l.below(dir), func(file git.File) bool {
		inner, _ := under(dir, file.Path)
		return match(inner)
	})
}

// matchesTail is matches for a glob that may start in any folder.
func (l *listing) matchesTail(glob string) bool {
	dir, rest := mention.SplitGlob(glob)
	if dir == "." {
		return l.matches("**/" + rest)
	}
	return slices.ContainsFunc(l.ending(dir), func(place string) bool { return l.matches(path.Join(place, rest)) })
}

// judgeGlob finds what emptied a glob: its folder went, or the last file that it matched.
func (c *checker) judgeGlob(r route) (verdict, bool) {
	for _, one := range r.readings {
		dir, rest := mention.SplitGlob(one.path)
		if dir == "." && r.Form != mention.AsScope {
			continue
		}
		removal, removed := c.trail.Removal(dir)
		if !removed || c.now.exists(dir) {
			removal, removed = c.lastMatch(dir, rest)
		} else if _, matched := c.lastMatch(dir, rest); !matched && rest != "" {
			continue
		}
		if !removed || !c.stood(r.doc, r.Span, removal.Step) {
			continue
		}
		v := verdict{reading: one, removal: removal, Fate: c.trail.Follow(removal)}
		switch {
		case removal.Path != dir:
			v.Fate = c.globFate(v.Fate, removal, dir, rest)
		case v.To != "" && c.now.matches(path.Join(v.To, rest)):
			v.To = path.Join(v.To, rest)
		default:
			v.To, v.Last = "", ""
		}
		return v, true
	}
	return verdict{}, false
}

func (c *checker) lastMatch(dir, rest string) (pathhistory.Event, bool) {
	if !c.now.exists(dir) && len(c.trail.Events(dir)) == 0 {
		return pathhistory.Event{}, false
	}
	match := matcher(rest)
	return c.trail.LastRemoval(func(e pathhistory.Event) bool {
		inner, inside := under(dir, e.Path)
		return inside && !e.IsFolder() && match(inner)
	})
}

// globFate is for a glob whose folder is still there. Where one of its files went is a hint, not a new glob.
func (c *checker) globFate(file pathhistory.Fate, removal pathhistory.Event, dir, rest string) pathhistory.Fate {
	fate := pathhistory.Fate{Commit: file.Commit}
	inner, _ := under(dir, removal.Path)
	if home, kept := strings.CutSuffix(file.To, "/"+inner); kept && c.now.matches(path.Join(home, rest)) {
		fate.Candidates = []string{path.Join(home, rest)}
	}
	return fate
}
