package rule

import "ctxjournal/internal/report"

// importDepth is found by agents.Model.Check.
var importDepth = Rule{
	Name:    report.ImportDepth,
	Summary: "An import is too deep for an agent to follow",
	Remedy:  "Import the file from higher up.",
	Details: "It is a warning.",
}
