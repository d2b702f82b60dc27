package rule

import "ctxjournal/internal/report"

// notLoaded is found by agents.Model.Check.
var notLoaded = Rule{
	Name:    report.NotLoaded,
	Summary: "A small mistake keeps an agent from loading a file",
	Remedy:  "Make the change that the message names.",
	Details: "It is a warning on an import with punctuation straight after its path, and on a skill in the wrong place.",
}
