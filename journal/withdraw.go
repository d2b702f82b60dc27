package journal

import (
	"slices"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/merge"
	"ctxjournal/journal/page"
	"ctxjournal/journal/statement"
)

// takenKey finds a withdrawn event again, when the new message states the same thing.
type takenKey struct{ id, source string }

// Withdraw takes back the events of a commit that an amend or a reword has replaced, leaving no
// trace of their words. What the parent already had stays. Capture then reads the new message, which is in h.
func (j *Journal) Withdraw(h *statement.History, old *git.Commit, parent files.Snapshot) error {
	return j.withdraw(h, old, parent, func(*statement.Statement) bool { return true })
}

// WithdrawDropped is Withdraw for a commit whose message was copied into the one in h and then
// edited. It takes back only what the edit dropped, so the rest keeps its own date.
func (j *Journal) WithdrawDropped(h *statement.History, old *git.Commit, parent files.Snapshot) error {
	return j.withdraw(h, old, parent, func(s *statement.Statement) bool {
		return s != nil && !slices.ContainsFunc(h.Commits, func(c *statement.Commit) bool {
			return slices.ContainsFunc(c.Statements, func(kept *statement.Statement) bool {
				return kept.Text == s.Text && kept.Replaces == s.Replaces && kept.Pinned == s.Pinned && kept.Prose == s.Prose
			})
		})
	})
}

func (j *Journal) withdraw(h *statement.History, old *git.Commit, parent files.Snapshot, wanted func(*statement.Statement) bool) error {
	c, err := h.Read(old)
	if err != nil {
		return err
	}
	base, err := Open(parent, j.cfg)
	if err != nil {
		return err
	}
	statementOf, err := j.statementsBySource(h, c)
	if err != nil {
		return err
	}
	for _, ev := range j.log.Events {
		if ev.ID == "" || ev.Dropped || ev.Verb == eventlog.WasForgotten || base.log.Has(ev) {
			continue
		}
		s := statementOf[ev.Source]
		unnamedRevert := ev.IsFromRevert() && c.Caused(ev)
		if s == nil && !unnamedRevert || !wanted(s) {
			continue
		}
		if err := j.withdrawEvent(ev, s, base); err != nil {
			return err
		}
	}
	for _, s := range c.Statements {
		if s.Kind != "" && wanted(s) && !h.States(s.Text) {
			j.withdrawCopies(j.log.ByID[j.log.IDFor(s.Text)], base)
		}
	}
	return nil
}

// statementsBySource finds the statement of c behind each source key: its own or, in a squash, that of the event which its diff adds for it.
func (j *Journal) statementsBySource(h *statement.History, c *statement.Commit) (map[string]*statement.Statement, error) {
	bySource := map[string]*statement.Statement{}
	for _, s := range c.Statements {
		if bySource[s.Key] = s; j.log.HasSource(s.Key) {
			continue
		}
		if err := h.ReadChanges([]*statement.Commit{c}); err != nil {
			return nil, err
		}
		own, err := h.AddedEvents(c)
		if err != nil {
			return nil, err
		}
		for _, ev := range own {
			if ev.Source != "" && j.answers(ev, c, s) {
				bySource[ev.Source] = s
			}
		}
	}
	return bySource, nil
}

// withdrawCopies takes back what commands such as `pin` logged for an entry that no commit states any more, since that repeats its words.
func (j *Journal) withdrawCopies(e *eventlog.Entry, base *Journal) {
	if e == nil || slices.ContainsFunc(e.Events, func(ev *eventlog.Event) bool { return ev.Verb.States() && ev.Source != "" }) {
		return
	}
	for _, ev := range slices.Clone(e.Events) {
		if ev.Source == "" && ev.Verb != eventlog.WasForgotten && !base.log.Has(ev) {
			j.take(ev, base)
		}
	}
}

// withdrawEvent takes back an event, and the record that its statement wrote.
func (j *Journal) withdrawEvent(ev *eventlog.Event, s *statement.Statement, base *Journal) error {
	wroteRecord := s != nil && ev.Verb.States() && ev.Record != ""
	if wroteRecord && !base.isRecord(ev.Record) {
		if err := j.withdrawRecord(base, ev.Record, s, ev.Day); err != nil {
			return err
		}
	}
	j.take(ev, base)
	return nil
}

