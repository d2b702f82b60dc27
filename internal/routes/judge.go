package routes

import (
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/git"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
)

// outcome is what came of judging a mention.
type outcome int

const (
	unknown outcome = iota // it names nothing, and may not be meant to
	sound
	reported
)

func (c *checker) judgeDocument(d *document) {
	c.unreadable(d)
	c.judgeScopes(d)
	for _, m := range d.mentions {
		if !d.isIgnored(m.Span) {
			c.judgeNested(d, m)
		}
	}
	for _, call := range d.commands {
		if !d.isIgnored(call.Span) && d.template == "" {
			c.judgeCommand(d, call)
		}
	}
}

// judgeNested judges a mention and then, where that settles nothing, the other ways to read its bytes.
func (c *checker) judgeNested(d *document, m *mention) outcome {
	result := c.judge(d, m)
	if result == reported || result == sound && m.form != asLink {
		return result
	}
	settled := 0
	for _, inner := range m.inner {
		if inner.Start >= settled && c.judgeNested(d, inner) != unknown {
			settled = inner.End
		}
	}
	return result
}

func (c *checker) judge(d *document, m *mention) outcome {
	if m.path == "" {
		c.judgeAnchor(d, m, d.name)
		return sound
	}
	r := c.resolve(d, m)
	// A bare name that some reading finds is fine: README.md and package.json are in many folders.
	if r.found != 0 && (r.found < 0 || r.isDeep() || r.isAddress()) && c.judgeLost(r) {
		return reported
	}
	if r.found < 0 {
		return unknown
	}
	actual, _ := c.now.locate(r.readings[r.found].path)
	if c.now.untracked[actual] && c.judgeUntracked(r, r.readings[r.found]) {
		return reported
	}
	c.judgeAnchor(d, m, actual)
	c.judgeDirectory(r, actual)
	return sound
}

// judgeLost reports a route whose likeliest reading names nothing, if there is reason to.
func (c *checker) judgeLost(r route) bool {
	if !r.mayBePath() {
		return false
	}
	if v, proven := c.prove(r); proven {
		return c.accuse(r, v)
	}
	return r.found < 0 && r.doc.template == "" && !r.pattern && c.judgeMissing(r)
}

// mayBePath rules out what history could match by chance: a URL's path, a plain word, or a name in a code sample.
func (r route) mayBePath() bool {
	switch {
	case r.isAddress():
		return true
	case strings.HasPrefix(r.path, "/"):
		return r.form != asSample && r.isDeep() && hasExtension(r.name)
	case r.form == asWord:
		return r.isFolder() || hasExtension(r.name) || strings.Count(r.name, "/") > 1
	case r.form == asSample || r.form == asPrefix:
		return r.isDeep() || !r.in.code
	}
	return true
}

// accuse reports a proven route, unless the text or the ignore rules show that it is meant as it stands.
func (c *checker) accuse(r route, v verdict) bool {
	stood := c.standing(r.doc, r.Span, v.removal.Step)
	if byChance := v.guessed && !r.isDeep() && v.To == "" && stood != unchanged; byChance || c.isMeant(r, v) || r.doc.saysGone(r.Span, r.in, stood == unchanged) || !c.isNews(r, []reading{v.reading}) {
		return false
	}
	if c.movedWithParent(r, v) {
		return true
	}
	f := report.Finding{Rule: report.RouteDeleted, Severity: report.Error, Target: c.target(r), Commit: v.Commit, Candidates: v.Candidates}
	var fixes []splice
	if v.To != "" {
		f.Rule = report.RouteMoved
		f.Replacement, fixes = c.rewrite(r, v)
		c.redrawn[r.mention] = fixes != nil
	}
	// Whoever edited the words since may know that the path is gone, and a name alone may match by chance.
	_, own := under(r.doc.reach(), v.reading.path)
	if doubtful := v.To == "" && !r.isAddress() && (stood == reworded || v.guessed && (!r.isDeep() || !own)); r.in.dated || doubtful {
		f.Severity = report.Warning
	}
	f.Message = f.Target + " " + describeFate(r, v)
	c.add(r.doc, r.Span, f, fixes)
	return true
}

