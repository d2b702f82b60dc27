package rule

import "ctxjournal/internal/report"

var shadowed = Rule{
	Name:    report.Shadowed,
	Summary: "Another file keeps an agent from loading this one",
	Remedy:  "Import it from the file that is loaded.",
	Details: "It is a warning.",
	Loading: func(p *Project) []report.Finding { return p.loadingFindingsOf(report.Shadowed) },
}
