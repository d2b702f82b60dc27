package app

import (
	"errors"
	"slices"

	"ctxjournal/internal/check"
	"ctxjournal/internal/report"
)

// CommitCheck is what the pre-commit hook should warn of.
type CommitCheck struct {
	Broken  []report.Finding // routes and names
	Repeats []report.Finding // reverted changes that it makes again
	Doubted []string         // a message for each entry about what it deletes

	MayMovePage bool // it adds or deletes a file with the name of a package's page
}

// CheckCommit finds the routes that the staged commit breaks, the reverted changes that it repeats, and the entries that it puts in doubt.
func (w *Workspace) CheckCommit() (found CommitCheck, err error) {
	findRepeats := w.prepareStagedRepeats()
	staged, patch, listErr := w.Repo.StagedPatch()
	found.Repeats, err = findRepeats(staged)
	result, routesErr := check.RunStaged(w.Repo, w.Config, staged, patch)
	found.Broken = slices.DeleteFunc(result.Findings, func(f report.Finding) bool {
		return f.Severity != report.Error && f.Rule != report.RouteMoved && f.Rule != report.NameGone
	})
	found.MayMovePage = addsOrDeletesPage(staged)
	found.Doubted = w.deletionNotices(staged)
	return found, errors.Join(listErr, routesErr, err)
}
