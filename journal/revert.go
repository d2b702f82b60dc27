package journal

import (
	"cmp"
	"slices"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/statement"
)

// revert retires the entries of what a revert undoes, and logs the revert's own.
func (run *capture) revert(c *statement.Commit, s *statement.Statement) error {
	if err := run.keepForgotten(c); err != nil {
		return err
	}
	run.tx.omitForgottenSubject(s)
	if warning := secret.Warning(c.Message); warning != "" { // `git revert` runs no commit-msg hook, which warns of the others
		run.tx.note("warning: %s", warning)
	}
	u := run.newUndo(c, s)
	if err := u.reverse(s, true); err != nil || s.Kind == "" {
		return err
	}
	return run.state(c, s, s.Unlisted || u.restoredRevert && s.Revert.Reason == "")
}

// undo is the effect of one revert on the entries of what it undoes.
type undo struct {
	run    *capture
	commit *statement.Commit
	revert *statement.Statement
	cause  eventlog.Cause // of what it retires

	seen           map[*statement.Statement]bool
	restoredRevert bool // an earlier revert's bullet came back, and says it all
}

func (run *capture) newUndo(c *statement.Commit, s *statement.Statement) *undo {
	return &undo{run: run, commit: c, revert: s, cause: eventlog.Reverted, seen: map[*statement.Statement]bool{}}
}

// reverse retires the entries of whatever a revert undoes, or with retire false brings them back.
// Where that is a revert too, the entries behind it go the other way.
func (u *undo) reverse(revert *statement.Statement, retire bool) error {
	if u.seen[revert] {
		return nil
	}
	u.seen[revert] = true
	commits, err := u.run.history.Undone(revert)
	if err != nil {
		return err
	}
	statements := slices.Clone(revert.Within)
	var entries []*eventlog.Entry
	for _, c := range commits {
		unstated, err := u.run.unstatedEffects(c)
		if err != nil {
			return err
		}
		stated, err := u.run.newStatements(c)
		if err != nil {
			return err
		}
		statements, entries = append(statements, stated...), append(entries, unstated.brought...)
		u.turn(unstated.retired, !retire)
	}
	for _, s := range statements {
		if s.Revert != nil && !undoesOneOf(s, commits) {
			if err := u.reverse(s, !retire); err != nil {
				return err
			}
		}
		if e := u.entryOf(s); e != nil {
			entries = append(entries, e)
		}
		if s.Replaces != "" && retire {
			u.noteStillReplaced(s)
		}
	}
	u.turn(entries, retire)
	return nil
}

// undoesOneOf reports whether a revert only cancels another of these commits, so that the pair has no effect to reverse.
func undoesOneOf(s *statement.Statement, commits []*statement.Commit) bool {
	return len(s.Within) > 0 || slices.ContainsFunc(s.Revert.Undoes, func(target *git.Commit) bool {
		return slices.ContainsFunc(commits, func(c *statement.Commit) bool { return c.ID == target.ID })
	})
}

// entryOf finds the entry that a statement made. For one that was never captured it describes
// the entry, so that its retirement is logged and a later capture does not bring it to life.
func (u *undo) entryOf(s *statement.Statement) *eventlog.Entry {
	if s.Kind == "" {
		return nil
	}
	id := u.run.idWithin(u.commit, s)
	e := u.logged(id)
	lostToRival := func(ev *eventlog.Event) bool {
		return ev.Source == s.Key && isStatedInTwoPackages(e, ev) && u.run.log.PlaceNow(ev.Place) != e.Place
	}
	if e != nil && e.HasEvent(lostToRival) { // the entry is another package's
		return nil
	}
	if e != nil || u.run.log.HasSource(s.Key) {
		return e
	}
	return &eventlog.Entry{ID: id, Kind: s.Kind, Text: s.Text, State: eventlog.Pruned, Pinned: s.Pinned}
}

// logged returns the entry with an id if the log gives it a state, or else nil.
func (u *undo) logged(id string) *eventlog.Entry {
	if e := u.run.log.ByID[id]; e != nil && e.State != "" {
		return e
	}
	return nil
}

// turn retires entries, or with retire false brings them back.
func (u *undo) turn(entries []*eventlog.Entry, retire bool) {
	for _, e := range entries {
		current := cmp.Or(u.logged(e.ID), e)
		if retire {
			u.retire(current)
		} else {
			u.restore(current)
		}
	}
}

func (u *undo) retire(e *eventlog.Entry) {
	if !e.Holds() || u.run.isOutdated(e) || u.run.tx.isPinned(e) {
		return
	}
	ev := u.commit.NewEvent(u.revert, e, eventlog.WasRetired)
	ev.Cause = u.cause
	if u.revert.Kind != "" {
		ev.By = u.run.idOf(u.commit, u.revert)
	}
	if u.run.tx.deletedByHand(e) {
		ev.Bullet = eventlog.DeletedBullet
	}
	if ev.By != e.ID {
		u.run.record(ev)
	}
}

func (u *undo) restore(e *eventlog.Entry) {
	if e.State != eventlog.Retired || !e.Cause.IsReversible() || u.run.isOutdated(e) {
		return
	}
	isSameChange := e.Cause == eventlog.Reverted // and not a later try at it, under another name
	u.run.tx.touch(e.ID).needsBullet = !e.BulletDeleted
	u.run.record(u.commit.NewEvent(u.revert, e, eventlog.WasRestored))
	hasBullet := e.State == eventlog.Live && !e.BulletDeleted
	if e.Kind == eventlog.Revert && hasBullet && isSameChange {
		u.restoredRevert = true
	}
}

// noteStillReplaced names the entries that an undone Memory-Replaces retired. A revert does not bring them back.
func (u *undo) noteStillReplaced(s *statement.Statement) {
	for _, e := range u.run.log.Entries {
		if e.State == eventlog.Retired && e.HasEvent(func(ev *eventlog.Event) bool { return ev.Source == s.Key }) {
			u.run.tx.note("the undone commit replaced %s %q, which stays retired; `ctxjournal pin %[1]s` brings it back", e.ID, text.Clip(e.Text, page.Excerpt))
		}
	}
}

// putBack returns what git took out of the journal when it made a revert: log lines, records and bullets.
// The capture of the revert then marks them.
func (tx *Transaction) putBack(revert *git.Commit) error {
	parent, err := tx.now.at(revert.FirstParent())
	if err != nil {
		return err
	}
	after, exists, err := files.ReadOrEmpty(tx.now.repo.At(revert.ID), tx.cfg.Log)
	if err != nil || !exists { // with the log gone, the revert undid the adoption itself
		return err
	}
	tx.addParent(parent)
	for _, ev := range eventlog.AddedEvents(after, parent.logText) {
		if tx.log.Has(ev) {
			continue
		}
		change, there := tx.restore(ev), parent.log.ByID[ev.ID]
		change.putBack, change.needsBullet = true, there.State == eventlog.Live && !parent.DeletedByHand(there)
		if err := tx.PutBackRecord(parent.files, there.Record); err != nil {
			return err
		}
	}
	return nil
}
