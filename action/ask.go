package action

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"ctxjournal/action/github"
	"ctxjournal/internal/git"
	"ctxjournal/internal/revert"
)

// answer is what the API knows of how a commit reached the default branch.
type answer struct {
	pull    *github.Pull    // nil for a direct push
	commits []github.Commit // the pull request's, unless a merge commit shows them
	err     error           // why there is no answer
}

// settling is how long after a merge an empty reply may still be wrong.
const settling = 10 * time.Minute

var errUnsettled = errors.New("GitHub names no pull request for it yet")

func (j *job) ask(c *git.Commit) answer {
	a, known := j.answers[c.ID]
	if known {
		return a
	}
	if a.pull, a.err = j.findPull(c); a.pull != nil && len(c.Parents) < 2 {
		a.commits, a.err = j.api.Commits(a.pull)
	}
	a.pull = reviewed(a.pull)
	j.answers[c.ID] = a
	return a
}

// reviewed drops a fork's description, which its author can change after review, before anything can depend on it.
func reviewed(pull *github.Pull) *github.Pull {
	if pull != nil && pull.FromFork() {
		pull.Body = ""
	}
	return pull
}

// findPull asks again for a few seconds when the commit looks like a merge that GitHub has only just made.
func (j *job) findPull(c *git.Commit) (*github.Pull, error) {
	for {
		pull, settled, err := j.lookUp(c)
		if pull != nil || settled || err != nil {
			return pull, err
		}
		if j.waits == 3 { // for the whole run, since every commit was made before it
			return nil, errUnsettled
		}
		j.world.Sleep(time.Second << j.waits)
		j.waits++
	}
}

func (j *job) lookUp(c *git.Commit) (pull *github.Pull, settled bool, err error) {
	pulls, err := j.api.PullsOf(c.ID)
	if err != nil {
		return nil, false, err
	}
	// Of several, the one whose merge made this commit; else one that brought it to this branch.
	pulls = slices.DeleteFunc(pulls, func(p github.Pull) bool { return p.MergedAt == nil })
	if i := slices.IndexFunc(pulls, func(p github.Pull) bool { return p.MergeCommit == c.ID }); i >= 0 {
		return &pulls[i], true, nil
	}
	if len(pulls) > 0 {
		return &pulls[max(0, slices.IndexFunc(pulls, func(p github.Pull) bool { return p.Base.Branch == j.event.branch() }))], true, nil
	}
	number := revert.PullOf(c.Subject())
	if number != "" {
		named, err := j.api.Pull(number)
		switch {
		case github.Is(err, http.StatusNotFound, ""): // the number of an issue, or from another repository
			return nil, true, nil
		case err != nil:
			return nil, false, err
		case named.MergedAt != nil && named.MergeCommit == c.ID:
			return &named, true, nil
		case named.MergedAt != nil:
			return nil, true, nil
		}
	}
	// A rebase leaves no number, but commits anew.
	committed, err := j.repo.CommitTime(c.ID)
	mayBeMerge := number != "" || !committed.Equal(c.When)
	return nil, !mayBeMerge || j.world.Now().Sub(committed) > settling, err
}

// rebased reports whether c is one of the pull request's own commits, and so no squash.
func (a answer) rebased(c *git.Commit) bool {
	return len(c.Parents) < 2 && slices.ContainsFunc(a.commits, func(own github.Commit) bool {
		return own.Detail.Author.When.Equal(c.When) && flatten(own.Detail.Message) == flatten(c.Message)
	})
}

// flatten makes text comparable whatever its line ends and wrapping.
func flatten(s string) string { return strings.Join(strings.Fields(s), " ") }
