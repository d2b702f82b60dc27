package action

import (
	"fmt"
	"time"

	"ctxjournal/action/fetch"
	"ctxjournal/action/publish"
	"ctxjournal/internal/check"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/report"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
)

// checkRoutes finds what broke between two commits. With no base, head is the first commit, which can have broken nothing.
func checkRoutes(repo *git.Repo, cfg config.Config, base, head string) (check.Result, error) {
	if base == "" || base == head {
		return check.Result{}, nil
	}
	if err := repo.FetchRenamed(base, head); err != nil {
		return check.Result{}, err
	}
	result, err := check.Run(repo, check.Options{Config: cfg, Commit: head, Base: base})
	for i := range result.Findings {
		if result.Findings[i].Rule == report.Budget { // only a broken route fails a run
			result.Findings[i].Severity = report.Warning
		}
	}
	return result, err
}

// repairRoutes drafts the fixes of what was found at the task's tip, and counts them.
func repairRoutes(draft *files.Draft, repo *git.Repo, task publish.Task, found check.Result, now time.Time) (repaired int, err error) {
	if task.Base != task.Tip && len(found.Edits) > 0 { // a reviewer or an earlier run may have made some on the journal branch
		found, err = checkRoutes(repo, task.Config, task.RoutesSince, task.Base)
		if err != nil {
			return 0, err
		}
	}
	edits, err := journal.WithRewordings(draft, task.Config, found.Edits, eventlog.Day(now))
	if err != nil {
		return 0, err
	}
	return report.Count(found.Findings).Fixable, draft.Apply(edits)
}

// allFindings checks a commit against all its history.
func allFindings(f *fetch.Fetcher, commit string) ([]report.Finding, error) {
	if !fetch.IsCommitID(commit) {
		return nil, fmt.Errorf("GITHUB_SHA is %q, which is no commit id", commit)
	}
	if err := f.Fetch(commit); err != nil {
		return nil, err
	}
	_, err := f.Deepen(fetch.AnyDepth, func() (bool, error) {
		isCut, err := f.Repo.ReachesShallowEdge(commit, "--")
		return !isCut, err
	})
	if err != nil {
		return nil, err
	}
	cfg, err := config.Load(f.Repo.At(commit))
	if err != nil {
		return nil, err
	}
	result, err := check.Run(f.Repo, check.Options{Config: cfg, Commit: commit})
	return result.Findings, err
}
