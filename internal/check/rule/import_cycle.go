package rule

import "ctxjournal/internal/report"

// importCycle is found by agents.Model.Check.
var importCycle = Rule{
	Name:    report.ImportCycle,
	Summary: "Context files import each other",
	Remedy:  "Remove one of the imports.",
	Details: "It is a warning.",
}
