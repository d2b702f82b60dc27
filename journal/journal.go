// Package journal holds the project's memory: the front page, the log and the decision records.
// It works on a snapshot (a commit, the index or the work tree) and returns edits.
//
// The log says what state each entry is in, and the page says whether a live one still has its
// bullet. So the page follows changes of state, and is never rebuilt from the log.
package journal

import (
	"fmt"
	"slices"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// Journal is the memory in one snapshot, with the changes made to it so far. Finish ends its use.
type Journal struct {
	cfg     config.Config
	draft   *files.Draft
	log     *eventlog.Log
	page    *page.Page
	catalog *adr.Catalog // opened on first use
	repo    *git.Repo    // nil until history is at hand

	// Exists is false where there is no log: the repository has not adopted the journal.
	Exists bool

	pageText    string          // as it was read
	onPage      map[string]bool // keys of the bullets that were read
	recordFiles map[string]bool // built on first use

	changed []*eventlog.Entry                   // the entries that this run touched, in order
	before  map[*eventlog.Entry]*eventlog.Entry // each of them as it was read
	raised  map[*eventlog.Entry]bool            // must have a bullet, if it ends up live
	stated  map[*eventlog.Entry]bool            // a commit stated it
	amended map[*eventlog.Entry]bool            // an amend withdrew one of its events
	putBack map[*eventlog.Entry]bool            // git's revert had taken one of its events out

	foreign map[*eventlog.Entry]Foreign // another author stated it

	taken            map[takenKey]*eventlog.Event // withdrawn events
	editedRecords    []editedRecord               // of withdrawn decisions
	tidy             bool                         // the page may hold both sides of a merge
	parents          []*Journal                   // of that merge
	notes, unmatched []string
}

// Open reads the journal. Files that are absent read as new ones.
func Open(from files.Snapshot, cfg config.Config) (*Journal, error) {
	j := &Journal{
		cfg: cfg, draft: files.NewDraft(from),
		onPage: map[string]bool{}, before: map[*eventlog.Entry]*eventlog.Entry{}, taken: map[takenKey]*eventlog.Event{}, foreign: map[*eventlog.Entry]Foreign{},
		raised: map[*eventlog.Entry]bool{}, stated: map[*eventlog.Entry]bool{}, amended: map[*eventlog.Entry]bool{}, putBack: map[*eventlog.Entry]bool{},
	}
	logText, exists, err := files.ReadOrEmpty(from, cfg.Log)
	if err != nil {
		return nil, err
	}
	if j.Exists = exists; logText == "" {
		logText = eventlog.Header
	}
	if j.pageText, exists, err = files.ReadOrEmpty(files.Limited(from, page.MaxPageSize), cfg.Memory); err != nil {
		return nil, err
	} else if !exists {
		j.pageText = page.PageHeader
	}
	if j.page, err = page.ReadPage(j.pageText); err != nil {
		return nil, fmt.Errorf("%s: %w", cfg.Memory, err)
	}
	j.log = eventlog.Parse(logText)
	for _, b := range j.page.Blocks {
		if key := page.BulletKey(b); key != "" {
			j.onPage[key] = true
		}
	}
	return j, nil
}

// Entries lists every logged entry, in the order of first capture.
func (j *Journal) Entries() []*eventlog.Entry {
	return slices.DeleteFunc(slices.Clone(j.log.Entries), func(e *eventlog.Entry) bool { return e.Text == "" })
}

// DeletedByHand reports whether a person took the entry's bullet out. Such an entry is never shown again.
func (j *Journal) DeletedByHand(e *eventlog.Entry) bool {
	was := j.original(e)
	if e.BulletDeleted || e.State != eventlog.Live || j.raised[e] {
		return e.BulletDeleted && (e.State != eventlog.Live || !j.onPage[page.KeyFor(e)])
	}
	return j.putBack[e] && !j.onPage[page.KeyFor(e)] || was.State == eventlog.Live && !j.onPage[page.KeyFor(was)]
}

// original is the entry as it was when the journal was read.
func (j *Journal) original(e *eventlog.Entry) *eventlog.Entry {
	if was, changed := j.before[e]; changed {
		return was
	}
	return e
}

// touch notes that the entry with this id is about to change.
func (j *Journal) touch(id string) *eventlog.Entry {
	e := j.log.EntryOrNew(id)
	if _, known := j.before[e]; !known {
		was := *e
		was.Events = nil
		j.before[e], j.changed = &was, append(j.changed, e)
	}
	return e
}

// record logs a new event, one generation above all that the entry has.
func (j *Journal) record(ev *eventlog.Event) {
	ev.Generation = j.touch(ev.ID).Generation() + 1
	slot := j.taken[takenKey{ev.ID, ev.Source}]
	if slot != nil { // the same event again, after an amend
		ev.Generation = slot.Generation
		delete(j.taken, takenKey{ev.ID, ev.Source})
	}
	j.log.Put(ev, slot)
}

func (j *Journal) note(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); !slices.Contains(j.notes, line) {
		j.notes = append(j.notes, line)
	}
}
