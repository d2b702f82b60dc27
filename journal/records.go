package journal

import (
	"ctxjournal/internal/adr"
	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
)

// Records lists the project's decision records, whoever wrote them.
func (j *Journal) Records() ([]adr.Record, error) {
	catalog, err := j.openCatalog()
	if err != nil {
		return nil, err
	}
	return catalog.Records()
}

func (j *Journal) openCatalog() (*adr.Catalog, error) {
	if j.catalog == nil {
		catalog, err := adr.Open(j.files, j.location.Decisions, j.repo)
		if err != nil {
			return nil, err
		}
		j.catalog = catalog
	}
	return j.catalog, nil
}

// IsRecord reports whether the log names this file as a decision's record.
func (j *Journal) IsRecord(file string) bool { return j.recordFiles[file] }

func (j *Journal) noteRecordFile(file string) {
	if file != "" {
		j.recordFiles[file] = true
	}
}

// isSafeRecord reports whether a path from the log, which comes with a clone, may be written as a record.
func isSafeRecord(file string) bool { return files.Inside(file) && adr.IsDocument(file) }

// RecordAsEntry describes a record that the log does not name.
func (j *Journal) RecordAsEntry(r adr.Record) *eventlog.Entry {
	e := j.asEntry(text.Clean(r.Title), r.Day, eventlog.Pruned)
	e.Kind, e.Record = eventlog.Decision, r.Path
	switch r.State {
	case adr.Superseded:
		e.State, e.Cause = eventlog.Retired, eventlog.Replaced
	case adr.Reverted:
		e.State, e.Cause = eventlog.Retired, eventlog.Reverted
	case adr.Retired:
		e.State, e.Cause = eventlog.Retired, eventlog.Outdated
	case adr.Accepted:
	}
	return e
}

// handWrittenRecords describes as entries those of the records that have a title, and that the log does not name.
func (j *Journal) handWrittenRecords(records []adr.Record) []*eventlog.Entry {
	var entries []*eventlog.Entry
	for _, record := range records {
		if e := j.RecordAsEntry(record); e.Text != "" && !j.IsRecord(record.Path) {
			entries = append(entries, e)
		}
	}
	return entries
}

// unclaimedRecord finds a record with this title that the log does not name: one that the author
// wrote by hand, that was renamed, or that a killed run left.
func (j *Journal) unclaimedRecord(title string) (string, error) {
	catalog, err := j.openCatalog()
	if err != nil {
		return "", err
	}
	records, err := catalog.Titled(title)
	for _, record := range records {
		if !j.IsRecord(record.Path) {
			return record.Path, nil
		}
	}
	return "", err
}

// RecordsNamed returns the files of the records that words name by number or by file name.
func RecordsNamed(records []adr.Record, words string) map[string]bool {
	named := map[string]bool{}
	for _, record := range records {
		if record.IsNamedBy(words) {
			named[record.Path] = true
		}
	}
	return named
}

// Superseded lists the records that each entry replaced, by its id.
func (j *Journal) Superseded() map[string][]adr.Link {
	supersedes := map[string][]adr.Link{}
	for _, e := range j.log.Entries {
		if e.Cause == eventlog.Replaced && e.Record != "" {
			supersedes[e.By] = append(supersedes[e.By], adr.Link{Title: e.Text, Path: e.Record})
		}
	}
	return supersedes
}

// DecisionOf returns the part of an entry's record that says what was decided, or "".
func (j *Journal) DecisionOf(e *eventlog.Entry) (string, error) {
	if !isSafeRecord(e.Record) {
		return "", nil
	}
	content, _, err := files.ReadOrEmpty(j.files, e.Record)
	return adr.Decision(e.Record, content), err
}
