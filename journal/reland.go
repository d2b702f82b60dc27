package journal

import "slices"

// again handles a commit whose key is logged already, because it is a copy of an earlier one or
// shares its second. If the entry was retired before this commit was made, the commit brings it back:
// that is other work that states the same thing, or a reverted change that its author has picked again.
// Any other copy, such as a rebase makes, says nothing new.
func (run *capture) again(c *Stated, s *Statement) error {
	if s.Replaces != "" && run.history.Hooked && !slices.ContainsFunc(run.log.lines, func(ev *event) bool { return ev.source == s.key && ev.subject == c.subject }) {
		run.unmatched = append(run.unmatched, mismatch(s.Replaces, nil)) // another commit of that second has replaced it
	}
	if s.Revert != nil || s.Kind == "" || len(c.Parents) == 0 || !run.repeated[c] && len(run.history.Stated) > 1 {
		return nil
	}
	e := run.log.byID[run.log.idFor(s.Text)]
	if e == nil || e.State != Retired {
		return nil
	}
	isCopy := slices.ContainsFunc(e.events, func(ev *event) bool { return ev.source == s.key && ev.subject == c.subject })
	if isCopy && (!run.history.Picked || e.Cause != Reverted) {
		return nil
	}
	retirement := e.events[len(e.events)-1]
	if before, err := run.retiredBefore(retirement, c); !before {
		return err
	}
	renewed := *s
	renewed.key = c.stamp + digest(s.key+retirement.source, stampLength)
	run.now = len(run.position) + 1
	if revert := run.log.byID[e.By]; e.Cause == Reverted && revert != nil {
		(&undo{capture: run, commit: c, statement: &renewed}).retire(revert)
	}
	if err := run.history.diff([]*Stated{c}); err != nil {
		return err
	}
	return run.state(c, &renewed, s.Unlisted)
}

// retiredBefore reports whether the commit was made on top of the retirement. A copy on a parallel branch was not.
func (run *capture) retiredBefore(retirement *event, c *Stated) (bool, error) {
	for _, other := range run.history.Stated {
		if slices.ContainsFunc(other.Statements, func(s *Statement) bool { return s.key == retirement.source }) {
			if reached, err := run.history.repo.Reaches(c.Parents[:1], other.ID); reached || err != nil {
				return reached, err
			}
		}
	}
	parent, err := Open(run.history.repo.At(c.Parents[0]), run.cfg)
	return err == nil && parent.log.has(retirement), err
}
