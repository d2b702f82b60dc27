package rule

import "ctxjournal/internal/report"

// shadowed is found by agents.Model.Check.
var shadowed = Rule{
	Name:    report.Shadowed,
	Summary: "Another file keeps an agent from loading this one",
	Remedy:  "Import it from the file that is loaded.",
	Details: "It is a warning, also where CLAUDE.md only names AGENTS.md and does not import it.",
}
