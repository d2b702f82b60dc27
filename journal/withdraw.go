package journal

import (
	"slices"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/files"
)

// takenKey finds a withdrawn event again, when the new message states the same thing.
type takenKey struct{ id, source string }

// Withdraw takes back the events of commits that an amend or a reword has replaced, leaving no
// trace of their words. What the parent already had stays. Capture then reads the new message.
func (j *Journal) Withdraw(old *History, parent files.Snapshot) error {
	if len(old.Stated) == 0 {
		return nil
	}
	base, err := Open(parent, j.cfg)
	if err != nil {
		return err
	}
	for _, ev := range j.log.lines {
		if ev.id == "" || ev.dropped || ev.verb == forgotten || base.log.has(ev) {
			continue
		}
		c, s := j.statementBehind(ev, old)
		if s == nil {
			continue
		}
		e := j.touch(ev.id)
		if ev.verb.states() && ev.record != "" && !base.isRecord(ev.record) {
			if err := j.withdrawRecord(base, ev.record, s, c.day()); err != nil {
				return err
			}
		}
		j.log.drop(ev)
		j.taken[takenKey{ev.id, ev.source}], j.amended[e] = ev, true
		j.resume(e, base)
	}
	return nil
}

func (j *Journal) statementBehind(ev *event, old *History) (*Stated, *Statement) {
	for _, c := range old.Stated {
		for _, s := range c.Statements {
			if ev.source == s.key || j.answers(ev, c, s) && !j.log.logged(s.key) && !j.tookAny(s.key) {
				return c, s
			}
		}
	}
	return nil, nil
}

func (j *Journal) tookAny(source string) bool {
	for key := range j.taken {
		if key.source == source {
			return true
		}
	}
	return false
}

// resume lets an entry's bullet be as the parent had it, now that an event of the entry is gone.
func (j *Journal) resume(e *Entry, base *Journal) {
	was := j.before[e]
	key := j.key(was)
	switch {
	case !base.onPage[key]:
		j.raised[e] = j.raised[e] || was.State == Retired && e.State == Live && !was.discarded && base.log.byID[e.ID] == nil
	case e.State != "":
		j.raised[e] = was.State != Live
	case was.State == Live: // it had adopted a hand-written bullet, which stays
		j.raised[e] = true
	default: // it had retired one, which returns to its place
		j.raised[e] = true
		without := parsePage(base.pageText)
		for _, s := range without.sections {
			s.blocks = slices.DeleteFunc(s.blocks, func(b *block) bool { return bulletKey(b) == key })
		}
		without.dropHeadings(func(*section) bool { return true })
		j.page.merge(without, parsePage(withLineEnd(base.pageText, j.page.eol)))
	}
}

// withdrawRecord deletes a record that is still as it was written. One that a person has worked on stays.
func (j *Journal) withdrawRecord(base *Journal, file string, s *Statement, day string) error {
	content, exists, err := files.ReadOrEmpty(j.draft, file)
	if !exists || !safeRecord(file) {
		return err
	}
	folder, err := base.records()
	if err != nil {
		return err
	}
	if adr.SameText(content, folder.Render(file, s.Text, s.context, day)) {
		return j.draft.Remove(file)
	}
	j.editedRecords = append(j.editedRecords, file)
	return nil
}

// noteOrphanRecords names each edited record that outlived its decision.
func (j *Journal) noteOrphanRecords() {
	for _, file := range j.editedRecords {
		if !slices.ContainsFunc(j.changed, func(e *Entry) bool { return e.Record == file }) {
			j.note("%s was edited by hand, so it stays though its Decision: trailer is gone; `git rm` removes it", file)
		}
	}
}
