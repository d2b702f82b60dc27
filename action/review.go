package action

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"ctxjournal/action/github"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
)

// reviewPull judges GitHub's trial merge where the run has one, and otherwise the pull request's head.
func (j *job) reviewPull(pull *github.Pull) error {
	trial, err := j.checkout.Commit(j.event.commit)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if trial != nil && len(trial.Parents) == 2 && (trial.Parents[1] == pull.Head.Commit || pull.Head.Commit == "") {
		return j.review(trial.Parents[0], trial.ID, pull)
	}
	return j.review(pull.Base.Commit, pull.Head.Commit, pull)
}

// review works out what head breaks and what its merge into base will do to the journal. It writes nothing.
func (j *job) review(base, head string, pull *github.Pull) error {
	if !isCommit(base) || !isCommit(head) {
		return errors.New("the event does not name the change's base and head commits")
	}
	if err := j.chooseBranch(); err != nil {
		return err
	}
	from := source{head, base}
	if err := j.fetch(append(from, j.journalBranch())); err != nil {
		return err
	}
	var err error
	if j.cfg, err = config.Load(j.repo.At(head)); err != nil {
		return err
	}
	commits, err := j.unread(from, head, base)
	if err != nil {
		return err
	}
	if err := j.preview(from, base, head, pull, commits); err != nil { // only a broken route fails a change
		j.warn("The journal is left out of this report: %v", err)
	}
	j.outcome.routes, err = j.checkRoutes(base, head)
	return err
}

// preview works out what merging the commits, which are newest first, will do to the journal.
func (j *job) preview(from source, base, head string, pull *github.Pull, commits []*git.Commit) error {
	var landings []*landing
	if slices.Reverse(commits); len(commits) > 0 {
		landings = []*landing{{answer: answer{pull: reviewed(pull)}, commits: commits}}
	}
	result, err := j.capture(from, j.repo.At(head), landings)
	if err != nil {
		return err
	}
	if j.outcome.result = result; pull == nil || j.isJournalBranch(pull.Head.Branch) {
		return nil
	}
	return j.findWaiting(base, pull.Base.Branch)
}

// patience is how many days an entry may wait on the journal branch before pull requests are told of it.
const patience = 3

func (j *job) findWaiting(base, baseBranch string) error {
	branch, err := j.resolve(journalRef)
	if branch == nil || baseBranch != j.event.Repository.DefaultBranch {
		return err
	}
	waiting, err := j.entriesOnlyIn(branch, base)
	longAgo := j.world.Now().AddDate(0, 0, -patience)
	if waiting = slices.DeleteFunc(waiting, func(e *eventlog.Entry) bool { return e.Day > eventlog.Day(longAgo) }); len(waiting) == 0 {
		return err
	}
	pull, err := j.api.LatestPull(j.branch, baseBranch)
	if err != nil {
		j.say("The journal pull request could not be read, so the link is to its branch: %v", err)
	}
	switch {
	case pull == nil || pull.State != "open" && pull.Head.Commit != branch.ID:
		j.outcome.waiting, j.outcome.waitingAt = waiting, j.compareURL(baseBranch)
	case pull.State == "open" && !pull.CreatedAt.After(longAgo):
		j.outcome.waiting, j.outcome.waitingAt, j.outcome.pull = waiting, pull.URL, pull
	}
	return nil
}

func (j *job) entriesOnlyIn(branch *git.Commit, base string) ([]*eventlog.Entry, error) {
	var books [2]*journal.Journal
	for i, commit := range []string{branch.ID, base} {
		var err error
		if books[i], err = journal.Open(j.repo.At(commit), j.cfg); err != nil {
			return nil, fmt.Errorf("reading the journal of %s: %w", git.Short(commit), err)
		}
	}
	merged := map[string]bool{}
	for _, e := range books[1].Entries() {
		merged[e.ID] = true
	}
	return slices.DeleteFunc(books[0].Entries(), func(e *eventlog.Entry) bool {
		return merged[e.ID] || e.State != eventlog.Live || books[0].DeletedByHand(e)
	}), nil
}
