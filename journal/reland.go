package journal

import (
	"slices"

	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// again handles a commit whose key is logged already, because it is a copy of an earlier one or
// shares its second. If the entry was retired before this commit was made, the commit brings it back:
// that is other work that states the same thing, or a reverted change that its author has picked again.
// Any other copy, such as a rebase makes, says nothing new.
func (run *capture) again(c *statement.Commit, s *statement.Statement) error {
	if s.Replaces != "" && run.history.Hooked && !slices.ContainsFunc(run.log.Events, func(ev *eventlog.Event) bool { return ev.Source == s.Key && ev.Subject == c.LoggedSubject }) {
		run.unmatched = append(run.unmatched, mismatch(s.Replaces, nil)) // another commit of that second has replaced it
	}
	if s.Revert != nil || s.Kind == "" || len(c.Parents) == 0 || !run.repeated[c] && len(run.history.Commits) > 1 {
		return nil
	}
	e := run.log.ByID[run.log.IDFor(s.Text)]
	if e == nil || e.State != eventlog.Retired {
		return nil
	}
	isCopy := slices.ContainsFunc(e.Events, func(ev *eventlog.Event) bool { return ev.Source == s.Key && ev.Subject == c.LoggedSubject })
	if isCopy && (!run.history.Picked || e.Cause != eventlog.Reverted) {
		return nil
	}
	retirement := e.Events[len(e.Events)-1]
	if before, err := run.retiredBefore(retirement, c); !before {
		return err
	}
	renewed := *s
	renewed.Key = c.Stamp + eventlog.Digest(s.Key+retirement.Source, eventlog.StampLength)
	run.now = len(run.position) + 1
	if revert := run.log.ByID[e.By]; e.Cause == eventlog.Reverted && revert != nil {
		(&undo{capture: run, commit: c, revert: &renewed}).retire(revert)
	}
	if err := run.history.ReadChanges([]*statement.Commit{c}); err != nil {
		return err
	}
	return run.state(c, &renewed, s.Unlisted)
}

// retiredBefore reports whether the commit was made on top of the retirement. A copy on a parallel branch was not.
func (run *capture) retiredBefore(retirement *eventlog.Event, c *statement.Commit) (bool, error) {
	for _, other := range run.history.Commits {
		if slices.ContainsFunc(other.Statements, func(s *statement.Statement) bool { return s.Key == retirement.Source }) {
			if reached, err := run.history.Repo.Reaches(c.Parents[:1], other.ID); reached || err != nil {
				return reached, err
			}
		}
	}
	parent, err := Open(run.history.Repo.At(c.Parents[0]), run.cfg)
	return err == nil && parent.log.Has(retirement), err
}
