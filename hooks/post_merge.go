package hooks

import (
	"slices"

	"ctxjournal/hooks/pending"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal/statement"
)

// postMerge sees to a merge commit, and says if the commits that arrived await a capture.
func (s *session) postMerge() error {
	if squash := s.arg() == "1"; squash || s.isRebasing() {
		return nil
	}
	if s.repo.IsMerging() { // a merge commit, for which git runs no post-commit
		if err := s.postCommit(); err != nil {
			return err
		}
	}
	if s.cfg.Writer == config.WriterAction {
		return nil
	}
	return s.mentionUncaptured("HEAD", "^ORIG_HEAD")
}

// mentionUncaptured says if any of the commits that just arrived was made without the hooks.
func (s *session) mentionUncaptured(selection ...string) error {
	commits, err := s.repo.Log(append(append([]string{"--date-order", "--ignore-missing"}, selection...), "--")...)
	if err != nil || len(commits) == 0 {
		return err
	}
	checked, err := pending.ReadChecked(s.repo)
	caughtUp := checked.Has(commits[0].ID) && len(commits) < catchUpReach // on all but those from before the adoption
	mayLack := func(c *git.Commit) bool {
		return statement.MayState(c, s.cfg) && (!caughtUp || !s.workspace.HasLog(c.ID))
	}
	if err != nil || !slices.ContainsFunc(commits, mayLack) {
		return err
	}
	count, err := s.workspace.Uncaptured(s.repo.At("HEAD"), commits, "")
	if count == 0 || err != nil {
		return err
	}
	// Only now is it worth finding the adoption: `sync` leaves out what came before it.
	covered, err := statement.Select(s.repo, s.cfg.Location, "HEAD", statement.Range{})
	if err != nil || covered.Args == nil {
		return err
	}
	if commits, err = s.repo.Log(append(append([]string{"--ignore-missing"}, selection[1:]...), covered.Args...)...); err != nil {
		return err
	}
	count, err = s.workspace.Uncaptured(s.repo.At("HEAD"), commits, "")
	if count > 0 {
		s.Say("%s that the journal lacks; run `ctxjournal sync`", text.Count(count, "new commit has an entry", "new commits have entries"))
	}
	return err
}
