package action

import (
	"errors"
	"fmt"

	"ctxjournal/action/github"
	"ctxjournal/action/plan"
	"ctxjournal/action/publish"
	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// catchUp adds the default branch's unread merges to the journal, and publishes it.
func (j job) catchUp(o *outcome) error {
	if j.in.branch == j.event.branch() {
		return fmt.Errorf("input branch is %q, the default branch; it names the branch of the journal pull request, so leave it out or use another", j.in.branch)
	}
	branches, err := publish.ChooseBranches(j.fetcher.Repo, j.event.branch(), j.in.branch)
	if err != nil {
		return err
	}
	scanner := plan.Scanner{
		Lookup:   &plan.Lookup{API: j.api, Repo: j.fetcher.Repo, Branch: branches.Default, IsJournalBranch: branches.IsJournal, Now: j.now, Sleep: j.sleep},
		MaxCalls: j.in.maxCalls, TrustForks: j.in.trustForks, IsOwnCommit: j.bot.Made,
	}
	publisher := publish.Publisher{
		Fetcher: j.fetcher, API: j.api, Mode: j.in.mode, Branches: branches, Bot: j.bot,
		PushedFrom: j.event.pushedFrom(), Say: j.runner.say, Sleep: j.sleep,
	}
	published, err := publisher.Run(func(task publish.Task) (publish.Update, error) {
		*o = outcome{config: task.Config, isReview: j.in.mode == publish.Check} // only the last try is reported
		scanner.Config = task.Config
		return j.prepareUpdate(o, scanner, task)
	})
	o.commit, o.proposed, o.pull, o.warnings = published.Commit, published.Proposed, published.Pull, published.Warnings
	return err
}

// prepareUpdate checks routes and captures entries, and returns the edits that come of both.
func (j job) prepareUpdate(o *outcome, scanner plan.Scanner, task publish.Task) (update publish.Update, err error) {
	repo := j.fetcher.Repo
	commits, err := plan.Unread(j.fetcher, task.Config, task.Tip, task.EntriesSince)
	if err != nil {
		return update, err
	}
	merges := scanner.Scan(commits, task.Tip)
	explainGaps(j.runner, o, merges)

	o.routes, err = checkRoutes(repo, task.Config, task.RoutesSince, task.Tip)
	if err != nil && o.isReview {
		return update, err
	} else if err != nil {
		o.warn("Routes were not checked: %v", err)
	}
	draft := files.NewDraft(repo.At(task.Base))
	if j.in.fix && !o.isReview {
		o.repaired, err = repairRoutes(draft, repo, task, o.routes, j.now())
		if err != nil {
			return update, err
		}
	}
	o.journal, err = plan.Capture(j.fetcher, draft, merges.Changes, plan.Options{
		Config: task.Config, TrustForks: j.in.trustForks, Now: j.now(), Tip: task.Tip, TakesLeftovers: !merges.HasGap(),
	})
	if err == nil {
		err = draft.Apply(o.journal.Edits)
	}
	if err != nil {
		return update, err
	}
	return publish.Update{Edits: draft.Edits(), Counts: o.counts(), Through: merges.Through, Warnings: o.warnings}, nil
}

// explainGaps says what a scan left for the next run.
func explainGaps(r *runner, o *outcome, merges plan.Merges) {
	const whatWaits = "What git shows was captured. Descriptions, squashed commits, pins, replacements and reverts may wait for the next run."
	if errors.Is(merges.Failure, plan.ErrNoPullYet) { // as after any `git pull --rebase` and push, so no warning
		r.say("GitHub names no pull request for a commit that was rebased or merged just now. %s", whatWaits)
	} else if merges.Failure != nil {
		o.warn("Not every commit's pull request could be read (%v). %s", merges.Failure, whatWaits)
	}
	if merges.Postponed > 0 {
		o.warn("This run reached max-api-calls, and left %s to the next.", text.Count(merges.Postponed, "commit", "commits"))
	}
	o.isOutdated = errors.Is(merges.Failure, github.ErrVersionEnded)
}
