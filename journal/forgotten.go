package journal

import (
	"cmp"
	"slices"
	"strings"

	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// What was forgotten stays out, whatever a merge, revert or cherry-pick puts back.

// dropForgotten takes out the forgotten text that is still in the journal's files, or that a merge, revert or cherry-pick put back.
// The log's own lines go later, when it is scrubbed.
func (tx *Transaction) dropForgotten() error {
	forgotten := tx.now.forgottenIDs()
	if len(forgotten) == 0 {
		return nil
	}
	if err := tx.dropForgottenRecords(); err != nil || len(tx.parents) == 0 {
		return err
	}
	onPurpose := map[string]bool{}
	for _, parent := range tx.parents {
		if err := parent.findWrittenAgain(tx.now.readPages(), onPurpose); err != nil {
			return err
		}
	}
	return tx.dropText(func(id, fingerprint string) bool {
		id = cmp.Or(forgotten[id], forgotten[fingerprint])
		if id == "" || onPurpose[id] {
			return false
		}
		tx.note("left out the text of %s, which was forgotten", id)
		return true
	})
}

// findWrittenAgain adds to ids the entries whose text the journal holds though it has forgotten them: a person wrote it again.
// It looks at its own version of the given pages.
func (j *Journal) findWrittenAgain(pages []*pageFile, ids map[string]bool) error {
	forgotten := j.forgottenIDs()
	collect := func(id, fingerprint string) bool {
		ids[cmp.Or(forgotten[id], forgotten[fingerprint])] = true
		return false
	}
	for _, f := range pages {
		j.pageNodes(j.pageOf(&eventlog.Entry{Place: f.place()}), collect)
	}
	a, err := archive.Read(j.files, j.location)
	a.Without(j.archivedPart(collect))
	return err
}

// forgottenIDs gives the id of each forgotten entry, by that id and by its bullet's fingerprint.
func (j *Journal) forgottenIDs() map[string]string {
	ids := map[string]string{}
	for _, e := range j.log.Entries {
		if e.State != eventlog.Forgotten {
			continue
		}
		ids[e.ID] = e.ID
		for _, ev := range e.Events {
			if ev.Verb == eventlog.WasForgotten && eventlog.IsID(ev.Bullet) {
				ids[ev.Bullet] = e.ID
			}
		}
	}
	return ids
}

// dropForgottenRecords removes the record of each forgotten decision, and its title from the records that it replaced or that replaced it.
func (tx *Transaction) dropForgottenRecords() error {
	known := slices.Clone(tx.log.Entries)
	for _, parent := range tx.parents { // which may still have the events
		known = append(known, parent.log.Entries...)
	}
	var records []string
	related := map[string]bool{}
	for _, e := range known {
		if here := tx.log.ByID[e.ID]; here == nil || here.State != eventlog.Forgotten {
			continue
		}
		for _, ev := range e.Events {
			if ev.Text != "" {
				related[e.ID], related[ev.By] = true, true
			}
			if ev.Record != "" && ev.IsStatedByCommit() {
				records = append(records, ev.Record)
			}
		}
	}
	delete(related, "")
	if len(related) == 0 {
		return nil
	}
	if err := tx.markRecords(func(e *eventlog.Entry) bool { return e.Record != "" && (related[e.ID] || related[e.By]) }); err != nil {
		return err
	}
	return tx.removeRecords(records)
}

// keepForgotten puts back the forgotten events that a revert took out of the log. The hooks have done so already,
// but a revert that was made on GitHub ran none.
func (run *capture) keepForgotten(c *statement.Commit) error {
	before, _, err := run.history.LogAround(c)
	if err != nil {
		return err
	}
	lost := false
	for line := range strings.Lines(before) {
		if !strings.Contains(line, " forgotten") { // which spares parsing the rest
			continue
		}
		if ev := eventlog.ParseEvent(line); ev != nil && ev.Verb == eventlog.WasForgotten && !run.log.Has(ev) {
			run.tx.restore(ev)
			lost = true
		}
	}
	if !lost {
		return nil
	}
	parent, err := run.tx.now.at(c.Parents[0])
	if err == nil {
		run.tx.addParent(parent)
	}
	return err
}

// omitForgottenSubject keeps a revert's entry from quoting a subject that was forgotten.
func (tx *Transaction) omitForgottenSubject(s *statement.Statement) {
	isForgotten := tx.log.ForgottenSubjects()
	if s.Kind != "" && isForgotten != nil && isForgotten(secret.Redact(text.Clean(s.Revert.Subject))) {
		unnamed := *s.Revert
		unnamed.Subject = ""
		s.Text = statement.RevertText(&unnamed)
	}
}
