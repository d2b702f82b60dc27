package rule

import "ctxjournal/internal/report"

// budget is found by agents.Model.Check.
var budget = Rule{
	Name:    report.Budget,
	Summary: "A context file is larger than an agent reads",
	Remedy:  "Shorten the file; for MEMORY.md, run `ctxjournal prune`.",
	Details: "It is an error if MEMORY.md is over its budget or Codex cuts off a line, and a warning otherwise.",
}