// isMeant reports whether a route that history proves gone is still right as it stands.
func (c *checker) isMeant(r route, v verdict) bool {
	_, inTemplate := under(r.doc.template, v.reading.base+"/")
	switch moved := v.To != ""; {
	case c.isExcused(r), c.rules.ignored(v.reading.path) && !c.now.exists(v.reading.path):
		return true
	case slices.ContainsFunc(r.readings, func(one reading) bool { return one.path == v.To }) && !r.isAddress():
		return true
	case r.doc.template != "": // all else in a template is about the project that it will become
		return !inTemplate || !moved
	case r.isAddress():
		return false
	case !r.isDeep() && (r.doc.kind == agents.Skill && v.reading.base == "." && parent(r.doc.name) != "." || r.doc.saysEach(r.Span, r.in)):
		return true // a skill's package.json or tests/ is that of whichever project it is used on
	case moved:
		return false
	}
	return r.form == asPrefix || r.in.dated && r.doc.kind != agents.Memory || r.doc.saysMade(r.Span, r.in) || c.isInstalledCopy(r.doc) && (r.isFolder() || r.pattern)
}

// isInstalledCopy reports whether a template holds a file of the same path. Its folders are those of the projects that get it.
func (c *checker) isInstalledCopy(d *document) bool {
	return strings.Contains(d.name, "/") && slices.ContainsFunc(c.now.ending(d.name), func(twin string) bool { return templateOf(twin) != "" })
}

// movedWithParent reports whether a diagram's leaf is right again once a folder above it is.
func (c *checker) movedWithParent(r route, v verdict) bool {
	if r.form != asLeaf || v.To == "" {
		return false
	}
	c.moved[r.mention] = v.To
	to, moved := c.moved[r.above]
	c.redrawn[r.mention] = c.redrawn[r.above]
	return moved && v.To == to+"/"+strings.TrimSuffix(r.path, "/")
}

func describeFate(r route, v verdict) string {
	switch {
	case v.To == v.reading.path:
		return "no longer leads to " + v.To + ": this file moved" + inCommit(v.Commit)
	case v.To != "" && r.isFolder():
		return "moved to " + v.To + "/" + inCommit(v.Commit)
	case v.To != "":
		return "moved to " + v.To + inCommit(v.Commit)
	case len(v.Candidates) > 0:
		return "was removed" + inCommit(v.Commit) + "; look in " + strings.Join(v.Candidates, ", ")
	case v.Last != "":
		return "moved" + inCommit(v.Commit) + ", and was deleted as " + v.Last + inCommit(v.LastCommit)
	case r.pattern:
		return "matches no file since " + describeChange(v.Commit)
	}
	return "was deleted" + inCommit(v.Commit)
}

func inCommit(commit string) string {
	if commit == "" {
		return ""
	}
	return " in " + git.Short(commit)
}

func describeChange(commit string) string {
	if commit == "" {
		return "an uncommitted change"
	}
	return git.Short(commit)
}

// isExcused reports whether a setting names the route, as written or by any reading.
func (c *checker) isExcused(r route) bool {
	return len(c.Config.Ignore) > 0 && (matchesAny(c.Config.Ignore, r.name) ||
		slices.ContainsFunc(r.readings, func(one reading) bool { return matchesAny(c.Config.Ignore, one.path) }))
}

// add keeps a finding, with the splices that repair it.
func (c *checker) add(d *document, span markdown.Span, f report.Finding, fixes []splice) {
	f.File = d.name
	c.findings = append(c.findings, f.At(d.content, span.Start, span.End))
	c.fixes[d] = append(c.fixes[d], fixes...)
}
