package journal

import (
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// recapture handles a statement whose key is logged already, because its commit is a copy of an earlier one or
// shares its second. If the entry was retired before this commit was made, the commit brings it back:
// that is other work that states the same thing, or a reverted change that its author has picked again.
// Any other copy, such as a rebase makes, says nothing new.
func (run *capture) recapture(c *statement.Commit, s *statement.Statement) error {
	isOwn := func(ev *eventlog.Event) bool { return ev.Source == s.Key && ev.Subject == c.LoggedSubject }
	if s.Replaces != "" && run.isNew && run.log.Find(isOwn) == nil {
		run.tx.unmatched = append(run.tx.unmatched, mismatch(s.Replaces, nil)) // another commit of that second has replaced it
	}
	isTrailer := s.Revert == nil && s.Kind != ""
	mayBeLater := run.repeated[c] || len(run.history.Commits) == 1
	if !isTrailer || !mayBeLater || len(c.Parents) == 0 {
		return nil
	}
	e := run.log.ByID[run.idOf(c, s)]
	if e == nil || e.State != eventlog.Retired {
		return nil
	}
	landsAgain := run.isPick && e.Cause == eventlog.Reverted
	if e.HasEvent(isOwn) && !landsAgain {
		return nil
	}
	retirement := e.LastEvent()
	if before, err := run.retiredBefore(retirement, c); !before {
		return err
	}
	renewed := *s
	renewed.Key = c.Stamp + eventlog.Digest(s.Key+retirement.Source, eventlog.StampLength)
	run.now = len(run.position) + 1
	if reverter := run.log.ByID[e.By]; e.Cause == eventlog.Reverted && reverter != nil {
		run.newUndo(c, &renewed).retire(reverter)
	}
	if err := run.history.ReadChanges([]*statement.Commit{c}); err != nil {
		return err
	}
	if err := run.locate(c); err != nil {
		return err
	}
	return run.state(c, &renewed, s.Unlisted)
}

// retiredBefore reports whether the commit was made on top of the retirement. A copy on a parallel branch was not.
func (run *capture) retiredBefore(retirement *eventlog.Event, c *statement.Commit) (bool, error) {
	for _, other := range run.history.Commits {
		if !other.HasKey(retirement.Source) {
			continue
		}
		if reached, err := run.history.Repo.Reaches(c.Parents[:1], other.ID); reached || err != nil {
			return reached, err
		}
	}
	parent, err := run.tx.now.at(c.Parents[0])
	return err == nil && parent.log.Has(retirement), err
}
