package check

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/pathhistory"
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
	if r.Passage.Dated || r.isAnecdote() || len(r.readings) == 0 || !r.isPlainlyPath() || r.isShorthand(c.now.listing) || c.runsElsewhere(r.doc, r.Near) {
		return false
	}
	f := report.Finding{Rule: report.RouteMissing, Severity: report.Warning, Target: c.target(r)}
	one, spelled := c.otherCase(r)
	v, former := c.formerPath(r)
	like := similar
	switch onDisk := slices.IndexFunc(r.readings, c.isOnDisk); {
	case spelled != "":
		f.Severity, f.Message = report.Error, f.Target+" differs in letter case from "+spelled
		v, like = verdict{reading: one, Fate: pathhistory.Fate{To: spelled}}, slip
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
	if !c.isClaimed(r, like) || like == unlike && c.isOnAnotherSite(r) || r.doc.isShipped() && !r.IsAddress() {
		return false
	}
	if r.IsAddress() && c.isPromise(r, like) {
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
	case r.Form == mention.AsSample || r.Form == mention.AsPrefix:
		return false
	case r.Form == mention.AsLink:
		site := strings.HasPrefix(r.Path, "/") && (r.doc.Kind == agents.Index || !mention.IsMarkdown(r.name))
		return !site && (mention.HasExtension(r.name) || r.IsFolder() || r.IsRelative()) && !isHost(r.Path) && path.Ext(r.name) != ".html"
	case strings.HasPrefix(r.Path, "/") || isHost(r.Path):
		return false
	case r.Form == mention.AsImport:
		return mention.HasExtension(r.name) || r.IsRelative()
	case r.Form == mention.AsCode:
		return mention.HasExtension(r.name) || r.isDeep() && r.IsFolder()
	}
	return r.isDeep() && (mention.HasExtension(r.name) || r.IsFolder())
}

// isOnAnotherSite reports whether a link starts at the top of something else, as those in pages copied from a web site do.
func (c *checker) isOnAnotherSite(r route) bool {
	return r.Form == mention.AsLink && strings.HasPrefix(r.Path, "/") && r.isDeep() &&
		!slices.ContainsFunc(r.readings, func(one reading) bool { return c.startsRight(one, r.name) })
}

// isAlternativeTo reports whether a route differs from a file only in its type, and its document names both.
func (r route) isAlternativeTo(file string) bool {
	name := path.Base(file)
	return !r.IsAddress() && mention.HasExtension(r.name) && mention.HasExtension(name) && path.Ext(name) != path.Ext(r.name) && strings.Contains(r.doc.Content, name)
}

func isHost(name string) bool {
	first, _, _ := strings.Cut(name, "/")
	return slices.Contains([]string{".com", ".org", ".net", ".io", ".dev", ".ai"}, path.Ext(first)) && first != path.Ext(first)
}

// isPromise reports whether the form of a route is reason enough to expect its file.
func (c *checker) isPromise(r route, like likeness) bool {
	switch r.Form {
	case mention.AsLink:
		return !escapes(path.Join(parent(r.doc.name), r.name)) || mention.IsMarkdown(r.name) && like != unlike
	case mention.AsImport: // @scope/package/file.json has the same form
		first, _, _ := strings.Cut(r.name, "/")
		return mention.IsMarkdown(r.name) || r.IsRelative() || r.isDeep() && c.now.has(path.Join(parent(r.doc.name), first))
	}
	exact := r.doc.speaksForProject() && r.Form != mention.AsLeaf && strings.Count(r.name, "/") > 1 && !mayBeWritten(r.name)
	return (r.followsArrow() || exact) && r.isDeep() && mention.HasExtension(r.name) && slices.ContainsFunc(r.readings, c.hasPeers)
}

// mayBeWritten reports whether a file is of a type in which programs keep their state.
func mayBeWritten(name string) bool {
	return slices.Contains([]string{".json", ".jsonl", ".csv", ".log", ".db", ".sqlite"}, path.Ext(name))
}

// followsArrow reports whether a route is the end of `task → path`.
func (r route) followsArrow() bool {
	before := strings.TrimRight(r.doc.Content[r.Passage.Start:r.Start], " `*")
	return !r.Passage.Code && (strings.HasSuffix(before, "→") || strings.HasSuffix(before, "->"))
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
	case r.IsAddress():
		return (like != unlike || !placeholderName().MatchString(r.name) && !r.doc.showsSyntax(r.Mention)) && !r.doc.saysAbsent(r.WithLabel(), r.Passage)
	case placeholderName().MatchString(r.name):
		return false
	case r.followsArrow() && mention.IsMarkdown(r.name): // the words before the arrow are the task's
		return !r.doc.saysAbsent(r.WithLabel(), r.Passage) && (r.doc.Kind != agents.Skill || !openWords().MatchString(r.doc.introduction(r.Passage)))
	case like == slip && r.isDeep():
		return !r.doc.explainsSlip(r.Span, r.Passage)
	}
	return !r.doc.leavesOpen(r.Span, r.Passage)
}

// runsElsewhere reports whether a command follows a cd to a folder that is not in the repository.
func (c *checker) runsElsewhere(d *document, near *mention.FolderList) bool {
	return near != nil && near.Folder.Enters && c.placeOf(d, near.Folder) == ""
}

// formerPath finds a path that was gone already when the route was written.
func (c *checker) formerPath(r route) (verdict, bool) {
	for _, one := range r.readings {
		if removal, removed := c.removalOf(r, one.path); removed && (r.isDeep() || r.IsAddress()) {
			v := verdict{Fate: c.trail.Follow(removal), reading: one, removal: removal}
			return v, v.To != "" || r.IsAddress() || !r.doc.isBeyondSkill(one.path)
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
