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
)

// likeness is how closely a missing path resembles a real one.
type likeness int

const (
	unlike  likeness = iota
	similar          // to one that is nearby, or that once was there
	slip             // but for letter case, or a letter or two
)

// judgeMissing reports a route that history does not prove, where it is plainly meant as a path in this repository.
func (c *checker) judgeMissing(r route) bool {
	if r.in.dated || r.isAnecdote() || len(r.readings) == 0 || !r.isPlainlyPath() || r.isShorthand(c.now.listing) || c.runsElsewhere(r.doc, r.near) {
		return false
	}
	f := report.Finding{Rule: report.RouteMissing, Severity: report.Warning, Target: c.target(r)}
	one, spelled := c.otherCase(r)
	v, former := c.formerPath(r)
	like := similar
	switch onDisk := slices.IndexFunc(r.readings, c.isOnDisk); {
	case spelled != "":
		f.Severity, f.Message = report.Error, f.Target+" differs in letter case from "+spelled
		v, like = verdict{reading: one, Fate: history.Fate{To: spelled}}, slip
	case onDisk >= 0:
		return c.judgeUntracked(r, r.readings[onDisk])
	case former && c.trail.Incomplete(): // the text that would show which came first may be missing
		f.Message, f.Commit, f.Candidates = f.Target+" "+describeFate(r, v), v.Commit, v.Candidates
		if v.To != "" {
			v.To, f.Candidates = "", []string{v.To}
		}
	case former:
		f.Message, f.Commit, f.Candidates = f.Target+" "+describeFate(r, v)+", before this was written", v.Commit, v.Candidates
	default:
		var near string
		if near, like = c.nearMiss(r); like == unlike && !c.isPromise(r, like) || r.isAlternativeTo(near) {
			return false
		}
		if f.Message = f.Target + " does not exist"; like != unlike {
			f.Message, f.Candidates = f.Message+"; did you mean "+near+"?", []string{near}
		}
	}
	if !c.isClaimed(r, like) || like == unlike && c.isOnAnotherSite(r) || r.doc.isShipped() && !r.isAddress() {
		return false
	}
	if r.isAddress() && c.isPromise(r, like) {
		f.Severity = report.Error
	}
	if f.Severity == report.Error && r.isDoubtfulAbsence(v.To) {
		f.Severity = report.Warning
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
	case r.form == asSample || r.form == asPrefix:
		return false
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

// isOnAnotherSite reports whether a link starts at the top of something else, as those in pages copied from a web site do.
func (c *checker) isOnAnotherSite(r route) bool {
	return r.form == asLink && strings.HasPrefix(r.path, "/") && r.isDeep() &&
		!slices.ContainsFunc(r.readings, func(one reading) bool { return c.startsRight(one, r.name) })
}

// isAlternativeTo reports whether a route differs from a file only in its type, and its document names both.
func (r route) isAlternativeTo(file string) bool {
	name := path.Base(file)
	return !r.isAddress() && hasExtension(r.name) && hasExtension(name) && path.Ext(name) != path.Ext(r.name) && strings.Contains(r.doc.content, name)
}

func isHost(name string) bool {
	first, _, _ := strings.Cut(name, "/")
	return slices.Contains([]string{".com", ".org", ".net", ".io", ".dev", ".ai"}, path.Ext(first)) && first != path.Ext(first)
}

// isPromise reports whether the form of a route is reason enough to expect its file.
func (c *checker) isPromise(r route, like likeness) bool {
	switch r.form {
	case asLink:
		return !escapes(path.Join(parent(r.doc.name), r.name)) || isMarkdown(r.name) && like != unlike
	case asImport: // @scope/package/file.json has the same form
		first, _, _ := strings.Cut(r.name, "/")
		return isMarkdown(r.name) || r.isRelative() || r.isDeep() && c.now.has(path.Join(parent(r.doc.name), first))
	}
	exact := r.doc.speaksForProject() && r.form != asLeaf && strings.Count(r.name, "/") > 1 && !mayBeWritten(r.name)
	return (r.followsArrow() || exact) && r.isDeep() && hasExtension(r.name) && slices.ContainsFunc(r.readings, c.hasPeers)
}

// mayBeWritten reports whether a file is of a type in which programs keep their state.
func mayBeWritten(name string) bool {
	return slices.Contains([]string{".json", ".jsonl", ".csv", ".log", ".db", ".sqlite"}, path.Ext(name))
}

// followsArrow reports whether a route is the end of `task → path`.
func (r route) followsArrow() bool {
	before := strings.TrimRight(r.doc.content[r.in.Start:r.Start], " `*")
	return !r.in.code && (strings.HasSuffix(before, "→") || strings.HasSuffix(before, "->"))
}

// hasPeers reports whether a reading's folder is there, and holds files of the same type.
func (c *checker) hasPeers(one reading) bool {
	return slices.ContainsFunc(c.now.children()[parent(one.path)], func(name string) bool { return path.Ext(name) == path.Ext(one.path) })
}

// isClaimed reports whether the text says that a missing path is there, and nothing accounts for its absence.
func (c *checker) isClaimed(r route, like likeness) bool {
	switch {
	case c.isExcused(r) || !c.isNews(r, r.readings) || slices.ContainsFunc(r.readings, func(one reading) bool { return c.rules.ignored(one.path) }):
		return false
	case r.isAddress():
		return (like != unlike || !placeholderName().MatchString(r.name) && !r.doc.showsSyntax(r.mention)) && !r.doc.saysAbsent(r.withLabel(), r.in)
	case placeholderName().MatchString(r.name):
		return false
	case r.followsArrow() && isMarkdown(r.name): // the words before the arrow are the task's
		return !r.doc.saysAbsent(r.withLabel(), r.in) && (r.doc.kind != agents.Skill || !openWords().MatchString(r.doc.introduction(r.in)))
	case like == slip && r.isDeep():
		return !r.doc.explainsSlip(r.Span, r.in)
	}
	return !r.doc.leavesOpen(r.Span, r.in)
}

// runsElsewhere reports whether a command follows a cd to a folder that is not in the repository.
func (c *checker) runsElsewhere(d *document, near *scope) bool {
	return near != nil && near.folder.enters && c.placeOf(d, near.folder) == ""
}

// formerPath finds a path that was gone already when the route was written.
func (c *checker) formerPath(r route) (verdict, bool) {
	for _, one := range r.readings {
		if removal, removed := c.removalOf(r, one.path); removed && (r.isDeep() || r.isAddress()) {
			v := verdict{Fate: c.trail.Follow(removal), reading: one, removal: removal}
			return v, v.To != "" || r.isAddress() || !r.doc.isBeyondSkill(one.path)
		}
	}
	return verdict{}, false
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
	if c.now.untracked[r.doc.name] && c.rules.ignored(r.doc.name) || !r.doc.isAboutThisProject() || !r.isPlainlyPath() ||
		c.isExcused(r) || c.rules.ignored(one.path) || !c.isNews(r, r.readings) {
		return false
	}
	f := report.Finding{Rule: report.RouteUntracked, Severity: report.Warning, Target: c.target(r)}
	f.Message = f.Target + " is on this disk only; add it to git, or to .gitignore"
	c.add(r.doc, r.Span, f, nil)
	return true
}
