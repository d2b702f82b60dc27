package journal

import (
	"slices"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/statement"
)

// undo is the effect of one revert on the entries of what it undoes.
type undo struct {
	*capture
	commit *statement.Commit
	revert *statement.Statement

	seen           map[*statement.Statement]bool
	restoredRevert bool // an earlier revert's bullet came back, and says it all
}

// reverse retires the entries of whatever a revert undoes, or with retire false brings them back.
// Where that is a revert too, the entries behind it go the other way.
func (u *undo) reverse(revert *statement.Statement, retire bool) error {
	if u.seen[revert] {
		return nil
	}
	u.seen[revert] = true
	commits, err := u.history.Undone(revert)
	if err != nil {
		return err
	}
	statements := slices.Clone(revert.Within)
	var entries []*eventlog.Entry
	for _, c := range commits {
		unstated, err := u.unstatedEffects(c)
		if err != nil {
			return err
		}
		stated, err := u.newStatements(c)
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

// newStatements lists a commit's statements, less those that its squash message only repeats.
func (u *undo) newStatements(c *statement.Commit) ([]*statement.Statement, error) {
	if !slices.ContainsFunc(c.Statements, func(s *statement.Statement) bool { return s.SquashedSubject != "" }) {
		return c.Statements, nil
	}
	if err := u.history.ReadChanges([]*statement.Commit{c}); err != nil {
		return nil, err
	}
	own, err := u.history.AddedEvents(c)
	return slices.DeleteFunc(slices.Clone(c.Statements), func(s *statement.Statement) bool {
		return !u.log.HasSource(s.Key) && u.landedEarlier(c, s, own)
	}), err
}

func (u *undo) turn(entries []*eventlog.Entry, retire bool) {
	for _, e := range entries {
		if e = u.current(e); retire {
			u.retire(e)
		} else {
			u.restore(e)
		}
	}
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
	id := u.log.IDFor(s.Text)
	if e := u.log.ByID[id]; e != nil && e.State != "" {
		return e
	}
	if u.log.HasSource(s.Key) {
		return nil
	}
	return &eventlog.Entry{ID: id, Kind: s.Kind, Text: s.Text, State: eventlog.Pruned, Pinned: s.Pinned}
}

func (u *undo) current(e *eventlog.Entry) *eventlog.Entry {
	if logged := u.log.ByID[e.ID]; logged != nil && logged.State != "" {
		return logged
	}
	return e
}

func (u *undo) retire(e *eventlog.Entry) {
	if e.State != eventlog.Live && e.State != eventlog.Pruned || e.Pinned || u.outdated(e) || u.pinnedByHand(e) {
		return
	}
	ev := u.commit.NewEvent(u.revert, e, eventlog.WasRetired)
	if ev.Cause = eventlog.Reverted; u.revert.Kind != "" {
		ev.By = u.log.IDFor(u.revert.Text)
	}
	if ev.By == e.ID {
		return
	}
	if u.DeletedByHand(e) {
		ev.Bullet = eventlog.DeletedBullet
	}
	u.index(ev)
	u.record(ev)
}

func (u *undo) restore(e *eventlog.Entry) {
	if e.State != eventlog.Retired || e.Cause != eventlog.Reverted || u.outdated(e) {
		return
	}
	u.raised[e] = !e.BulletDeleted
	ev := u.commit.NewEvent(u.revert, e, eventlog.WasRestored)
	u.index(ev)
	u.record(ev)
	u.restoredRevert = u.restoredRevert || e.Kind == eventlog.Revert && e.State == eventlog.Live && !e.BulletDeleted
}

func (j *Journal) pinnedByHand(e *eventlog.Entry) bool {
	i := slices.IndexFunc(j.page.Sections, (*page.Section).IsPinned)
	if i < 0 {
		return false
	}
	key := page.KeyFor(e)
	return slices.ContainsFunc(j.page.Sections[i].Blocks, func(b *page.Block) bool { return page.BulletKey(b) == key })
}

func (u *undo) noteStillReplaced(s *statement.Statement) {
	for _, e := range u.log.Entries {
		if e.State == eventlog.Retired && slices.ContainsFunc(e.Events, func(ev *eventlog.Event) bool { return ev.Source == s.Key }) {
			u.note("the undone commit replaced %s %q, which stays retired; `ctxjournal pin %[1]s` brings it back", e.ID, text.Clip(e.Text, page.Excerpt))
		}
	}
}

// AwaitsRevert reports whether a commit is a revert that the log does not hold yet.
func (j *Journal) AwaitsRevert(c *statement.Commit) bool {
	return slices.ContainsFunc(c.Statements, func(s *statement.Statement) bool { return s.Revert != nil && !j.log.HasSource(s.Key) })
}

// PutBack returns what git took out of the journal when it reverted a commit: log lines, records
// and bullets. before and after are the files on either side of the revert. Capture then marks them.
func (j *Journal) PutBack(before, after files.Snapshot) error {
	earlier, err := Open(before, j.cfg)
	if err != nil {
		return err
	}
	later, exists, err := files.ReadOrEmpty(after, j.cfg.Log)
	if err != nil || !exists { // with the log gone, the revert undid the adoption itself
		return err
	}
	j.tidy, j.parents = true, append(j.parents, earlier)
	for _, ev := range eventlog.AddedEvents(later, earlier.log.Original) {
		if j.log.Has(ev) {
			continue
		}
		e, there := j.touch(ev.ID), earlier.log.ByID[ev.ID]
		j.log.Put(ev, nil)
		j.raised[e] = there.State == eventlog.Live && !earlier.DeletedByHand(there)
		j.putBack[e] = true
		if err := j.PutBackRecord(before, there.Record); err != nil {
			return err
		}
	}
	return nil
}

// PutBackRecord copies a decision record from another snapshot, unless this one has it.
func (j *Journal) PutBackRecord(before files.Snapshot, record string) error {
	if record == "" || !safeRecord(record) {
		return nil
	}
	content, existed, err := files.ReadOrEmpty(before, record)
	if err != nil || !existed {
		return err
	}
	if _, exists, err := files.ReadOrEmpty(j.draft, record); err != nil || exists {
		return err
	}
	return j.draft.Write(record, content)
}
