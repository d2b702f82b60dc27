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
)

// Journal is the memory in one snapshot, with the changes made to it so far. Finish ends its use.
type Journal struct {
	cfg     config.Config
	draft   *files.Draft
	log     *eventLog
	page    *page
	catalog *adr.Catalog // opened on first use
	repo    *git.Repo    // nil until history is at hand

	// Exists is false where there is no log: the repository has not adopted the journal.
	Exists bool

	pageText    string          // as it was read
	onPage      map[string]bool // keys of the bullets that were read
	recordFiles map[string]bool // built on first use

	changed []*Entry          // the entries that this run touched, in order
	before  map[*Entry]*Entry // each of them as it was read
	raised  map[*Entry]bool   // must have a bullet, if it ends up live
	stated  map[*Entry]bool   // a commit stated it
	amended map[*Entry]bool   // an amend withdrew one of its events
	putBack map[*Entry]bool   // git's revert had taken one of its events out

	foreign map[*Entry]Foreign // another author stated it

	taken            map[takenKey]*event // withdrawn events
	editedRecords    []editedRecord      // of withdrawn decisions
	tidy             bool                // the page may hold both sides of a merge
	parents          []*Journal          // of that merge
	notes, unmatched []string
}

// Open reads the journal. Files that are absent read as new ones.
func Open(from files.Snapshot, cfg config.Config) (*Journal, error) {
	j := &Journal{
		cfg: cfg, draft: files.NewDraft(from),
		onPage: map[string]bool{}, before: map[*Entry]*Entry{}, taken: map[takenKey]*event{}, foreign: map[*Entry]Foreign{},
		raised: map[*Entry]bool{}, stated: map[*Entry]bool{}, amended: map[*Entry]bool{}, putBack: map[*Entry]bool{},
	}
	logText, exists, err := files.ReadOrEmpty(from, cfg.Log)
	if err != nil {
		return nil, err
	}
	if j.Exists = exists; logText == "" {
		logText = logHeader
	}
	if j.pageText, exists, err = files.ReadOrEmpty(files.Limited(from, MaxPageSize), cfg.Memory); err != nil {
		return nil, err
	} else if !exists {
		j.pageText = pageHeader
	}
	if j.page, err = readPage(j.pageText); err != nil {
		return nil, fmt.Errorf("%s: %w", cfg.Memory, err)
	}
	j.log = parseLog(logText)
	for _, b := range j.page.each {
		if key := bulletKey(b); key != "" {
			j.onPage[key] = true
		}
	}
	return j, nil
}

// Entries lists every logged entry, in the order of first capture.
func (j *Journal) Entries() []*Entry {
	return slices.DeleteFunc(slices.Clone(j.log.entries), func(e *Entry) bool { return e.Text == "" })
}

// DeletedByHand reports whether a person took the entry's bullet out. Such an entry is never shown again.
func (j *Journal) DeletedByHand(e *Entry) bool {
	was := j.original(e)
	if e.discarded || e.State != Live || j.raised[e] {
		return e.discarded && (e.State != Live || !j.onPage[j.key(e)])
	}
	return j.putBack[e] && !j.onPage[j.key(e)] || was.State == Live && !j.onPage[j.key(was)]
}

// original is the entry as it was when the journal was read.
func (j *Journal) original(e *Entry) *Entry {
	if was, changed := j.before[e]; changed {
		return was
	}
	return e
}

// touch notes that the entry with this id is about to change.
func (j *Journal) touch(id string) *Entry {
	e := j.log.entry(id)
	if _, known := j.before[e]; !known {
		was := *e
		was.events = nil
		j.before[e], j.changed = &was, append(j.changed, e)
	}
	return e
}

// record logs a new event, one generation above all that the entry has.
func (j *Journal) record(ev *event) {
	ev.generation = j.touch(ev.id).generation() + 1
	slot := j.taken[takenKey{ev.id, ev.source}]
	if slot != nil { // the same event again, after an amend
		ev.generation = slot.generation
		delete(j.taken, takenKey{ev.id, ev.source})
	}
	j.log.put(ev, slot)
}

func (j *Journal) note(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); !slices.Contains(j.notes, line) {
		j.notes = append(j.notes, line)
	}
}
