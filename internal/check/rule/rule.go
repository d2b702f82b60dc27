// Package rule holds the rules of check, one to a file, and runs them.
//
// To add one, name it in internal/report/rules.go, write its file and list it in All.
// Then `go test ./internal/check -run TestManual -update` lists it in docs/rules.md.
package rule

import (
	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/report"
)

// Rule is one kind of finding. It sets the functions for what it looks at, and leaves the others nil.
// One with none only describes what another package finds.
type Rule struct {
	Name    report.Rule
	Summary string // with no full stop
	Remedy  string
	Details string // for the manual: what is an error, and what a warning

	// Loading looks at how agents load all the context files. It runs while history is being read.
	Loading func(p *Project) []report.Finding
	// Document looks at one context file, and reports with Pass.add. It has to heed ignore comments (Doc.IsIgnored) itself,
	// and to leave out what is older than Base, when that is set.
	Document func(p *Pass)
	// Names is Document for a rule that needs Project.LostNames. It runs last, since those are sought while the others run.
	Names func(p *Pass)
	// Route looks at a route's path, and reports whether it is wrong. The first rule to say so is the last to be asked.
	Route func(p *Pass, s Subject) bool
	// Destination looks at what a sound route leads to.
	Destination func(p *Pass, r resolve.Route, name string)
}

// Subject is a route with what history says of it.
type Subject struct {
	resolve.Route
	Verdict     evidence.Verdict
	Proven      bool // it once named something that is gone, as the verdict says
	Unexplained bool // it is plainly a path, names nothing, and history does not say why
}

// All lists the rules.
func All() []*Rule {
	return []*Rule{
		&routeMoved, &routeDeleted, &routeMissing, &routeUntracked, &anchorMissing, &lineMissing, &commandMissing, &nameGone, &scopeEmpty,
		&unreadable, &importCycle, &importDepth, &budget, &shadowed, &notLoaded, &directoryRoute, &repeatsRevert,
	}
}
