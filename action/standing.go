package action

import (
	"cmp"
	"fmt"
	"slices"

	"ctxjournal/action/github"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
)

// standing is where the remote stood when it was last fetched.
type standing struct {
	from      source
	tip       *git.Commit
	markAsIs  *git.Commit
	mark      mark         // less what a force push or a deleted branch has made untrue
	branch    string       // the tip of the journal branch, if there is one
	pending   bool         // that branch holds work that is not merged
	pull      *github.Pull // its latest pull request
	rewritten bool         // the history that the mark rested on is gone
}

func (j *job) survey() (*standing, error) {
	s := &standing{from: source{"+" + j.event.ref + ":" + tipRef, "+refs/ctxjournal/*:" + fetched + "state/*", j.journalBranch()}}
	if err := j.fetch(s.from); err != nil {
		return nil, err
	}
	var err error
	if s.tip, err = j.repo.Commit(tipRef); err != nil {
		return nil, err
	}
	// Later fetches only deepen what is judged here, wherever the branches have gone meanwhile.
	s.from = source{s.tip.ID}
	if j.cfg, err = config.Load(j.repo.At(s.tip.ID)); err != nil {
		return nil, err
	}
	if s.markAsIs, err = j.resolve(markRef); err != nil {
		return nil, err
	}
	branch, err := j.resolve(journalRef)
	if err != nil {
		return nil, err
	}
	if branch != nil && j.in.mode != modePush && j.in.mode != modeCheck {
		s.branch, s.pending, s.from = branch.ID, true, append(s.from, branch.ID)
	}
	if err := j.checkMark(s); err != nil {
		return nil, err
	}
	return s, j.checkProposal(s)
}

func (j *job) checkMark(s *standing) error {
	m := parseMark(s.markAsIs)
	holds, err := j.search(s.from, searchDepth, s.tip.ID, m.holder)
	if holds && m.through != "" {
		holds, err = j.search(s.from, 0, s.tip.ID, m.through)
	}
	if holds {
		s.mark = m
	}
	s.rewritten = !holds && m.holder != ""
	return err
}

// checkProposal finds out what became of the entries that were last put on the journal branch.
func (j *job) checkProposal(s *standing) error {
	if s.branch == "" && s.mark.proposal == "" {
		return nil
	}
	s.pull, _ = j.api.LatestPull(j.in.branch, j.event.branch()) // with no answer, git's evidence has to do
	merged, err := j.contains(s.tip.ID, s.branch)
	if err != nil {
		return err
	}
	kept, err := j.search(s.from, searchDepth, s.branch, s.mark.proposal)
	if err != nil {
		return err
	}
	accepted := merged && kept
	if s.pull != nil && s.pull.MergedAt != nil {
		landed, err := j.contains(s.tip.ID, s.pull.MergeCommit)
		if err != nil {
			return err
		}
		merged = merged || landed && s.pull.Head.Commit == s.branch
		accepted = accepted || landed && j.pullHolds(s.pull, s.mark.proposal)
	}
	s.pending = s.pending && !merged
	if accepted {
		s.mark.through = cmp.Or(s.mark.proposed, s.mark.through)
	}
	if accepted || !kept || !s.pending {
		s.mark.proposed, s.mark.proposal = "", ""
	}
	return nil
}

func (j *job) pullHolds(pull *github.Pull, commit string) bool {
	if commit == "" || pull.Head.Commit == commit {
		return commit != ""
	}
	commits, _ := j.api.Commits(pull) // with no answer, the commits are read again
	return slices.ContainsFunc(commits, func(c github.Commit) bool { return c.ID == commit })
}

// lastPush returns the commit that this push started from, or else the tip's first parent, or else "".
func (j *job) lastPush(s *standing) (string, error) {
	if !j.event.Forced {
		if found, err := j.search(s.from, searchDepth, s.tip.ID, j.event.Before); found || err != nil {
			return j.event.Before, err
		}
	}
	if len(s.tip.Parents) == 0 {
		return "", nil
	}
	return s.tip.Parents[0], nil
}

// unread lists, newest first, the commits after since. With no such commit, it lists those from adoption onward.
func (j *job) unread(from source, tip, since string) ([]*git.Commit, error) {
	var selection journal.Selection
	whole, err := j.deepen(from, 0, func() (whole bool, err error) {
		selection, err = journal.Select(j.repo, j.cfg, tip, journal.Range{Since: since})
		return !selection.Cut, err
	})
	if err != nil || selection.Args == nil {
		return nil, err
	}
	if !whole {
		return nil, fmt.Errorf("the remote does not hold all the history of %s", git.Short(tip))
	}
	commits, err := j.repo.Log(selection.Args...)
	return git.ParentsLast(commits), err
}