// WithdrawOrphans is for a rebased commit that retired an entry whose own commit the rebase then reworded
// or dropped. The retirement holds that entry's words, so it goes too, and Capture resolves it afresh.
// before is the commit's files before the rebase.
func (j *Journal) WithdrawOrphans(before, parent files.Snapshot) error {
	stated := func(e *eventlog.Entry) bool {
		return e != nil && slices.ContainsFunc(e.Events, func(ev *eventlog.Event) bool { return ev.Verb.States() })
	}
	orphans := slices.DeleteFunc(j.Entries(), stated)
	if len(orphans) == 0 {
		return nil
	}
	former, err := Open(before, j.cfg)
	if err != nil {
		return err
	}
	base, err := Open(parent, j.cfg)
	if err != nil {
		return err
	}
	sources := map[string]bool{}
	for _, e := range orphans {
		for _, ev := range e.Events {
			sources[ev.Source] = sources[ev.Source] || ev.Source != "" && stated(former.log.ByID[e.ID]) && !base.log.Has(ev)
		}
	}
	for _, ev := range j.log.Events {
		if sources[ev.Source] && !ev.Dropped {
			j.take(ev, nil)
		}
	}
	return nil
}

// take drops an event, and lets its entry's bullet be as it was in base, if that is given.
func (j *Journal) take(ev *eventlog.Event, base *Journal) {
	e := j.touch(ev.ID)
	j.log.Drop(ev)
	j.taken[takenKey{ev.ID, ev.Source}], j.amended[e] = ev, true
	was := j.before[e]
	switch key := page.KeyFor(was); {
	case base == nil || !base.onPage[key]:
		j.raised[e] = j.raised[e] || was.State == eventlog.Retired && e.State == eventlog.Live && !was.BulletDeleted && (base == nil || base.log.ByID[e.ID] == nil)
	case e.State != "":
		j.raised[e] = was.State != eventlog.Live
	case base.log.ByID[e.ID] != nil: // the parent is about to lose it as well
	case was.State == eventlog.Live: // it had adopted a hand-written bullet, which stays
		j.raised[e] = true
	default: // it had retired one, which returns to its place
		j.raised[e] = true
		without := page.ParsePage(base.pageText)
		for _, s := range without.Sections {
			s.Blocks = slices.DeleteFunc(s.Blocks, func(b *page.Block) bool { return page.BulletKey(b) == key })
		}
		without.DropHeadings(func(*page.Section) bool { return true })
		j.page = page.ParsePage(merge.PageFile.Merge(without.String(), j.page.String(), base.pageText))
	}
}

// withdrawRecord deletes a record that is still as it was written. One that a person has worked on stays.
func (j *Journal) withdrawRecord(base *Journal, file string, s *statement.Statement, day string) error {
	content, exists, err := files.ReadOrEmpty(j.draft, file)
	if !exists || !safeRecord(file) {
		return err
	}
	base.UseHistory(j.repo)
	catalog, err := base.records()
	if err != nil {
		return err
	}
	folder, err := catalog.FolderOf(file)
	if err != nil {
		return err
	}
	written, err := folder.Render(file, s.Text, s.Prose, day)
	if err != nil {
		return err
	}
	if adr.SameText(file, content, written) {
		j.catalog = nil // its name is free again
		return j.draft.Remove(file)
	}
	j.editedRecords = append(j.editedRecords, editedRecord{file, written, folder})
	return nil
}

// editedRecord is the record of a withdrawn decision, with changes that a person made to what was written.
type editedRecord struct {
	file, written string
	folder        *adr.Folder // as it was then
}

// renewEditedRecord carries a changed commit body into an edited record, and keeps the edits.
func (j *Journal) renewEditedRecord(file, content string, s *statement.Statement, day string) error {
	for _, edited := range j.editedRecords {
		if edited.file == file {
			renewed, err := edited.folder.Render(file, s.Text, s.Prose, day)
			if err != nil {
				return err
			}
			return j.draft.Write(file, merge.TextFile.Merge(edited.written, content, renewed))
		}
	}
	return nil
}

// noteOrphanRecords names each edited record that outlived its decision.
func (j *Journal) noteOrphanRecords() {
	for _, edited := range j.editedRecords {
		if !slices.ContainsFunc(j.changed, func(e *eventlog.Entry) bool { return e.Record == edited.file }) {
			j.note("%s was edited by hand, so it stays though its Decision: trailer is gone; `git rm` removes it", edited.file)
		}
	}
}
