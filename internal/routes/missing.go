package routes

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/history"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

// judgeMissing reports a route that history does not prove, where it is plainly meant as a path in this repository.
func (c *checker) judgeMissing(r route) bool {
	if r.form == asSample || r.form == asPrefix || r.in.dated || len(r.readings) == 0 || !r.isPlainlyPath() || r.isShorthand(c.now.listing) || c.runsElsewhere(r.doc, r.near) {
		return false
	}
	f := report.Finding{Rule: report.RouteMissing, Severity: report.Warning, Target: c.target(r)}
	one, spelled := c.otherCase(r)
	v, former := c.formerPath(r)
	onDisk := slices.IndexFunc(r.readings, c.isOnDisk)
	switch {
	case spelled != "":
		f.Severity, f.Message = report.Error, f.Target+" differs in letter case from "+spelled
		v = verdict{reading: one, Fate: history.Fate{To: spelled}}
	case onDisk >= 0:
		return c.judgeUntracked(r, r.readings[onDisk])
	case former:
		f.Message, f.Commit, f.Candidates = f.Target+" "+describeFate(r, v)+", before this was written", v.Commit, v.Candidates
	default:
		f.Message = f.Target + " does not exist"
		if near := c.nearMiss(r); near != "" {
			f.Message, f.Candidates = f.Message+"; did you mean "+near+"?", []string{near}
		} else if !c.isPromise(r) {
			return false
		}
	}
	if !c.isClaimed(r, spelled != "" || former || f.Candidates != nil) {
		return false
	}
	if r.isAddress() && c.isPromise(r) {
		f.Severity = report.Error
	}
	var fixes []splice
	if v.To != "" {
		f.Replacement, fixes = c.rewrite(r, v)
	}
	c.add(r.doc, r.Span, f, fixes)
	return true
}

// isPlainlyPath reports whether a route has the shape of a path, with no help from history.
func (r route) isPlainlyPath() bool {
	switch {
	case r.form == asLink:
		site := strings.HasPrefix(r.path, "/") && (r.doc.kind == agents.Index || !isMarkdown(r.name))
		return !site && (hasExtension(r.name) || r.isFolder() || r.isRelative()) && !isHost(r.path) && path.Ext(r.name) != ".html"
	case strings.HasPrefix(r.path, "/") || isHost(r.path):
		return false
	case r.form == asImport:
		return hasExtension(r.name) || r.isRelative()
	case r.form == asCode:
		return hasExtension(r.name) || r.isDeep() && r.isFolder()
	}
	return r.isDeep() && (hasExtension(r.name) || r.isFolder())
}

func isHost(name string) bool {
	first, _, _ := strings.Cut(name, "/")
	return slices.Contains([]string{".com", ".org", ".net", ".io", ".dev", ".ai"}, path.Ext(first)) && first != path.Ext(first)
}

// isPromise reports whether the form of a route is reason enough to expect its file.
func (c *checker) isPromise(r route) bool {
	switch r.form {
	case asLink:
		return !escapes(path.Join(parent(r.doc.name), r.name)) || isMarkdown(r.name) && c.nearMiss(r) != ""
	case asImport: // @scope/package/file.json has the same form
		first, _, _ := strings.Cut(r.name, "/")
		return isMarkdown(r.name) || r.isRelative() || r.isDeep() && c.now.has(path.Join(parent(r.doc.name), first))
	}
	before := strings.TrimRight(r.doc.content[r.in.Start:r.Start], " `*")
	routed := (strings.HasSuffix(before, "→") || strings.HasSuffix(before, "->")) && !r.in.code
	exact := r.doc.speaksForProject() && r.form != asLeaf && strings.Count(r.name, "/") > 1
	return (routed || exact) && r.isDeep() && hasExtension(r.name) && slices.ContainsFunc(r.readings, c.hasPeers)
}

// hasPeers reports whether a reading's folder is there, and holds files of the same type.
func (c *checker) hasPeers(one reading) bool {
	return slices.ContainsFunc(c.now.children()[parent(one.path)], func(name string) bool { return path.Ext(name) == path.Ext(one.path) })
}

// isClaimed reports whether the text says that a missing path is there, and nothing accounts for its absence.
func (c *checker) isClaimed(r route, resembles bool) bool {
	switch {
	case c.isExcused(r) || !c.isNews(r, r.readings) || slices.ContainsFunc(r.readings, func(one reading) bool { return c.rules.ignored(one.path) }):
		return false
	case r.isAddress():
		return (resembles || !placeholderName().MatchString(r.name)) && !r.doc.saysGone(r.Span, r.in, true)
	}
	return !placeholderName().MatchString(r.name) && !r.doc.leavesOpen(r.Span, r.in)
}

// runsElsewhere reports whether a command follows a cd to a folder that is not in the repository.
func (c *checker) runsElsewhere(d *document, near *scope) bool {
	return near != nil && near.folder.enters && c.placeOf(d, near.folder) == ""
}

// formerPath finds a path that was gone already when the route was written.
func (c *checker) formerPath(r route) (verdict, bool) {
	for _, one := range r.readings {
		if removal, removed := c.removalOf(r, one.path); removed && (r.isDeep() || r.isAddress()) && !c.trail.Incomplete() {
			v := verdict{Fate: c.trail.Follow(removal), reading: one, removal: removal}
			return v, v.To != "" || r.isAddress() || !r.doc.isBeyondSkill(one.path)
		}
	}
	return verdict{}, false
}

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

// nearMiss returns the existing path that a route is one slip away from, or "".
func (c *checker) nearMiss(r route) string {
	if !r.isAddress() && (!r.isDeep() || r.isFolder() && r.doc.kind == agents.Skill) {
		return "" // a skill names the folders that any project may have
	}
	for _, one := range r.readings {
		if near := c.misspelled(one.path); near != "" && (!r.isFolder() || c.now.isFolder(near)) {
			return near
		}
	}
	if tails := c.now.ending(r.tail()); len(tails) == 1 {
		return tails[0]
	}
	const rareName = 3
	namesakes := c.now.named()[path.Base(r.name)]
	for _, one := range r.readings {
		near := slices.DeleteFunc(slices.Clone(namesakes), func(name string) bool { return !oneFolderApart(one.path, name) })
		distinct := !history.IsCommonName(r.name) && (hasExtension(r.name) || len(namesakes) <= rareName && c.now.exists(parent(one.path)))
		if len(near) == 1 && distinct && c.startsRight(one, r.name) {
			return near[0]
		}
	}
	return ""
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
	noDigits := func(name string) string { return strings.Join(strings.FieldsFunc(name, isDigit), "") }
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

// isOnDisk finds a file that only this machine's ignore rules hide from git.
func (c *checker) isOnDisk(one reading) bool {
	if c.now.disk == "" || slices.Contains(strings.Split(one.path, "/"), ".git") {
		return false
	}
	_, err := os.Lstat(filepath.Join(string(c.now.disk), one.path))
	return err == nil
}

// judgeUntracked reports a route that works here and in no other clone.
func (c *checker) judgeUntracked(r route, one reading) bool {
	if c.now.untracked[r.doc.name] && c.rules.ignored(r.doc.name) || r.doc.template != "" || r.form == asSample || r.form == asPrefix || !r.isPlainlyPath() ||
		c.isExcused(r) || c.rules.ignored(one.path) || !c.isNews(r, r.readings) {
		return false
	}
	f := report.Finding{Rule: report.RouteUntracked, Severity: report.Warning, Target: c.target(r)}
	f.Message = f.Target + " is on this disk only; add it to git, or to .gitignore"
	c.add(r.doc, r.Span, f, nil)
	return true
}
