package plan

import (
	"errors"
	"net/http"
	"slices"
	"time"

	"ctxjournal/action/github"
	"ctxjournal/internal/git"
	"ctxjournal/internal/revert"
)

const (
	// apiLag is how long after a merge GitHub may still name no pull request for it.
	apiLag = 10 * time.Minute
	// maxWaits is how often a run waits for GitHub to name one. It is for the whole run, since every commit was made before that began.
	maxWaits = 3
)

// ErrNoPullYet means that a commit looks like a merge that GitHub has only just made, and GitHub names no pull request for it.
var ErrNoPullYet = errors.New("GitHub names no pull request for it yet")

// Lookup finds the pull requests that brought commits to a branch. It keeps its answers, for when the work is redone on a new tip.
type Lookup struct {
	API    *github.Client
	Repo   *git.Repo
	Branch string
	Now    func() time.Time
	Sleep  func(time.Duration) error

	IsJournalBranch func(string) bool

	known map[string]Change // by commit
	waits int
}

func (l *Lookup) knows(c *git.Commit) bool {
	_, known := l.known[c.ID]
	return known
}

// isJournalPull reports whether a pull request is the Action's own, which is no change.
func (l *Lookup) isJournalPull(pull *github.Pull) bool {
	return pull != nil && !pull.FromFork() && l.IsJournalBranch(pull.Head.Branch)
}

// change returns what GitHub knows of how a commit reached the branch, as a change that has no commits yet.
func (l *Lookup) change(c *git.Commit) *Change {
	change, known := l.known[c.ID]
	if known {
		return &change
	}
	pull, err := l.awaitPull(c)
	change = Change{pull: asReviewed(pull), err: err}
	if pull != nil && len(c.Parents) < 2 {
		change.pullCommits, change.err = l.API.Commits(pull)
	}
	if pull != nil && change.err == nil && !l.isJournalPull(pull) {
		change.review, change.err = readReviewLessons(l.API, pull)
	}
	if l.known == nil {
		l.known = map[string]Change{}
	}
	l.known[c.ID] = change
	return &change
}

// awaitPull is findPull, but asks again for a few seconds while GitHub may yet name one.
func (l *Lookup) awaitPull(c *git.Commit) (*github.Pull, error) {
	for {
		pull, err := l.findPull(c)
		if !errors.Is(err, ErrNoPullYet) || l.waits == maxWaits {
			return pull, err
		}
		if err := l.Sleep(time.Second << l.waits); err != nil {
			return nil, err
		}
		l.waits++
	}
}

// findPull returns the pull request that merged a commit, or nil if it was pushed.
func (l *Lookup) findPull(c *git.Commit) (*github.Pull, error) {
	pulls, err := l.API.PullsOf(c.ID)
	if err != nil {
		return nil, err
	}
	// Of several, the one whose merge made this commit; else one that brought it to this branch.
	pulls = slices.DeleteFunc(pulls, func(p github.Pull) bool { return p.MergedAt == nil })
	if i := slices.IndexFunc(pulls, func(p github.Pull) bool { return p.MergeCommit == c.ID }); i >= 0 {
		return &pulls[i], nil
	}
	if len(pulls) > 0 {
		return &pulls[max(0, slices.IndexFunc(pulls, func(p github.Pull) bool { return p.Base.Branch == l.Branch }))], nil
	}
	number := revert.PullOf(c.Subject())
	if number != "" {
		named, err := l.API.Pull(number)
		switch {
		case github.Is(err, http.StatusNotFound, ""): // the number of an issue, or from another repository
			return nil, nil
		case err != nil:
			return nil, err
		case named.MergedAt != nil && named.MergeCommit == c.ID:
			return &named, nil
		case named.MergedAt != nil:
			return nil, nil
		}
	}
	committed, err := l.Repo.CommitTime(c.ID)
	mayBeMerge := number != "" || !committed.Equal(c.When) // a rebase leaves no number, but commits anew
	if err == nil && mayBeMerge && l.Now().Sub(committed) <= apiLag {
		return nil, ErrNoPullYet
	}
	return nil, err
}
