package check

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/text"
)

// otherCase finds the path that a reading names on a disk that ignores letter case.
func (c *checker) otherCase(r route) (reading, string) {
	for _, one := range r.readings {
		at := one.base
		inner, inside := under(at, one.path)
		if !inside {
			at = "."
		}
		for part := range strings.SplitSeq(inner, "/") {
			if c.now.has(path.Join(at, part)) {
				at = path.Join(at, part)
				continue
			}
			siblings := c.now.children()[at]
			if i := slices.IndexFunc(siblings, func(name string) bool { return strings.EqualFold(path.Base(name), part) }); i >= 0 {
				at = siblings[i]
			} else {
				at = ""
				break
			}
		}
		if at != "" {
			return one, at
		}
	}
	return reading{}, ""
}

// nearMiss returns the existing path that a route is one mistake away from.
func (c *checker) nearMiss(r route) (string, likeness) {
	if !r.IsAddress() && (!r.isDeep() || c.isAlternatives(r) || r.isSketch()) {
		return "", unlike
	}
	for _, one := range r.readings {
		if near := c.misspelled(one.path); near != "" && (!r.IsFolder() || c.now.isFolder(near)) {
			return near, slip
		}
	}
	if tails := c.now.ending(r.tail()); len(tails) == 1 {
		return tails[0], similar
	}
	const rareName = 3
	namesakes := c.now.named()[path.Base(r.name)]
	for _, one := range r.readings {
		near := slices.DeleteFunc(slices.Clone(namesakes), func(name string) bool { return !oneFolderApart(one.path, name) })
		distinct := !pathhistory.IsCommonName(r.name) && (mention.HasExtension(r.name) || len(namesakes) <= rareName && c.now.exists(parent(one.path)))
		if len(near) == 1 && distinct && c.startsRight(one, r.name) {
			return near[0], similar
		}
	}
	return "", unlike
}

// isSketch reports whether a route is a skill's folder or drawing, which shows what any project may have.
func (r route) isSketch() bool {
	return r.doc.Kind == agents.Skill && (r.IsFolder() || r.Form == mention.AsLeaf)
}

// startsRight reports whether a route's first folder is there, so that it is about this repository.
func (c *checker) startsRight(one reading, name string) bool {
	first, _, _ := strings.Cut(name, "/")
	return c.now.exists(path.Join(one.base, first))
}

// misspelled mends the first part of a path that is not there: a letter or two of a name, or a file's extension.
func (c *checker) misspelled(name string) string {
	wrong := name
	for !c.now.has(parent(wrong)) {
		wrong = parent(wrong)
	}
	var names []string
	for _, sibling := range c.now.children()[parent(wrong)] {
		if c.now.has(sibling + name[len(wrong):]) {
			names = append(names, path.Base(sibling))
		}
	}
	base := path.Base(wrong)
	bare := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	if i := slices.IndexFunc(names, func(other string) bool { return bare(other) == bare(base) && bare(base) != "" }); i >= 0 && wrong == name {
		return path.Join(parent(wrong), names[i])
	}
	noDigits := func(name string) string { return strings.Join(strings.FieldsFunc(name, unicode.IsDigit), "") }
	near, found := text.Nearest(base, names)
	if !found || noDigits(near) == noDigits(base) || !isSlip(base, near) {
		return ""
	}
	return path.Join(parent(wrong), near) + name[len(wrong):]
}

// isSlip reports whether two names differ only within two neighbouring characters.
func isSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a)+len(b) <= 2 || len(a) == 2 && b == string([]byte{a[1], a[0]})
}

// oneFolderApart reports whether two paths differ by one folder added, left out or replaced.
func oneFolderApart(a, b string) bool {
	left, right := strings.Split(a, "/"), strings.Split(b, "/")
	for len(left) > 0 && len(right) > 0 && left[0] == right[0] {
		left, right = left[1:], right[1:]
	}
	for len(left) > 0 && len(right) > 0 && left[len(left)-1] == right[len(right)-1] {
		left, right = left[:len(left)-1], right[:len(right)-1]
	}
	return len(left) <= 1 && len(right) <= 1
}

// isAlternatives reports whether a route is two files' names with a slash for "or".
func (c *checker) isAlternatives(r route) bool {
	first := parent(r.name)
	return mention.HasExtension(first) && slices.ContainsFunc(c.now.named()[first], c.isFile)
}
