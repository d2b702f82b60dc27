package action

import (
	"ctxjournal/internal/check"
	"ctxjournal/internal/files"
	"ctxjournal/internal/report"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
)

// checkRoutes finds what broke between two commits. With no base, head is the first commit, which can have broken nothing.
func (j *job) checkRoutes(base, head string) (check.Result, error) {
	if base == "" || base == head {
		return check.Result{}, nil
	}
	if err := j.repo.FetchRenamed(base, head); err != nil {
		return check.Result{}, err
	}
	result, err := check.Run(j.repo, check.Options{Config: j.cfg, Commit: head, Base: base})
	for i := range result.Findings {
		if result.Findings[i].Rule == report.Budget { // only a broken route fails a run
			result.Findings[i].Severity = report.Warning
		}
	}
	return result, err
}

// repair drafts the fixes on the commit that is written on, where a reviewer or an earlier run may have made some already.
func (j *job) repair(draft *files.Draft, base, tip, onto string) (err error) {
	found := j.outcome.routes
	if onto != tip && len(found.Edits) > 0 {
		if found, err = j.checkRoutes(base, onto); err != nil {
			return err
		}
	}
	j.outcome.repaired = report.Count(found.Findings).Fixable
	edits, err := journal.WithRewordings(draft, j.cfg, found.Edits, eventlog.Day(j.world.Now()))
	if err != nil {
		return err
	}
	return apply(draft, edits)
}

func apply(draft *files.Draft, edits []files.Edit) (err error) {
	for _, edit := range edits {
		if edit.Delete {
			err = draft.Remove(edit.Path)
		} else {
			err = draft.Write(edit.Path, edit.After)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
