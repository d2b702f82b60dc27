package journal

import (
	"slices"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// takenKey finds a withdrawn event again, when the new message states the same thing.
type takenKey struct{ id, source string }

// Withdraw takes back the events of a commit that an amend or a reword has replaced, leaving no
// trace of their words. What the parent already had stays. Capture then reads the new message, which is in h.
func (j *Journal) Withdraw(h *History, old *git.Commit, parent files.Snapshot) error {
	return j.withdraw(h, old, parent, func(*Statement) bool { return true })
}

// WithdrawDropped is Withdraw for a commit whose message was copied into the one in h and then
// edited. It takes back only what the edit dropped, so the rest keeps its own date.
func (j *Journal) WithdrawDropped(h *History, old *git.Commit, parent files.Snapshot) error {
	return j.withdraw(h, old, parent, func(s *Statement) bool {
		return s != nil && !slices.ContainsFunc(h.Stated, func(c *Stated) bool {
			return slices.ContainsFunc(c.Statements, func(kept *Statement) bool {
				return kept.Text == s.Text && kept.Replaces == s.Replaces && kept.Pinned == s.Pinned && kept.context == s.context
			})
		})
	})
}

func (j *Journal) withdraw(h *History, old *git.Commit, parent files.Snapshot, wanted func(*Statement) bool) error {
	c, err := h.of(old)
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
	for _, ev := range j.log.lines {
		if ev.id == "" || ev.dropped || ev.verb == forgotten || base.log.has(ev) {
			continue
		}
		s := statementOf[ev.source]
		unnamedRevert := ev.isFromRevert() && c.caused(ev)
		if s == nil && !unnamedRevert || !wanted(s) {
			continue
		}
		if err := j.withdrawEvent(ev, s, base); err != nil {
			return err
		}
	}
	for _, s := range c.Statements {
		if s.Kind != "" && wanted(s) && !h.states(s.Text) {
			j.withdrawCopies(j.log.byID[j.log.idFor(s.Text)], base)
		}
	}
	return nil
}

// statementsBySource finds the statement of c behind each source key: its own or, in a squash, that of the event which its diff adds for it.
func (j *Journal) statementsBySource(h *History, c *Stated) (map[string]*Statement, error) {
	bySource := map[string]*Statement{}
	for _, s := range c.Statements {
		if bySource[s.key] = s; j.log.logged(s.key) {
			continue
		}
		if err := h.diff([]*Stated{c}); err != nil {
			return nil, err
		}
		own, err := h.ownEvents(c)
		if err != nil {
			return nil, err
		}
		for _, ev := range own {
			if ev.source != "" && j.answers(ev, c, s) {
				bySource[ev.source] = s
			}
		}
	}
	return bySource, nil
}

// isFromRevert reports whether a revert caused the event.
func (ev *event) isFromRevert() bool {
	return ev.kind == Revert && ev.verb.states() || ev.cause == Reverted || ev.verb == restored
}

// states reports whether any commit of the history states an entry with this text.
func (h *History) states(words string) bool {
	return slices.ContainsFunc(h.Stated, func(c *Stated) bool {
		return slices.ContainsFunc(c.Statements, func(s *Statement) bool { return normalise(s.Text) == normalise(words) })
	})
}

// withdrawCopies takes back what commands such as `pin` logged for an entry that no commit states any more, since that repeats its words.
func (j *Journal) withdrawCopies(e *Entry, base *Journal) {
	if e == nil || slices.ContainsFunc(e.events, func(ev *event) bool { return ev.verb.states() && ev.source != "" }) {
		return
	}
	for _, ev := range slices.Clone(e.events) {
		if ev.source == "" && ev.verb != forgotten && !base.log.has(ev) {
			j.take(ev, base)
		}
	}
}

// withdrawEvent takes back an event, and the record that its statement wrote.
func (j *Journal) withdrawEvent(ev *event, s *Statement, base *Journal) error {
	wroteRecord := s != nil && ev.verb.states() && ev.record != ""
	if wroteRecord && !base.isRecord(ev.record) {
		if err := j.withdrawRecord(base, ev.record, s, ev.day); err != nil {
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
	stated := func(e *Entry) bool {
		return e != nil && slices.ContainsFunc(e.events, func(ev *event) bool { return ev.verb.states() })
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
		for _, ev := range e.events {
			sources[ev.source] = sources[ev.source] || ev.source != "" && stated(former.log.byID[e.ID]) && !base.log.has(ev)
		}
	}
	for _, ev := range j.log.lines {
		if sources[ev.source] && !ev.dropped {
			j.take(ev, nil)
		}
	}
	return nil
}

// take drops an event, and lets its entry's bullet be as it was in base, if that is given.
func (j *Journal) take(ev *event, base *Journal) {
	e := j.touch(ev.id)
	j.log.drop(ev)
	j.taken[takenKey{ev.id, ev.source}], j.amended[e] = ev, true
	was := j.before[e]
	switch key := j.key(was); {
	case base == nil || !base.onPage[key]:
		j.raised[e] = j.raised[e] || was.State == Retired && e.State == Live && !was.discarded && (base == nil || base.log.byID[e.ID] == nil)
	case e.State != "":
		j.raised[e] = was.State != Live
	case base.log.byID[e.ID] != nil: // the parent is about to lose it as well
	case was.State == Live: // it had adopted a hand-written bullet, which stays
		j.raised[e] = true
	default: // it had retired one, which returns to its place
		j.raised[e] = true
		without := parsePage(base.pageText)
		for _, s := range without.sections {
			s.blocks = slices.DeleteFunc(s.blocks, func(b *block) bool { return bulletKey(b) == key })
		}
		without.dropHeadings(func(*section) bool { return true })
		j.page = parsePage(PageFile.Merge(without.String(), j.page.String(), base.pageText))
	}
}

// withdrawRecord deletes a record that is still as it was written. One that a person has worked on stays.
func (j *Journal) withdrawRecord(base *Journal, file string, s *Statement, day string) error {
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
	written, err := folder.Render(file, s.Text, s.context, day)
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
func (j *Journal) renewEditedRecord(file, content string, s *Statement, day string) error {
	for _, edited := range j.editedRecords {
		if edited.file == file {
			renewed, err := edited.folder.Render(file, s.Text, s.context, day)
			if err != nil {
				return err
			}
			return j.draft.Write(file, TextFile.Merge(edited.written, content, renewed))
		}
	}
	return nil
}

// noteOrphanRecords names each edited record that outlived its decision.
func (j *Journal) noteOrphanRecords() {
	for _, edited := range j.editedRecords {
		if !slices.ContainsFunc(j.changed, func(e *Entry) bool { return e.Record == edited.file }) {
			j.note("%s was edited by hand, so it stays though its Decision: trailer is gone; `git rm` removes it", edited.file)
		}
	}
}
