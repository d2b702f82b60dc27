package rule

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/policy"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
)

var routeMissing = Rule{
	Name:    report.RouteMissing,
	Summary: "A path in a context file does not exist",
	Remedy:  "Correct the path, or add the file.",
	Details: "It is an error for a link, an import or the wrong letter case. " +
		"It is a warning for a likely typo, a link with too many `../`, a `task → file` line, a script, or a path that was already gone when the text was written.",
	Route: checkMissing,
}

func checkMissing(p *Pass, s Subject) bool {
	if !s.Unexplained {
		return false
	}
	if _, hidden := hiddenReading(s); hidden {
		return false
	}
	c, f := explainMissing(p.History, s.Route)
	expected := isExpected(s.Route, c.Likeness)
	if c.Likeness == resolve.Unlike && !expected || !p.History.BrokeSince(p.Base, s.Route, s.Readings...) {
		return false
	}
	if expected && s.IsAddress() {
		f.Severity = report.Error
	}
	f, effect := p.review(c, f)
	if effect == policy.Silence {
		return false
	}
	if c.To != "" && effect != policy.WithholdFix {
		f.Replacement = p.Fixes.Repair(s.Route, c.Verdict)
	}
	p.add(f)
	return true
}

// explainMissing looks for the path that a route was meant to be: one in another letter case, one that is gone, or one that is much like it.
func explainMissing(history *evidence.History, r resolve.Route) (policy.Candidate, report.Finding) {
	c := policy.Candidate{Route: r}
	f := report.Finding{Rule: report.RouteMissing, Severity: report.Warning, Target: r.Target()}
	if one, spelled := r.OtherCase(); spelled != "" {
		c.Reading, c.To, c.Likeness = one, spelled, resolve.Typo
		f.Severity, f.Message = report.Error, f.Target+" differs in letter case from "+spelled
		return c, f
	}
	if v, found := history.FormerPath(r); found && !namesAgentsFile(r, v) {
		f.Message = describeFate(r, v)
		if history.Incomplete() { // the text that would show which came first may be missing
			v = v.Unsure()
		} else {
			f.Message += ", before this was written"
		}
		c.Verdict, c.Likeness = v, resolve.Similar
		f.Commit, f.Candidates = v.Commit, v.Candidates
		return c, f
	}
	c.Resembles, c.Likeness = r.NearMiss()
	f.Message = f.Target + " does not exist"
	if c.Resembles != "" {
		f.Message, f.Candidates = f.Message+didYouMean(c.Resembles), []string{c.Resembles}
	}
	return c, f
}

// namesAgentsFile reports whether a name with no folder is that of a file which became a context file.
// It then means the file that some agent reads in any project.
func namesAgentsFile(r resolve.Route, v evidence.Verdict) bool {
	return !r.IsDeep() && !r.IsAddress() && resolve.IsContext(v.To)
}

// isExpected reports whether the form of a route is reason enough to expect its file.
func isExpected(r resolve.Route, like resolve.Likeness) bool {
	switch r.Form {
	case mention.AsLink:
		leavesRepository := snapshot.Escapes(path.Join(r.Doc.Dir(), r.Name))
		return !leavesRepository || len(r.Readings) > 0 && markdown.IsFile(r.Name) && like != resolve.Unlike
	case mention.AsImport: // @scope/package/file.json has the same form
		first, _, _ := strings.Cut(r.Name, "/")
		startsHere := r.IsDeep() && r.Doc.Now.Has(path.Join(r.Doc.Dir(), first))
		return markdown.IsFile(r.Name) || r.IsRelative() || startsHere
	}
	if r.Exact {
		return r.StartsRight(r.Readings[0])
	}
	if isOwnScript(r) || isOwnReference(r) || r.IsInInventory() {
		return true
	}
	if !r.IsDeep() || !r.HasExtension() {
		return false
	}
	return (r.FollowsArrow() || isExactSourcePath(r)) && hasPeers(r)
}

// isOwnReference reports whether a project's own instructions send the reader to a file.
func isOwnReference(r resolve.Route) bool {
	namesFile := r.IsDeep() && r.HasExtension() && !mayBeState(r)
	isAboutHere := r.Doc.IsProjectSpecific() && !snapshot.Escapes(r.Name) && slices.ContainsFunc(r.Readings, r.StartsRight)
	return (namesFile && isAboutHere || r.IsOwnPage()) && r.IsPointedTo()
}

// mayBeState reports whether a route names a kind of file that a program keeps its state in.
func mayBeState(r resolve.Route) bool {
	return slices.Contains([]string{".json", ".jsonl", ".csv", ".log", ".db", ".sqlite"}, path.Ext(r.Name))
}

// isExactSourcePath reports whether a project's own instructions, or a code span in a rule, spell out a long path
// to a file that no program would keep its state in.
func isExactSourcePath(r resolve.Route) bool {
	isSpelledOut := r.Form != mention.AsLeaf && strings.Count(r.Name, "/") > 1
	isAboutHere := r.Doc.IsProjectSpecific() || r.Doc.Kind == agents.Rule && r.Form == mention.AsCode
	return isAboutHere && isSpelledOut && !mayBeState(r)
}

// isOwnScript reports whether a project's own instructions name one of its scripts, or a skill runs one from its folder.
func isOwnScript(r resolve.Route) bool {
	switch {
	case r.Form == mention.AsLeaf:
		return false
	case !r.IsScript():
		return r.IsRun() && r.IsDeep() && r.Doc.IsProjectSpecific() && hasPeers(r)
	case r.Doc.Kind == agents.Skill:
		return r.Passage.Code && hasPeersFrom(r, r.Doc.Dir())
	case !r.Doc.IsProjectSpecific():
		return false
	case path.Base(path.Dir(r.Name)) == "bin": // which may be built or installed, unless git has others like it
		return hasPeers(r)
	}
	return r.HasExtension() || r.IsRelative() || slices.ContainsFunc(r.Readings, r.StartsRight)
}

// hasPeers reports whether the folder of some reading is there, and holds files of the route's type.
func hasPeers(r resolve.Route) bool {
	return slices.ContainsFunc(r.Readings, func(one resolve.Reading) bool { return hasPeersFrom(r, one.Base) })
}

// hasPeersFrom is hasPeers for the reading from one folder.
func hasPeersFrom(r resolve.Route, base string) bool {
	isPeer := func(name string) bool { return path.Ext(name) == path.Ext(r.Name) && r.Doc.Now.IsFile(name) }
	return slices.ContainsFunc(r.Doc.Now.Children(snapshot.Parent(path.Join(base, r.Name))), isPeer)
}
