package check

import (
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/git"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/report"
)

// accuse reports a proven route, unless it is right as it stands.
func (c *checker) accuse(r route, v verdict) bool {
	stood := c.standing(r.doc, r.Span, r.Passage, v.removal.Step)
	meantAsIs := c.isStillRight(r, v) || !v.livesOn() && c.survivesDeletion(r, v, stood) || r.isNewShorthand(v, stood)
	if meantAsIs || !c.isNews(r, []reading{v.reading}) {
		return false
	}
	if r.isAnecdote() && r.doc.isBeyondSkill(v.reading.path) {
		c.passOver(r.doc.name, recountsWork)
		return false
	}
	wording := c.effectOfWording(r, v, stood)
	if wording == silences {
		return false
	}
	if c.movedWithParent(r, v) {
		return true
	}
	uncertain := wording == lowers || r.mayMatchByChance(v)
	f := report.Finding{Rule: report.RouteDeleted, Severity: report.Error, Target: c.target(r), Commit: v.Commit, Candidates: v.Candidates}
	f.Message = f.Target + " " + describeFate(r, v)
	var fixes []splice
	switch {
	case v.To != "" && uncertain:
		f.Rule, f.Candidates = report.RouteMoved, []string{v.To}
	case v.To != "":
		f.Rule = report.RouteMoved
		f.Replacement, fixes = c.rewrite(r, v)
		f.Message += byHand(fixes)
		c.redrawn[r.Mention] = fixes != nil
	}
	if uncertain || r.Passage.Dated || isDoubtful(r, v, stood) {
		if v.To == "" && !r.isDeep() && r.isShorthand(c.now.listing) { // the name may mean a file that is still there
			return false
		}
		f.Severity = report.Warning
	}
	c.add(r.doc, r.Span, f, fixes)
	return true
}

// byHand ends the message on a move whose new path cannot be written where the old one stands.
func byHand(fixes []splice) string {
	if fixes == nil {
		return "; change it by hand"
	}
	return ""
}

// isNewShorthand reports whether a bare name was written after its move, as the end of its new path.
func (r route) isNewShorthand(v verdict, stood standing) bool {
	return stood == reworded && r.isShorthandFor(v) && !r.isDeep()
}

// isStillRight reports whether a route is meant as it stands, whatever became of the path that it matched.
func (c *checker) isStillRight(r route, v verdict) bool {
	_, withinTemplate := under(r.doc.template, v.reading.base+"/")
	_, own := under(r.doc.reach(), v.reading.path)
	midway := v.reading.loose && v.reading.base != "." && v.reading.base != r.doc.reach()
	switch {
	case c.isExcused(r), c.rules.ignored(v.reading.path) && !c.now.exists(v.reading.path):
		return true
	case r.doc.template != "": // all else in a template is about the project that it will become
		return !withinTemplate || v.To == ""
	case r.IsAddress():
		return false
	case r.Form == mention.AsSample && r.mayMatchByChance(v):
		return true
	case r.doc.isShipped() && !own && !r.IsRelative():
		return true
	case v.guessed && !own && r.doc.Kind == agents.Skill: // one that is kept outside an agent's folder is for other projects
		return true
	case slices.ContainsFunc(r.readings, func(one reading) bool { return one.path == v.To }):
		return true
	case midway && pathhistory.HasTail(v.To, r.name): // it was shorthand, and still is
		return true
	case midway && r.Form == mention.AsLeaf && r.doc.isBeyondSkill(v.reading.path): // it draws how a skill may be laid out
		return true
	case r.isDeep():
		return false
	}
	// A skill's package.json or tests/ is that of whichever project it is used on.
	return r.doc.isBeyondSkill(v.reading.path) && !strings.Contains(v.reading.path, "/")
}

// isAnecdote reports whether a route is only named in passing, in an account of past work.
func (r route) isAnecdote() bool { return r.Passage.Story && !r.IsAddress() }

