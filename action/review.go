package action

import (
	"errors"
	"io/fs"

	"ctxjournal/action/fetch"
	"ctxjournal/action/github"
	"ctxjournal/action/plan"
	"ctxjournal/action/publish"
	"ctxjournal/internal/app"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/reland"
)

// proposal is a change that is not merged yet.
type proposal struct {
	base, head string
	pull       *github.Pull // nil in a merge queue
}

// readProposal finds the event's change. Of a pull request it takes GitHub's trial merge where the run has one, and otherwise the head.
func readProposal(e event, checkout *git.Repo) (proposal, error) {
	if !e.isOpenPull() {
		return proposal{base: e.Group.Base, head: e.Group.Head}, nil
	}
	trial, err := checkout.Commit(e.commit)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return proposal{}, err
	}
	head := e.Pull.Head.Commit
	isMerge := trial != nil && len(trial.Parents) == 2
	if isMerge && (head == "" || head == trial.Parents[1]) {
		return proposal{trial.Parents[0], trial.ID, e.Pull}, nil
	}
	return proposal{e.Pull.Base.Commit, head, e.Pull}, nil
}

// diff is what the proposal changes since it forked from its base.
func (p proposal) diff(repo *git.Repo) (reland.Diff, error) {
	fork, err := repo.ForkPoint(p.base, p.head)
	if err != nil {
		return reland.Diff{}, err
	}
	changes, err := repo.ChangesSince(fork, p.head)
	return reland.Diff{From: fork, To: p.head, Changes: changes}, err
}

// review works out what a proposed change breaks, and what its merge will do to the journal. It writes nothing.
func (j job) review(o *outcome) error {
	o.isReview = true
	p, err := readProposal(j.event, j.checkout)
	if err != nil {
		return err
	}
	if !fetch.IsCommitID(p.base) || !fetch.IsCommitID(p.head) {
		return errors.New("the event does not name the change's base and head commits")
	}
	repo := j.fetcher.Repo
	branches, err := publish.ChooseBranches(repo, j.event.Repository.DefaultBranch, j.in.branch)
	if err != nil {
		return err
	}
	if err := j.fetcher.Fetch(p.head, p.base, branches.JournalRefspec()); err != nil {
		return err
	}
	j.fetcher.Follow(p.head, p.base)
	o.config, err = config.Load(repo.At(p.head))
	if err != nil {
		return err
	}
	commits, err := plan.Unread(j.fetcher, o.config, p.head, p.base)
	if err != nil {
		return err
	}
	if err := j.previewJournal(o, p, commits, branches); err != nil { // only a broken route fails a change
		o.warn("The journal is left out of this report: %v", err)
	}
	if o.routes, err = checkRoutes(repo, o.config, p.base, p.head); err != nil {
		return err
	}
	diff, err := p.diff(repo)
	if err != nil {
		o.warn("The change was not compared with the journal: %v", err)
		return nil
	}
	o.fileNotes, err = app.ChangeNotes(repo, o.config, p.base, diff.Changes)
	if err != nil {
		o.warn("The entries about the changed files are left out: %v", err)
	}
	repeats, err := j.repeatedReverts(o.config, p, diff, commits)
	if err != nil {
		o.warn("Repeated reverts were not looked for: %v", err)
	}
	o.routes.Findings = append(o.routes.Findings, repeats...)
	return nil
}

// previewJournal works out what merging the commits will do to the journal, and what else is still to be merged into it.
func (j job) previewJournal(o *outcome, p proposal, commits []*git.Commit, branches publish.Branches) error {
	opts := plan.Options{Config: o.config, TrustForks: j.in.trustForks, Now: j.now(), Tip: p.head}
	result, err := plan.Capture(j.fetcher, j.fetcher.Repo.At(p.head), plan.Proposed(commits, p.pull), opts)
	if err != nil {
		return err
	}
	o.journal = result
	if p.pull == nil || branches.IsJournal(p.pull.Head.Branch) || p.pull.Base.Branch != branches.Default {
		return nil
	}
	return j.findWaiting(o, p.base, branches)
}

// daysToWait is how long an entry may wait on the journal branch before pull requests are told of it.
const daysToWait = 3

// findWaiting looks for entries that have long been on the journal branch, and are not in base.
func (j job) findWaiting(o *outcome, base string, branches publish.Branches) error {
	branch, err := j.fetcher.Commit(publish.FetchedJournal)
	if branch == nil {
		return err
	}
	longAgo := j.now().AddDate(0, 0, -daysToWait)
	entries, err := plan.Unmerged(j.fetcher.Repo, o.config, branch.ID, base, longAgo)
	if len(entries) == 0 {
		return err
	}
	pull, err := j.api.LatestPull(branches.Journal, branches.Default)
	if err != nil {
		j.runner.say("The journal pull request could not be read, so the link is to its branch: %v", err)
	}
	switch {
	case pull == nil || pull.State != "open" && pull.Head.Commit != branch.ID:
		o.waiting = waiting{entries, j.api.CompareURL(branches.Default, branches.Journal)}
	case pull.State == "open" && !pull.CreatedAt.After(longAgo):
		o.waiting, o.pull = waiting{entries, pull.URL}, pull
	}
	return nil
}
