package action

import (
	"cmp"
	"fmt"
	"slices"

	"ctxjournal/action/github"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/journal/statement"
)

// standing is where the remote stood when it was last fetched.
type standing struct {
	from      source
	tip       *git.Commit
	markAsIs  *git.Commit
	mark      mark         // less what a force push or a deleted branch has made untrue
	branch    string       // the tip of the journal branch, if there is one
	pending   bool         // that branch holds work that is not merged
	fork      string       // the last commit that it shares with the default branch, if any
	squashed  string       // its last commit that was merged as a squash or a rebase, when more have followed
	accepted  bool         // what was last put there has been merged
	pull      *github.Pull // its latest pull request
	rewritten bool         // the history that the mark rested on is gone
}

// survey starts the work afresh, by fetching the branches and the mark.
func (j *job) survey() (*standing, error) {
	j.outcome, j.made = outcome{}, map[string]bool{}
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
	if s.mark.from = m.from; holds {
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
	var err error
	if s.pull, err = j.api.LatestPull(j.branch, j.event.branch()); err != nil {
		j.warn("The journal pull request could not be read (%v). If it was squashed or rebased, a later run will notice.", err)
	}
	if err := j.findFork(s); err != nil {
		return err
	}
	merged := s.branch != "" && s.fork == s.branch
	kept, err := j.search(s.from, searchDepth, s.branch, s.mark.proposal)
	if err != nil {
		return err
	}
	s.accepted = merged && kept
	if s.pull != nil && s.pull.MergedAt != nil {
		landed, err := j.search(s.from, searchDepth, s.tip.ID, s.pull.MergeCommit)
		if err != nil {
			return err
		}
		merged = merged || landed && s.pull.Head.Commit == s.branch
		s.accepted = s.accepted || landed && j.pullHolds(s.pull, s.mark.proposal)
		if landed && !merged {
			if s.squashed, err = j.squashedPart(s); err != nil {
				return err
			}
		}
	}
	s.pending = s.pending && !merged
	if s.accepted {
		s.mark.through = cmp.Or(s.mark.proposed, s.mark.through)
	}
	if s.accepted || !kept || !s.pending {
		s.mark.proposed, s.mark.proposal = "", ""
	}
	return nil
}

func (j *job) findFork(s *standing) error {
	if s.branch == "" {
		return nil
	}
	_, err := j.deepen(s.from, 0, func() (_ bool, err error) {
		s.fork, err = j.repo.CommonAncestor(s.branch, s.tip.ID)
		return s.fork != "", err
	})
	return err
}

// squashedPart returns the head of the merged pull request, if the journal branch has gone on from it without that merge.
func (j *job) squashedPart(s *standing) (string, error) {
	if knows, err := j.contains(s.branch, s.pull.MergeCommit); knows || err != nil {
		return "", err
	}
	if grew, err := j.contains(s.branch, s.pull.Head.Commit); !grew {
		return "", err
	}
	return s.pull.Head.Commit, nil
}

func (j *job) pullHolds(pull *github.Pull, commit string) bool {
	if commit == "" || pull.Head.Commit == commit {
		return commit != ""
	}
	commits, err := j.api.Commits(pull)
	if err != nil {
		j.warn("The commits of the journal pull request could not be read (%v), so its merges are read again.", err)
	}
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
	var commits []*git.Commit
	cut := false
	_, err := j.deepen(from, 0, func() (bool, error) {
		selection, err := statement.Select(j.repo, j.cfg, tip, statement.Range{Since: since})
		if cut = selection.Cut; err != nil || cut || selection.Args == nil {
			return !cut, err
		}
		commits, err = j.repo.Log(selection.Args...)
		// A branch that seems to start at the first commit may have forked beyond where the clone shows the other side.
		return !slices.ContainsFunc(commits, func(c *git.Commit) bool { return len(c.Parents) == 0 }), err
	})
	if err == nil && cut {
		err = fmt.Errorf("the remote does not hold all the history of %s", git.Short(tip))
	}
	return git.ParentsLast(commits), err
}
