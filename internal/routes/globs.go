package routes

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ctxjournal/internal/git"
	"ctxjournal/internal/history"
)

// splitGlob cuts a glob after its last plain folder. Square brackets are plain: they are in folders' names more often than in globs.
func splitGlob(glob string) (dir, rest string) {
	wild := strings.IndexAny(glob, "*{?")
	if wild < 0 {
		return glob, ""
	}
	slash := strings.LastIndexByte(glob[:wild], '/')
	if slash < 0 {
		return ".", glob
	}
	return glob[:slash], glob[slash+1:]
}

// matchGlob reports whether a glob names a path, or a folder that holds it.
func matchGlob(glob, name string) bool {
	const mostBraces = 4 // each multiplies the work
	if strings.Count(glob, "{") > mostBraces || strings.Count(glob, "**") > mostBraces {
		return true
	}
	if star := strings.LastIndexAny(glob, "*}?]"); !strings.Contains(name, strings.TrimPrefix(glob[star+1:], "/")) {
		return false
	}
	if strings.Contains(glob, "[") && doublestar.MatchUnvalidated(strings.NewReplacer("[", `\[`, "]", `\]`).Replace(glob), name) {
		return true
	}
	return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name)
}

func (l *listing) matches(glob string) bool {
	dir, rest := splitGlob(glob)
	if !l.exists(dir) && strings.Contains(dir, "[") {
		dir, rest = ".", glob
	}
	dir, present := l.locate(dir)
	if !present || rest == "" || !l.isFolder(dir) {
		return present
	}
	return slices.ContainsFunc(l.below(dir), func(file git.File) bool {
		inner, _ := under(dir, file.Path)
		return matchGlob(rest, inner)
	})
}

// matchesTail is matches for a glob that may start in any folder.
func (l *listing) matchesTail(glob string) bool {
	dir, rest := splitGlob(glob)
	if dir == "." {
		return l.matches("**/" + rest)
	}
	return slices.ContainsFunc(l.ending(dir), func(place string) bool { return l.matches(path.Join(place, rest)) })
}

// judgeGlob finds what emptied a glob: its folder went, or the last file that it matched.
func (c *checker) judgeGlob(r route) (verdict, bool) {
	for _, one := range r.readings {
		dir, rest := splitGlob(one.path)
		if dir == "." && r.form != asScope {
			continue
		}
		removal, removed := c.trail.Removal(dir)
		if !removed || c.now.exists(dir) {
			removal, removed = c.lastMatch(dir, rest)
		} else if _, matched := c.lastMatch(dir, rest); !matched && rest != "" {
			continue
		}
		if !removed || c.standing(r.doc, r.Span, removal.Step) == absent {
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

func (c *checker) lastMatch(dir, rest string) (history.Event, bool) {
	if !c.now.exists(dir) && len(c.trail.Events(dir)) == 0 {
		return history.Event{}, false
	}
	return c.trail.LastRemoval(func(e history.Event) bool {
		inner, inside := under(dir, e.Path)
		return inside && !e.IsFolder() && matchGlob(rest, inner)
	})
}

// globFate is for a glob whose folder is still there. Where one of its files went is a hint, not a new glob.
func (c *checker) globFate(file history.Fate, removal history.Event, dir, rest string) history.Fate {
	fate := history.Fate{Commit: file.Commit}
	inner, _ := under(dir, removal.Path)
	if home, kept := strings.CutSuffix(file.To, "/"+inner); kept && c.now.matches(path.Join(home, rest)) {
		fate.Candidates = []string{path.Join(home, rest)}
	}
	return fate
}
