package journal

import (
	"errors"
	"io/fs"
	"slices"

	"ctxjournal/internal/git"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/merge"
	"ctxjournal/journal/page"
	"ctxjournal/journal/statement"
)

// Withdrawing takes an event out of the log, and leaves no trace of its words: it is for a message that no commit has any more.

// withdrawOldMessages takes back what the commits that c replaces or absorbs had logged. What the parent of holder has stays.
func (tx *Transaction) withdrawOldMessages(c CommitChange, h *statement.History, holder *git.Commit) error {
	base, err := tx.now.at(holder.FirstParent())
	if err != nil {
		return err
	}
	for _, id := range slices.Concat(c.Replaces, c.Absorbs) {
		old, err := tx.now.repo.Commit(id)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		goes := func(*statement.Statement) bool { return true }
		if !slices.Contains(c.Replaces, id) { // only what an edit dropped goes, so the rest keeps its own date
			h.Copied = append(h.Copied, old)
			goes = func(s *statement.Statement) bool { return s != nil && !h.Any(s.SaysTheSame) }
		}
		if err := tx.withdrawMessage(h, old, base, goes); err != nil {
			return err
		}
	}
	return nil
}

// withdrawMessage takes back the events of those statements of an old commit that go.
// goes is asked with nil about a revert that the message does not name.
func (tx *Transaction) withdrawMessage(h *statement.History, old *git.Commit, base *Journal, goes func(*statement.Statement) bool) error {
	c, err := h.Read(old)
	if err != nil {
		return err
	}
	statementOf, err := tx.statementsBySource(h, c)
	if err != nil {
		return err
	}
	for ev := range tx.log.Events {
		s := statementOf[ev.Source]
		isOwn := s != nil || ev.IsFromRevert() && c.Caused(ev)
		if !isOwn || isFixed(ev, base) || !goes(s) {
			continue
		}
		if err := tx.withdrawStated(ev, s, base); err != nil {
			return err
		}
	}
	for _, s := range c.Statements {
		if s.Kind != "" && goes(s) && !h.States(s.Text) {
			for _, e := range append(tx.now.withText(s.Text), tx.log.ByID[tx.log.IDFor(s.Text)]) { // which may have no text left
				tx.withdrawCopies(e, base)
			}
		}
	}
	return nil
}

// isFixed reports whether no rewording takes an event back: it forgets text, or the parent commit has it.
func isFixed(ev *eventlog.Event, base *Journal) bool {
	return ev.Verb == eventlog.WasForgotten || base.log.Has(ev)
}

// statementsBySource finds the statement of c behind each source key: its own or, in a squash, that of the event which its diff adds for it.
func (tx *Transaction) statementsBySource(h *statement.History, c *statement.Commit) (map[string]*statement.Statement, error) {
	bySource := map[string]*statement.Statement{}
	for _, s := range c.Statements {
		bySource[s.Key] = s
		if tx.log.HasSource(s.Key) {
			continue
		}
		added, err := h.AddedEvents(c)
		if err != nil {
			return nil, err
		}
		for _, ev := range added {
			if ev.Source != "" && ev.Via == "" && tx.answers(ev, c, s) {
				bySource[ev.Source] = s
			}
		}
	}
	return bySource, nil
}

// withdrawCopies takes back what commands such as `pin` logged for an entry that no commit states any more, since that repeats its words.
func (tx *Transaction) withdrawCopies(e *eventlog.Entry, base *Journal) {
	if e == nil || e.HasEvent((*eventlog.Event).IsStatedByCommit) {
		return
	}
	for _, ev := range slices.Clone(e.Events) {
		if ev.Source == "" && !isFixed(ev, base) {
			tx.withdraw(ev, base)
		}
	}
}

// withdrawOrphans is for a rebased commit that retired an entry whose own commit the rebase then reworded or dropped.
// The retirement holds that entry's words, so it goes too, and the capture resolves it afresh. former is the commit before the rebase.
func (tx *Transaction) withdrawOrphans(former string, commit *git.Commit) error {
	isStated := func(e *eventlog.Entry) bool {
		return e != nil && e.HasEvent(func(ev *eventlog.Event) bool { return ev.Verb.States() })
	}
	orphans := slices.DeleteFunc(tx.now.Entries(), isStated)
	if len(orphans) == 0 {
		return nil
	}
	before, err := tx.now.at(former)
	if err != nil {
		return err
	}
	base, err := tx.now.at(commit.FirstParent())
	if err != nil {
		return err
	}
	sources := map[string]bool{}
	for _, e := range orphans {
		for _, ev := range e.Events {
			if ev.Source != "" && isStated(before.log.ByID[e.ID]) && !base.log.Has(ev) {
				sources[ev.Source] = true
			}
		}
	}
	for _, ev := range tx.log.Find(func(ev *eventlog.Event) bool { return sources[ev.Source] }) {
		tx.withdraw(ev, nil)
	}
	return nil
}

// withdrawStated takes back an event, and the record that its statement wrote.
func (tx *Transaction) withdrawStated(ev *eventlog.Event, s *statement.Statement, base *Journal) error {
	wroteRecord := s != nil && ev.Verb.States() && ev.Record != ""
	if wroteRecord && !base.IsRecord(ev.Record) {
		if err := tx.withdrawRecord(base, ev.Record, s, ev.Day); err != nil {
			return err
		}
	}
	tx.withdraw(ev, base)
	return nil
}

// withdraw drops an event, and lets its entry's bullet be as it was in base, if that is given.
func (tx *Transaction) withdraw(ev *eventlog.Event, base *Journal) {
	change := tx.touch(ev.ID)
	tx.log.Drop(ev)
	tx.withdrawn[keyOf(ev)], change.withdrawn = ev, true

	e, was := change.entry, &change.before
	inBase := base != nil && base.log.ByID[e.ID] != nil
	switch {
	case base == nil || !base.hadBullet(was):
		isLiveAgain := was.State == eventlog.Retired && e.State == eventlog.Live
		if isLiveAgain && !was.BulletDeleted && !inBase {
			change.needsBullet = true
		}
	case e.State != "":
		change.needsBullet = was.State != eventlog.Live
	case inBase: // the parent is about to lose it as well
	case was.State == eventlog.Live: // it had adopted a hand-written bullet, which stays
		change.needsBullet = true
	default: // it had retired one, which returns to its place
		change.needsBullet = true
		tx.returnBullet(was, base)
	}
}

// returnBullet puts a hand-written bullet back where base has it.
func (tx *Transaction) returnBullet(e *eventlog.Entry, base *Journal) {
	key, f, inBase := page.KeyFor(e), tx.now.pageOf(e), base.pageOf(e).text
	without := page.Parse(inBase)
	for _, s := range without.Sections {
		s.Blocks = slices.DeleteFunc(s.Blocks, func(b *page.Block) bool { return page.BulletKey(b) == key })
	}
	without.DropHeadings(func(*page.Section) bool { return true })
	f.page = page.Parse(merge.PageFile.Merge(without.String(), f.page.String(), inBase))
}
