package rule

import "ctxjournal/internal/report"

var importCycle = Rule{
	Name:    report.ImportCycle,
	Summary: "Context files import each other",
	Remedy:  "Remove one of the imports.",
	Details: "It is a warning.",
	Loading: func(p *Project) []report.Finding { return p.loadingFindingsOf(report.ImportCycle) },
}
