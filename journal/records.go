package journal

import (
	"cmp"
	"slices"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/files"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

func (j *Journal) records() (*adr.Catalog, error) {
	if j.catalog == nil {
		catalog, err := adr.Open(j.draft, j.cfg.Decisions, j.repo)
		if err != nil {
			return nil, err
		}
		j.catalog = catalog
	}
	return j.catalog, nil
}

// safeRecord reports whether a path from the log, which comes with a clone, may be written as a record.
func safeRecord(file string) bool {
	return files.Inside(file) && adr.IsDocument(file)
}

// isRecord reports whether the log names this file as a decision's record.
func (j *Journal) isRecord(file string) bool {
	if j.recordFiles == nil {
		j.recordFiles = map[string]bool{}
		for _, e := range j.log.Entries {
			j.recordFiles[e.Record], j.recordFiles[j.original(e).Record] = true, true
		}
	}
	return j.recordFiles[file]
}

// recordFor returns the file of a decision, and writes it unless the decision has one already. paths are what its commit changed.
func (j *Journal) recordFor(e *eventlog.Entry, s *statement.Statement, day string, paths []string) (string, error) {
	for _, file := range []string{e.Record, j.before[e].Record} {
		if !safeRecord(file) {
			continue
		}
		if content, exists, err := files.ReadOrEmpty(j.draft, file); err != nil {
			return "", err
		} else if exists {
			return file, j.renewEditedRecord(file, content, s, day)
		}
	}
	if file, err := j.unclaimedRecord(s.Text); file != "" || err != nil {
		return file, err
	}
	catalog, err := j.records()
	if err != nil {
		return "", err
	}
	folder := catalog.Home(paths)
	file := folder.Name(s.Text, day)
	if !j.isRecord(file) {
		j.recordFiles[file] = true
	}
	content, err := folder.Render(file, s.Text, s.Prose, day)
	if err != nil {
		return "", err
	}
	return file, j.draft.Write(file, content)
}

// unclaimedRecord finds a record with this title that the log does not name: one that the author
// wrote by hand, that was renamed, or that a killed run left.
func (j *Journal) unclaimedRecord(title string) (string, error) {
	catalog, err := j.records()
	if err != nil {
		return "", err
	}
	records, err := catalog.Titled(title)
	for _, record := range records {
		if !j.isRecord(record.Path) {
			return record.Path, nil
		}
	}
	return "", err
}

// locateRecord follows a record that someone renamed, as after two branches took one number.
func (j *Journal) locateRecord(e *eventlog.Entry) error {
	if e == nil || !safeRecord(e.Record) {
		return nil
	}
	if _, exists, err := files.ReadOrEmpty(j.draft, e.Record); exists || err != nil {
		return err
	}
	file, err := j.unclaimedRecord(e.Text)
	e.Record = cmp.Or(file, e.Record)
	return err
}

// markRecords writes into each record whose entry, or whose predecessor, changed state.
func (j *Journal) markRecords() error {
	due := map[*eventlog.Entry]bool{}
	for _, e := range j.changed {
		if was := j.before[e]; was.Cause != e.Cause || was.By != e.By || was.Record != e.Record {
			due[e], due[j.log.ByID[e.By]], due[j.log.ByID[was.By]] = true, true, true
		}
	}
	if len(due) == 0 {
		return nil
	}
	for e := range due {
		if err := j.locateRecord(e); err != nil {
			return err
		}
	}
	supersedes := j.superseded()
	for _, e := range j.log.Entries {
		if due[e] {
			if err := j.mark(e, supersedes[e.ID]); err != nil {
				return err
			}
		}
	}
	return nil
}

// updateIndexes makes the project's own tables and lists of records follow what this run did to the records.
func (j *Journal) updateIndexes() error {
	edits := slices.DeleteFunc(j.draft.Edits(), func(edit files.Edit) bool {
		return slices.Contains([]string{j.cfg.Memory, j.cfg.Log, j.cfg.Archive()}, edit.Path)
	})
	notes, err := adr.UpdateIndexes(j.draft, edits)
	for _, note := range notes {
		j.note("%s", note)
	}
	return err
}

// recordsNamed returns the files of the records that words name by number or by file name.
func recordsNamed(records []adr.Record, words string) map[string]bool {
	named := map[string]bool{}
	for _, record := range records {
		if record.IsNamedBy(words) {
			named[record.Path] = true
		}
	}
	return named
}

func (j *Journal) allRecords() ([]adr.Record, error) {
	catalog, err := j.records()
	if err != nil {
		return nil, err
	}
	return catalog.Records()
}

// superseded lists the records that each entry replaced, by its id.
func (j *Journal) superseded() map[string][]adr.Link {
	supersedes := map[string][]adr.Link{}
	for _, e := range j.log.Entries {
		if e.Cause == eventlog.Replaced && e.Record != "" {
			supersedes[e.By] = append(supersedes[e.By], adr.Link{Title: e.Text, Path: e.Record})
		}
	}
	return supersedes
}

func (j *Journal) mark(e *eventlog.Entry, supersedes []adr.Link) error {
	file := e.Record
	if e.State == "" { // a hand-written record, whose replacement was withdrawn
		file = j.original(e).Record
	}
	if !safeRecord(file) {
		return nil
	}
	content, exists, err := files.ReadOrEmpty(j.draft, file)
	if !exists {
		return err
	}
	status := adr.Status{Supersedes: supersedes}
	switch by := j.log.ByID[e.By]; {
	case e.Cause == eventlog.Reverted:
		status.State = adr.Reverted
	case e.Cause == eventlog.Replaced && by != nil:
		status.State, status.By = adr.Superseded, adr.Link{Title: by.Text, Path: by.Record}
	case e.Cause == eventlog.Replaced:
		status.State = adr.Superseded
	}
	return j.draft.Write(file, adr.Mark(file, content, status))
}
