package action

import (
	"slices"

	"ctxjournal/action/fetch"
	"ctxjournal/internal/app"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/reland"
	"ctxjournal/internal/report"
	"ctxjournal/journal"
)

// repeatedReverts warns of the reverted changes that a proposal makes again. It fetches more history only to name a revert's commit.
func (j job) repeatedReverts(cfg config.Config, p proposal, diff reland.Diff, commits []*git.Commit) (findings []report.Finding, err error) {
	repo := j.fetcher.Repo
	reverts, err := journal.OpenReverts(repo.At(p.base), cfg.Location, repo)
	if err != nil {
		return nil, err
	}
	change := app.Proposal{Base: p.base, Reverts: reverts, Diff: diff, Commits: commits}
	_, err = j.fetcher.Deepen(fetch.SearchDepth, func() (_ bool, err error) {
		findings, err = app.RepeatedReverts(repo, cfg, change)
		return !slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Commit == "" }), err
	})
	return findings, err
}
