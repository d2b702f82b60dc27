// Package journal holds a project's memory: the page, the log, the archive and the decision records.
// It works on a snapshot (a commit, the index or the work tree). A Journal reads one, and a Transaction returns edits to one.
//
// The log says what state each entry is in, and the page says whether a live one still has its
// bullet. So the page follows changes of state, and is never rebuilt from the log.
package journal

import (
	"cmp"
	"fmt"
	"slices"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/prune"
	"ctxjournal/journal/statement"
)

// Journal is the memory in one snapshot. None of its methods changes it. It is not safe for concurrent use.
type Journal struct {
	location config.Location
	files    files.Snapshot
	repo     *git.Repo // nil outside a repository
	exists   bool

	log     *eventlog.Log
	logText string // as it was read

	top          *pageFile
	packagePages map[string]*pageFile // by id; those that have been read
	pagePaths    []string             // of all files that are named as a package's page is; nil until one is searched for

	recordFiles map[string]bool // the records that the log names
	catalog     *adr.Catalog    // opened on first use
}

// Open reads the journal. Files that are absent read as new ones, and so does the log of a location that names none.
func Open(from files.Snapshot, location config.Location, repo *git.Repo) (*Journal, error) {
	j := newJournal(from, location, repo)
	for _, step := range []func() error{j.readLog, j.parseLog, j.readPage} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return j, nil
}

func newJournal(from files.Snapshot, location config.Location, repo *git.Repo) *Journal {
	return &Journal{location: location, files: from, repo: repo, recordFiles: map[string]bool{}, packagePages: map[string]*pageFile{}}
}

func (j *Journal) readLog() (err error) {
	if j.location.Log != "" {
		j.logText, j.exists, err = files.ReadOrEmpty(j.files, j.location.Log)
	}
	return err
}

func (j *Journal) parseLog() error {
	if err := eventlog.CheckFormat(j.logText); err != nil {
		return fmt.Errorf("%s: %w", j.location.Log, err)
	}
	j.logText = cmp.Or(j.logText, eventlog.Header)
	j.log = eventlog.Parse(j.logText)
	for _, e := range j.log.Entries {
		j.noteRecordFile(e.Record)
	}
	return nil
}

func (j *Journal) readPage() error {
	content, exists, err := files.ReadOrEmpty(files.Limited(j.files, page.MaxSize), j.location.Memory)
	if err != nil {
		return err
	}
	if !exists {
		content = page.Header
	}
	j.top = &pageFile{location: j.location}
	return j.parsePage(j.top, content)
}

// at reads the same memory as a commit has it. "" stands for no files at all.
func (j *Journal) at(commit string) (*Journal, error) {
	return Open(j.repo.At(commit), j.location, j.repo)
}

// Exists is false where there is no log: the repository has not adopted the journal.
func (j *Journal) Exists() bool { return j.exists }

// Files is the snapshot that the journal is in.
func (j *Journal) Files() files.Snapshot { return j.files }

// Location is where the journal's files are.
func (j *Journal) Location() config.Location { return j.location }

// Repo is the repository that the journal is in.
func (j *Journal) Repo() *git.Repo { return j.repo }

// Logged lists all that has an id in the log, oldest first. What was forgotten, or never matched, has no text.
func (j *Journal) Logged() []*eventlog.Entry { return j.log.Entries }

// Entries lists the logged entries that have text, oldest first.
func (j *Journal) Entries() []*eventlog.Entry {
	return slices.DeleteFunc(slices.Clone(j.log.Entries), func(e *eventlog.Entry) bool { return e.Text == "" })
}

// Owns reports whether a file is part of the memory: the page, the log, the archive, or a record that the log names.
func (j *Journal) Owns(file string) bool { return j.location.Has(file) || j.IsRecord(file) }

// Entry returns the logged entry with an id, or nil.
func (j *Journal) Entry(id string) *eventlog.Entry { return j.log.ByID[id] }

// Subjects describes as retired entries the commit subjects of the events that are wanted.
func (j *Journal) Subjects(wanted func(*eventlog.Event) bool) []*eventlog.Entry {
	return j.log.Subjects(wanted)
}

// DeletedByHand reports whether a person took the entry's bullet out. Such an entry is never shown again.
func (j *Journal) DeletedByHand(e *eventlog.Entry) bool {
	if e.State != eventlog.Live {
		return e.BulletDeleted
	}
	return !j.hadBullet(e)
}

// hadBullet reports whether the entry's page had a bullet for it when it was read.
// A page that is gone or cannot be read is no sign that anyone deleted a bullet.
func (j *Journal) hadBullet(e *eventlog.Entry) bool {
	f := j.pageOf(e)
	if !f.isRead() {
		return !e.BulletDeleted
	}
	return f.bullets[page.KeyFor(e)]
}

// isPinnedOnPage reports whether the entry's bullet stands under Pinned, where a person may have moved it.
func (j *Journal) isPinnedOnPage(e *eventlog.Entry) bool {
	sections := j.pageOf(e).page.Sections
	i := slices.IndexFunc(sections, (*page.Section).IsPinned)
	key := page.KeyFor(e)
	return i >= 0 && slices.ContainsFunc(sections[i].Blocks, func(b *page.Block) bool { return page.BulletKey(b) == key })
}

// Overflow says what a loader that cuts one of the Pages at its budget would miss.
func (j *Journal) Overflow(at config.Location) prune.Overflow {
	return prune.Measure(j.pageAt(at.Memory).page, page.Budget(at))
}

// Row is one entry as one commit stated it.
type Row struct {
	*eventlog.Entry
	Commit  *git.Commit
	Reverts []*git.Commit
}

// Rows lists every entry that a captured history states, whatever its state.
func (j *Journal) Rows(h *statement.History) []Row {
	bySource := map[string]*eventlog.Entry{}
	for ev := range j.log.Events {
		if ev.Verb.States() {
			bySource[ev.Source] = j.log.ByID[ev.ID]
		}
	}
	var rows []Row
	for _, c := range h.Commits {
		for _, s := range c.Statements {
			row := Row{Entry: bySource[s.Key], Commit: c.Commit}
			if row.Entry == nil && s.Kind != "" {
				row.Entry = j.log.ByID[j.log.IDFor(s.Text)]
			}
			if s.Revert != nil {
				row.Reverts = s.Revert.Undoes
			}
			if row.Entry != nil && row.Text != "" {
				rows = append(rows, row)
			}
		}
	}
	return rows
}
