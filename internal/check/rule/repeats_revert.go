package rule

import "ctxjournal/internal/report"

// repeatsRevert is about a change and the journal, and no context file, so app.RepeatedReverts finds it.
var repeatsRevert = Rule{
	Name:    report.RepeatsRevert,
	Summary: "A change repeats one that was reverted",
	Remedy:  "Make sure that the revert's reason no longer holds.",
	Details: "It is always a warning, and is given for a commit, a pull request, `--staged` and `--base`. Its `commit` is the revert.",
}
