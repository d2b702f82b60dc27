package rule

import "ctxjournal/internal/report"

var routeDeleted = Rule{
	Name:    report.RouteDeleted,
	Summary: "A path in a context file was deleted",
	Remedy:  "Name what replaced it, or remove the route.",
	Details: "It is an error. So is a file that was split, and a folder that was scattered or merged into another.",
	Route:   checkDeleted,
}

func checkDeleted(p *Pass, s Subject) bool {
	if !s.Proven || s.Verdict.To != "" || !p.History.BrokeSince(p.Base, s.Route, s.Verdict.Reading) {
		return false
	}
	return p.report(p.propose(report.RouteDeleted, s))
}
