package rule

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/policy"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/report"
)

var scopeEmpty = Rule{
	Name:    report.ScopeEmpty,
	Summary: "A rule file's glob matches no file",
	Remedy:  "Correct the glob, or remove the rule file.",
	Details: "It is an error if a glob under `globs`, `paths` or `applyTo` once matched. " +
		"It is a warning if the glob has a misspelled folder, or if the rule now applies to no file.",
	Document: checkScopes,
}

// checkScopes checks the globs that say when a rule applies. A rule often lists more kinds of file than
// a repository has, so an empty glob counts only if it names a place, or if the rule can never apply.
func checkScopes(p *Pass) {
	var empty []resolve.Route
	for _, m := range p.Doc.Globs {
		if r := p.Doc.ResolveGlob(m); !mayMatch(p, r) {
			empty = append(empty, r)
		} else if p.Explain && !matchesNow(p, r) {
			p.explain(r.Span, p.policy.ReasonFor(r))
		}
	}
	neverApplies := len(empty) == len(p.Doc.Globs) && !p.Doc.AlwaysApplies
	for i, r := range empty {
		dir, _ := mention.SplitGlob(r.Name)
		if (neverApplies || dir != ".") && p.History.BrokeSince(p.Base, r, r.Readings...) {
			checkEmptyGlob(p, r, dir, neverApplies && i == 0)
		} else {
			p.explain(r.Span, policy.SpareGlob)
		}
	}
}

// mayMatch reports whether a glob matches a file, or is about ones that git does not hold.
func mayMatch(p *Pass, r resolve.Route) bool {
	isIgnored := func(one resolve.Reading) bool { return p.Now.IsIgnored(strings.ReplaceAll(one.Path, "*", "x")) }
	return matchesNow(p, r) || policy.IsIgnoredBySetting(r, p.Config) || slices.ContainsFunc(r.Readings, isIgnored)
}

// matchesNow reports whether a glob matches a file. One that leaves files out need not.
func matchesNow(p *Pass, r resolve.Route) bool {
	atAnyDepth := !r.IsDeep() && p.Now.Matches("**/"+r.Name) // as Cursor and .gitignore read "*.ts"
	matches := func(one resolve.Reading) bool { return p.Now.Matches(one.Path) }
	return atAnyDepth || strings.Contains(r.Name, "!") || slices.ContainsFunc(r.Readings, matches)
}

func checkEmptyGlob(p *Pass, r resolve.Route, dir string, sayNeverApplies bool) {
	f := report.Finding{Rule: report.ScopeEmpty, Severity: report.Warning, Target: r.Path, Message: r.Path + " matches no file"}
	v, proven := p.History.Prove(r)
	folder := path.Join(r.Readings[0].Base, dir)
	switch {
	case proven:
		f.Severity, f.Commit, f.Candidates = report.Error, v.Commit, v.Candidates
		f.Message += since(v.Commit)
	case sayNeverApplies:
		f.Message += ", so this rule never applies"
	case r.IsDeep() && !p.Now.Exists(folder) && p.Doc.Misspelled(folder) != "":
		f.Message += didYouMean(p.Doc.Misspelled(folder))
	default:
		p.explain(r.Span, policy.SpareGlob)
		return
	}
	f, effect := p.review(policy.Candidate{Route: r, Verdict: v, Proven: proven}, f)
	if effect == policy.Silence {
		return
	}
	if v.To != "" && effect != policy.WithholdFix {
		f.Message += "; its files moved to " + v.To
		f = p.repair(f, r, v)
	}
	p.add(f)
}
