package action

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"ctxjournal/action/github"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/workflow"
)

const pullBody = "These are the entries that recent merges left for the project's memory. " +
	"ctxjournal adds to this pull request until it is merged.\n\n" +
	"Edit the memory file freely: a bullet that you reword or delete stays so. Leave the log as it is.\n"

// propose adds to the journal branch, and never rewrites it: a reviewer may have committed there.
func (j *job) propose(s *standing, onto ground, edits []files.Edit, read string) (err error) {
	if !j.plan.sign && (len(edits) > 0 || onto.needed) {
		if j.plan.sign, err = j.proposalNeedsSigning(s); err != nil {
			return err
		}
	}
	head := s.branch
	if len(edits) > 0 {
		if head, err = j.commit(onto.commit, edits, j.countsMessage(proposedTrailer), onto.commit); err != nil {
			return err
		}
	} else if onto.needed {
		head = onto.commit
	}
	if !s.pending { // all of it is merged
		if err = j.deleteBranch(s); errors.Is(err, git.ErrRejected) { // a rule forbids deleting branches
			head, err = j.commit(head, nil, j.mergeMessage(), s.branch, head)
		}
		if err != nil {
			return err
		}
	}
	if head != s.branch {
		if head, err = j.push(head, j.branch, s.branch != ""); err != nil {
			return err
		}
	}
	j.saveMark(mark{from: s.mark.from, through: s.mark.through, holder: s.tip.ID, proposed: read, proposal: head}, s.markAsIs)
	j.outcome.proposed = true
	if s.pull != nil && s.pull.State == "open" {
		j.outcome.pull = s.pull
	} else if turnedDown := s.pull != nil && s.pull.MergedAt == nil && s.pull.Head.Commit == head; !turnedDown {
		j.openPull()
	}
	return nil
}

// deleteBranch deletes the journal branch, unless someone has pushed to it since it was fetched.
func (j *job) deleteBranch(s *standing) error {
	if s.branch == "" {
		return nil
	}
	if err := j.repo.Swap("", "refs/heads/"+j.branch, s.branch); err != nil {
		return &refusal{j.branch, err}
	}
	s.branch, s.pending = "", false
	return nil
}

func (j *job) openPull() {
	pull, err := j.api.OpenPull(j.branch, j.event.branch(), commitSubject, pullBody)
	switch {
	case err == nil:
		j.outcome.pull = &pull
		return
	case github.Is(err, http.StatusUnprocessableEntity, "already exists"):
		if j.outcome.pull, err = j.api.LatestPull(j.branch, j.event.branch()); err != nil {
			j.say("The journal pull request is open, but its number could not be read: %v", err)
		}
		return
	case github.Is(err, http.StatusForbidden, "not permitted to create"):
		err = fmt.Errorf("%w. To let the Action do it, turn on %s", err, workflow.PullSetting)
	}
	j.warn("The entries are on the branch %s. Open its pull request at %s\n%v.", j.branch, j.compareURL(j.event.branch()), err)
}

func (j *job) compareURL(base string) string {
	path := url.URL{Path: "/" + j.api.Repository + "/compare/" + base + "..." + j.branch}
	return j.getenv("GITHUB_SERVER_URL") + path.EscapedPath() + "?expand=1"
}
