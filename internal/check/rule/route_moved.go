package rule

import (
	"ctxjournal/internal/check/policy"
	"ctxjournal/internal/report"
)

var routeMoved = Rule{
	Name:    report.RouteMoved,
	Summary: "A path in a context file has moved",
	Remedy:  "Run `" + report.FixCommand + "`, or write the new path.",
	Details: "It is an error, even if the move is not committed yet, and a warning if there is a [doubt](exceptions.md#errors-warnings-and-doubts). A file that became a folder of the same name counts as moved.",
	Route:   checkMoved,
}

func checkMoved(p *Pass, s Subject) bool {
	v := s.Verdict
	if !s.Proven || v.To == "" || !p.History.BrokeSince(p.Base, s.Route, v.Reading) {
		return false
	}
	f, effect := p.review(p.propose(report.RouteMoved, s))
	switch {
	case effect == policy.Silence:
		return false
	case p.Fixes.MovesWithParent(s.Route, v.To): // the finding on its parent covers it
	case effect == policy.WithholdFix:
		f.Candidates = []string{v.To}
		p.add(f)
	default:
		p.add(p.repair(f, s.Route, v))
	}
	return true
}

// propose makes the finding on a route that history proves to be stale.
func (p *Pass) propose(name report.Rule, s Subject) (policy.Candidate, report.Finding) {
	v := s.Verdict
	return policy.Candidate{Route: s.Route, Verdict: v, Proven: true, Change: p.History.TextChangeSince(s.Route, v.Step)},
		report.Finding{Rule: name, Severity: report.Error, Target: s.Target(), Message: describeFate(s.Route, v), Commit: v.Commit, Candidates: v.Candidates}
}
