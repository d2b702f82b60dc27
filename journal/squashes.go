package journal

import (
	"slices"

	"ctxjournal/internal/git"
	"ctxjournal/internal/revert"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// A commit's entries are those that its diff adds, whatever its message says. A squash or a fixup adds some that its message lacks.
// And a squash message lists every commit of a branch, even those that landed before, as when one branch was stacked on another.

// effects is what one commit did to entries.
type effects struct {
	brought []*eventlog.Entry // it stated them, or brought them back
	retired []*eventlog.Entry // it reverted them
}

// unstatedEffects lists what a commit did that its message does not show: what its diff adds to the log for other commits,
// and what was logged for it from its pull request as a revert that it does not name, or for making a reverted change again.
func (run *capture) unstatedEffects(c *statement.Commit) (effects, error) {
	if !run.tx.now.exists {
		return effects{}, nil
	}
	events, err := run.history.SquashedEvents(c)
	if run.unstated == nil {
		run.unstated = map[string][]*eventlog.Event{}
		for ev := range run.log.Events {
			run.indexUnstated(ev)
		}
	}
	for _, ev := range run.unstated[c.Stamp] {
		if ev.Subject == c.LoggedSubject && (ev.Verb.States() || !c.IsRevert()) {
			events = append(events, ev)
		}
	}
	var done effects
	for _, ev := range events {
		switch e := run.log.ByID[ev.ID]; {
		case e == nil:
		case ev.Verb.States() || ev.Verb == eventlog.WasRestored:
			done.brought = append(done.brought, e)
		case ev.Cause.IsReversible():
			done.retired = append(done.retired, e)
		}
	}
	// What it both brought and reverted was never there.
	done.retired = slices.DeleteFunc(done.retired, func(e *eventlog.Entry) bool { return slices.Contains(done.brought, e) })
	return done, err
}

func (run *capture) indexUnstated(ev *eventlog.Event) {
	if run.unstated != nil && (ev.Link != "" || ev.IsFromRevert()) {
		run.unstated[ev.Stamp()] = append(run.unstated[ev.Stamp()], ev)
	}
}

// newStatements lists a commit's statements, less those that its squash message only repeats.
func (run *capture) newStatements(c *statement.Commit) ([]*statement.Statement, error) {
	if !c.Any(func(s *statement.Statement) bool { return s.SquashedSubject != "" }) {
		return c.Statements, nil
	}
	added, err := run.history.AddedEvents(c)
	return slices.DeleteFunc(slices.Clone(c.Statements), func(s *statement.Statement) bool {
		return !run.log.HasSource(s.Key) && run.landedEarlier(c, s, added)
	}), err
}

// landedEarlier reports whether s comes from a commit inside the squash c, and all that this commit says was logged before c.
// added is the events that c's diff adds.
func (run *capture) landedEarlier(c *statement.Commit, s *statement.Statement, added []*eventlog.Event) bool {
	if s.SquashedSubject == "" {
		return false
	}
	for _, part := range s.Siblings {
		logsNothingOfItsOwn := part.Kind == "" && part.Replaces == ""
		if logsNothingOfItsOwn && len(s.Siblings) > 1 {
			continue
		}
		candidates := run.log.Entries
		if part.Replaces == "" {
			candidates = append(run.tx.now.withText(part.Text), run.log.ByID[run.log.IDFor(part.Text)]) // which may be forgotten
		}
		if !slices.ContainsFunc(candidates, func(e *eventlog.Entry) bool { return e != nil && run.repeats(c, part, e, added) }) {
			return false
		}
	}
	return true
}

// repeats reports whether the earlier events of an entry show that the commit behind a statement has landed before.
func (run *capture) repeats(c *statement.Commit, s *statement.Statement, e *eventlog.Entry, added []*eventlog.Event) bool {
	var answers []*eventlog.Event
	var last *eventlog.Event
	for _, ev := range e.Events {
		isOwn := c.HasKey(ev.Source) || ev.IsIn(added)
		if ev.Source == "" || isOwn || !run.isEarlier(ev) {
			continue
		}
		last = ev
		if run.tx.answers(ev, c, s) {
			answers = append(answers, ev)
		}
	}
	if len(answers) == 0 || last.Cause == eventlog.Reverted && c.Touches(e.Paths()) { // then the change lands again
		return false
	}
	return slices.ContainsFunc(answers, func(ev *eventlog.Event) bool {
		if ev.Squashed != "" {
			return ev.Squashed == s.SquashedSubject
		}
		// A pull request's title hides its commit's subject. That may be this commit, so what has ended stays so.
		isTitle := ev.Link != "" || revert.PullOf(ev.Subject) != ""
		hasEnded := ev.Verb == eventlog.WasForgotten || isTitle && last.Verb == eventlog.WasRetired
		return hasEnded || statement.SubjectHash(ev.Subject) == s.SquashedSubject
	})
}

// noteCarriedOver names the entries that a commit took over from commits that were reset, and that its own message does not state.
// It may be a squash, whose entries should stay, or a correction, so a person decides. undone is where HEAD was before the reset.
func (tx *Transaction) noteCarriedOver(h *statement.History, commit *git.Commit, undone string) error {
	c, err := h.Read(commit)
	if err != nil {
		return err
	}
	events, err := h.SquashedEvents(c)
	if err != nil || len(events) == 0 {
		return err
	}
	before, err := tx.now.at(undone)
	if err != nil {
		return err
	}
	restated, _ := statedIDs(c.Statements, func(s *statement.Statement) string { return tx.newCapture(h).idWithin(c, s) })
	var kept []*eventlog.Entry
	for _, ev := range events {
		carriedOver := before.log.Has(ev) && tx.log.Has(ev)
		if ev.Verb.States() && carriedOver && !restated[ev.ID] {
			kept = append(kept, tx.log.ByID[ev.ID])
		}
	}
	tx.notes = append(tx.notes, listEntries("kept %s of the commits that were reset, though no message states that any more; `ctxjournal forget ID` removes one:", kept)...)
	return nil
}
