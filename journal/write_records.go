package journal

import (
	"cmp"
	"slices"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/boilerplate"
	"ctxjournal/internal/files"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/merge"
	"ctxjournal/journal/statement"
)

// recordFor returns the file of a decision, and writes it unless the decision has one already. paths are what its commit changed.
func (tx *Transaction) recordFor(c *change, s *statement.Statement, day string, paths []string) (string, error) {
	for _, file := range []string{c.entry.Record, c.before.Record} {
		content, exists, err := tx.readRecord(file)
		if err != nil {
			return "", err
		}
		if exists {
			return file, tx.renewEditedRecord(file, content, s, day)
		}
	}
	if file, err := tx.now.unclaimedRecord(s.Text); file != "" || err != nil {
		return file, err
	}
	catalog, err := tx.now.openCatalog()
	if err != nil {
		return "", err
	}
	folder := catalog.Home(paths)
	file := folder.Name(s.Text, day)
	content, err := tx.renderRecord(folder, file, s, day)
	if err != nil {
		return "", err
	}
	return file, tx.draft.Write(file, content)
}

// renderRecord writes out a decision, with its author's own words for its context.
func (tx *Transaction) renderRecord(folder *adr.Folder, file string, s *statement.Statement, day string) (string, error) {
	template, err := boilerplate.ReadTemplate(tx.now.files)
	if err != nil {
		return "", err
	}
	return folder.Render(file, s.Text, boilerplate.Strip(template.TakeOut(s.Prose)), day)
}

// readRecord reads a file that the log names. One that may not be written as a record does not exist.
func (tx *Transaction) readRecord(file string) (content string, exists bool, err error) {
	if !isSafeRecord(file) {
		return "", false, nil
	}
	return files.ReadOrEmpty(tx.draft, file)
}

// followRenamedRecord gives an entry its record's new name, as after two branches took one number.
func (tx *Transaction) followRenamedRecord(e *eventlog.Entry) error {
	if e == nil || !isSafeRecord(e.Record) {
		return nil
	}
	if _, exists, err := tx.readRecord(e.Record); exists || err != nil {
		return err
	}
	file, err := tx.now.unclaimedRecord(e.Text)
	e.Record = cmp.Or(file, e.Record)
	return err
}

// markChangedRecords writes into each record whose entry, or whose predecessor, changed state.
func (tx *Transaction) markChangedRecords() error {
	due := map[*eventlog.Entry]bool{}
	for _, c := range tx.changes {
		if e, was := c.entry, c.before; was.Cause != e.Cause || was.By != e.By || was.Record != e.Record {
			due[e], due[tx.log.ByID[e.By]], due[tx.log.ByID[was.By]] = true, true, true
		}
	}
	if len(due) == 0 {
		return nil
	}
	for e := range due {
		if err := tx.followRenamedRecord(e); err != nil {
			return err
		}
	}
	return tx.markRecords(func(e *eventlog.Entry) bool { return due[e] })
}

// markRecords writes its status into the record of each entry that is due.
func (tx *Transaction) markRecords(isDue func(*eventlog.Entry) bool) error {
	supersedes := tx.now.Superseded()
	for _, e := range tx.log.Entries {
		if !isDue(e) {
			continue
		}
		file := e.Record
		if e.State == "" { // a hand-written record, whose replacement was withdrawn
			file = tx.original(e).Record
		}
		content, exists, err := tx.readRecord(file)
		if exists {
			err = tx.draft.Write(file, adr.Mark(file, content, tx.statusOf(e, supersedes[e.ID])))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (tx *Transaction) statusOf(e *eventlog.Entry, supersedes []adr.Link) adr.Status {
	status := adr.Status{Supersedes: supersedes}
	switch by := tx.log.ByID[e.By]; {
	case e.Cause == eventlog.Reverted:
		status.State = adr.Reverted
	case e.Cause == eventlog.Replaced && by != nil:
		status.State, status.By = adr.Superseded, adr.Link{Title: by.Text, Path: by.Record}
	case e.Cause == eventlog.Replaced:
		status.State = adr.Superseded
	case e.State == eventlog.Retired:
		status.State = adr.Retired
	}
	return status
}

// updateIndexes makes the project's own tables and lists of records follow what the transaction did to the records.
func (tx *Transaction) updateIndexes() error {
	edits := slices.DeleteFunc(tx.draft.Edits(), func(edit files.Edit) bool { return tx.cfg.Has(edit.Path) })
	notes, err := adr.UpdateIndexes(tx.draft, edits)
	for _, note := range notes {
		tx.note("%s", note)
	}
	return err
}

// PutBackRecord copies a decision record from another snapshot, unless this one has it.
func (tx *Transaction) PutBackRecord(from files.Snapshot, file string) error {
	if _, exists, err := tx.readRecord(file); err != nil || exists || !isSafeRecord(file) {
		return err
	}
	content, existed, err := files.ReadOrEmpty(from, file)
	if err != nil || !existed {
		return err
	}
	return tx.draft.Write(file, content)
}

// editedRecord is the record of a withdrawn decision, with changes that a person made to what was written.
type editedRecord struct {
	file, written string
	folder        *adr.Folder // as it was then
}

// withdrawRecord deletes a record that is still as it was written. One that a person has worked on stays.
func (tx *Transaction) withdrawRecord(base *Journal, file string, s *statement.Statement, day string) error {
	content, exists, err := tx.readRecord(file)
	if !exists {
		return err
	}
	catalog, err := base.openCatalog()
	if err != nil {
		return err
	}
	folder, err := catalog.FolderOf(file)
	if err != nil {
		return err
	}
	written, err := tx.renderRecord(folder, file, s, day)
	if err != nil {
		return err
	}
	if adr.SameText(file, content, written) {
		tx.now.catalog = nil // its name is free again
		return tx.draft.Remove(file)
	}
	tx.editedRecords = append(tx.editedRecords, editedRecord{file, written, folder})
	return nil
}

// renewEditedRecord carries a changed commit body into an edited record, and keeps the edits.
func (tx *Transaction) renewEditedRecord(file, content string, s *statement.Statement, day string) error {
	i := slices.IndexFunc(tx.editedRecords, func(edited editedRecord) bool { return edited.file == file })
	if i < 0 {
		return nil
	}
	renewed, err := tx.renderRecord(tx.editedRecords[i].folder, file, s, day)
	if err != nil {
		return err
	}
	return tx.draft.Write(file, merge.TextFile.Merge(tx.editedRecords[i].written, content, renewed))
}

// noteOrphanRecords names each edited record that outlived its decision.
func (tx *Transaction) noteOrphanRecords() {
	for _, edited := range tx.editedRecords {
		if !slices.ContainsFunc(tx.changes, func(c *change) bool { return c.entry.Record == edited.file }) {
			tx.note("%s was edited by hand, so it stays though its Decision: trailer is gone; `git rm` removes it", edited.file)
		}
	}
}
