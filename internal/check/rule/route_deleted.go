package rule

import "ctxjournal/internal/report"

var routeDeleted = Rule{
	Name:    report.RouteDeleted,
	Summary: "A path in a context file was deleted",
	Remedy:  "Name what replaced it, or remove the route.",
	Details: "It is an error, or a warning if there is a [doubt](exceptions.md#errors-warnings-and-doubts). A file that was split up counts as deleted, and so does a folder whose files were scattered or merged into another.",
	Route:   checkDeleted,
}

func checkDeleted(p *Pass, s Subject) bool {
	if !s.Proven || s.Verdict.To != "" || !p.History.BrokeSince(p.Base, s.Route, s.Verdict.Reading) {
		return false
	}
	return p.report(p.propose(report.RouteDeleted, s))
}
