package journal

import (
	"slices"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
)

// undo is the effect of one revert on the entries of what it undoes.
type undo struct {
	*capture
	commit    *Stated
	statement *Statement

	seen           map[*Statement]bool
	restoredRevert bool // an earlier revert's bullet came back, and says it all
}

// reverse retires the entries of whatever a revert undoes, or with retire false brings them back.
// Where that is a revert too, the entries behind it go the other way.
func (u *undo) reverse(revert *Statement, retire bool) error {
	if u.seen[revert] {
		return nil
	}
	u.seen[revert] = true
	commits, err := u.history.undone(revert)
	if err != nil {
		return err
	}
	statements := slices.Clone(revert.within)
	var entries []*Entry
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
func (u *undo) newStatements(c *Stated) ([]*Statement, error) {
	if !slices.ContainsFunc(c.Statements, func(s *Statement) bool { return s.squashed != "" }) {
		return c.Statements, nil
	}
	if err := u.history.diff([]*Stated{c}); err != nil {
		return nil, err
	}
	own, err := u.history.ownEvents(c)
	return slices.DeleteFunc(slices.Clone(c.Statements), func(s *Statement) bool {
		return !u.log.logged(s.key) && u.landedEarlier(c, s, own)
	}), err
}

func (u *undo) turn(entries []*Entry, retire bool) {
	for _, e := range entries {
		if e = u.current(e); retire {
			u.retire(e)
		} else {
			u.restore(e)
		}
	}
}

// undoesOneOf reports whether a revert only cancels another of these commits, so that the pair has no effect to reverse.
func undoesOneOf(s *Statement, commits []*Stated) bool {
	return len(s.within) > 0 || slices.ContainsFunc(s.Revert.Undoes, func(target *git.Commit) bool {
		return slices.ContainsFunc(commits, func(c *Stated) bool { return c.ID == target.ID })
	})
}

// entryOf finds the entry that a statement made. For one that was never captured it describes
// the entry, so that its retirement is logged and a later capture does not bring it to life.
func (u *undo) entryOf(s *Statement) *Entry {
	if s.Kind == "" {
		return nil
	}
	id := u.log.idFor(s.Text)
	if e := u.log.byID[id]; e != nil && e.State != "" {
		return e
	}
	if u.log.logged(s.key) {
		return nil
	}
	return &Entry{ID: id, Kind: s.Kind, Text: s.Text, State: Pruned, Pinned: s.Pinned}
}

func (u *undo) current(e *Entry) *Entry {
	if logged := u.log.byID[e.ID]; logged != nil && logged.State != "" {
		return logged
	}
	return e
}

func (u *undo) retire(e *Entry) {
	if e.State != Live && e.State != Pruned || e.Pinned || u.outdated(e) || u.pinnedByHand(e) {
		return
	}
	ev := u.commit.event(u.statement, e, retired)
	if ev.cause = Reverted; u.statement.Kind != "" {
		ev.by = u.log.idFor(u.statement.Text)
	}
	if ev.by == e.ID {
		return
	}
	if u.DeletedByHand(e) {
		ev.bullet = deletedBullet
	}
	u.index(ev)
	u.record(ev)
}

func (u *undo) restore(e *Entry) {
	if e.State != Retired || e.Cause != Reverted || u.outdated(e) {
		return
	}
	u.raised[e] = !e.discarded
	ev := u.commit.event(u.statement, e, restored)
	u.index(ev)
	u.record(ev)
	u.restoredRevert = u.restoredRevert || e.Kind == Revert && e.State == Live && !e.discarded
}

func (j *Journal) pinnedByHand(e *Entry) bool {
	i := slices.IndexFunc(j.page.sections, (*section).isPinned)
	if i < 0 {
		return false
	}
	key := j.key(e)
	return slices.ContainsFunc(j.page.sections[i].blocks, func(b *block) bool { return bulletKey(b) == key })
}

func (u *undo) noteStillReplaced(s *Statement) {
	for _, e := range u.log.entries {
		if e.State == Retired && slices.ContainsFunc(e.events, func(ev *event) bool { return ev.source == s.key }) {
			u.note("the undone commit replaced %s %q, which stays retired; `ctxjournal pin %[1]s` brings it back", e.ID, text.Clip(e.Text, Excerpt))
		}
	}
}

// Excerpt is how many characters of an entry a message quotes.
const Excerpt = 72

// AwaitsRevert reports whether a commit is a revert that the log does not hold yet.
func (j *Journal) AwaitsRevert(c *Stated) bool {
	return slices.ContainsFunc(c.Statements, func(s *Statement) bool { return s.Revert != nil && !j.log.logged(s.key) })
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
	for _, ev := range addedEvents(later, earlier.log.original) {
		if j.log.has(ev) {
			continue
		}
		e, there := j.touch(ev.id), earlier.log.byID[ev.id]
		j.log.put(ev, nil)
		j.raised[e] = there.State == Live && !earlier.DeletedByHand(there)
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