// contrastsWith reports whether a route's paragraph names its new path too, so that the writer knew of both.
func (r route) contrastsWith(v verdict) bool {
	if v.To == "" || r.IsAddress() || r.Passage.Code {
		return false
	}
	name, _ := under(v.reading.base, v.To)
	return containsPath(r.Passage.In(r.doc.Content), v.To) || containsPath(r.Passage.In(r.doc.Content), name)
}

// isShorthandFor reports whether a route, in prose, is still the end of the path that it moved to.
func (r route) isShorthandFor(v verdict) bool {
	return !r.IsAddress() && !r.IsRelative() && !r.Passage.Code && pathhistory.HasTail(v.To, r.name)
}

// survivesDeletion reports whether a text is as good without the path as with it: it tells
// of a kind of file, of where new ones go, or of what once happened.
func (c *checker) survivesDeletion(r route, v verdict, stood standing) bool {
	switch d := r.doc; {
	case r.mayMatchByChance(v):
		return true
	case r.IsAddress():
		return false
	case r.Passage.Dated && d.Kind != agents.Memory, stood == reworded && mention.HasExtension(r.name) && pathhistory.IsCommonName(r.name) && r.Form == mention.AsLeaf:
		return true
	case (r.Form == mention.AsPrefix || d.saysMade(r.Span, r.Passage)) && c.now.exists(parent(v.reading.path)):
		return true
	case !r.isDeep() && (v.guessed && (stood != unchanged || d.givesExample(r.Span, r.Passage)) || r.Form == mention.AsWord && isContext(r.name)):
		return true
	case d.isBeyondSkill(v.reading.path):
		return r.Pattern || !r.isDeep() || !mention.HasExtension(r.name) || d.speaksOfChange(r.Span, r.Passage) || d.givesExample(r.Span, r.Passage) || d.makes(r.Path)
	}
	return (r.IsFolder() || r.Pattern) && c.isInstalledCopy(r.doc)
}

// isBeyondSkill reports whether a document is a skill, and a path is outside its folder.
func (d *document) isBeyondSkill(name string) bool {
	_, inside := under(parent(d.name), name)
	return d.Kind == agents.Skill && !inside
}

// isInstalledCopy reports whether a template holds a file of the same path. Its folders are those of the projects that get it.
func (c *checker) isInstalledCopy(d *document) bool {
	return strings.Contains(d.name, "/") && slices.ContainsFunc(c.now.ending(d.name), func(twin string) bool { return templateOf(twin) != "" })
}

// movedWithParent reports whether a diagram's leaf is right again once a folder above it is.
func (c *checker) movedWithParent(r route, v verdict) bool {
	if r.Form != mention.AsLeaf || v.To == "" {
		return false
	}
	c.moved[r.Mention] = v.To
	to, moved := c.moved[r.Above]
	c.redrawn[r.Mention] = c.redrawn[r.Above]
	return moved && v.To == to+"/"+strings.TrimSuffix(r.Path, "/")
}

func describeFate(r route, v verdict) string {
	switch {
	case v.To == v.reading.path:
		return "no longer leads to " + v.To + ": this file moved" + inCommit(v.Commit)
	case v.To != "" && r.IsFolder():
		return "moved to " + v.To + "/" + inCommit(v.Commit)
	case v.To != "":
		return "moved to " + v.To + inCommit(v.Commit)
	case v.Merged:
		return "was merged into " + v.Candidates[0] + "/" + inCommit(v.Commit) + ", which holds other files too"
	case v.Untraced:
		return "is gone since " + describeChange(v.Commit) + "; this clone lacks the contents that would show where it went"
	case len(v.Candidates) > 0:
		return "was removed" + inCommit(v.Commit) + "; look in " + strings.Join(v.Candidates, ", ")
	case v.Last != "":
		return "moved" + inCommit(v.Commit) + ", and was deleted as " + v.Last + inCommit(v.LastCommit)
	case r.Pattern:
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
