package journal

import (
	"fmt"
	"slices"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/packages"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// Transaction changes the memory in one snapshot. Its methods change the log. Finish then brings the page and the records
// in line, and returns the edits; nothing is written until the caller makes them.
type Transaction struct {
	now   *Journal      // its own copy, with the changes so far
	log   *eventlog.Log // now's
	draft *files.Draft  // now's files
	cfg   config.Config

	changes []*change // in the order that their entries were first touched
	byEntry map[*eventlog.Entry]*change

	withdrawn     map[eventKey]*eventlog.Event // whose lines are free for the same events again
	editedRecords []editedRecord               // of withdrawn decisions

	expiryDay string // what is over before this day ends; "" ends nothing

	afterMerge bool       // the files may hold both sides of a merge
	parents    []*Journal // of that merge

	packages     packages.Finder
	tip          string          // the newest commit that it has been given; "" stands for HEAD
	toTidy       map[string]bool // the ids of the pages that Finish writes, whether or not an entry of theirs has changed
	everyPage    bool            // it writes all of them
	pagesChanged bool            // a page has moved, gone or come back, or has taken entries over

	notes, unmatched []string
}

// change is what a transaction has done to one entry.
type change struct {
	entry  *eventlog.Entry
	before eventlog.Entry // as it was read, less its events

	needsBullet bool              // if it ends up live
	stated      bool              // a commit stated it
	foreign     *Foreign          // that commit was another author's
	withdrawn   bool              // an amend took one of its events back
	logOnly     statement.LogOnly // why a sync gave it no bullet
	putBack     bool              // git's revert had taken one of its events out
}

// eventKey is the same for an event and for the one that the same statement causes again, after an amend.
type eventKey struct {
	id, source  string
	isRewording bool
}

func keyOf(ev *eventlog.Event) eventKey {
	return eventKey{ev.ID, ev.Source, ev.Verb == eventlog.WasReworded}
}

// Begin starts a transaction on the memory at cfg.Location. repo is nil outside a repository.
func Begin(from files.Snapshot, cfg config.Config, repo *git.Repo) (*Transaction, error) {
	draft := files.NewDraft(from)
	now, err := Open(draft, cfg.Location, repo)
	if err != nil {
		return nil, err
	}
	return &Transaction{
		now: now, log: now.log, draft: draft, cfg: cfg, packages: packages.NewFinder(draft), toTidy: map[string]bool{},
		byEntry: map[*eventlog.Entry]*change{}, withdrawn: map[eventKey]*eventlog.Event{},
	}, nil
}

// Journal reads the memory with the changes made so far.
func (tx *Transaction) Journal() *Journal { return tx.now }

// TidyEveryPage has Finish follow, mend and prune each package's page. Otherwise it reads only those that the changes are about.
func (tx *Transaction) TidyEveryPage() { tx.everyPage = true }

// touch returns the change to the entry with this id, and starts one if there is none.
func (tx *Transaction) touch(id string) *change {
	e := tx.log.EntryOrNew(id)
	if tx.byEntry[e] == nil {
		c := &change{entry: e, before: *e}
		c.before.Events = nil
		tx.byEntry[e], tx.changes = c, append(tx.changes, c)
	}
	return tx.byEntry[e]
}

// original is the entry as it was read.
func (tx *Transaction) original(e *eventlog.Entry) *eventlog.Entry {
	if c := tx.byEntry[e]; c != nil {
		return &c.before
	}
	return e
}

// record logs a new event. One that was withdrawn gets its old line and generation again.
func (tx *Transaction) record(ev *eventlog.Event) {
	tx.touch(ev.ID)
	tx.now.noteRecordFile(ev.Record)
	key := keyOf(ev)
	if old := tx.withdrawn[key]; old != nil {
		delete(tx.withdrawn, key)
		ev.Generation = old.Generation
		tx.log.Put(ev, old)
	} else {
		tx.log.Add(ev)
	}
}

// restore logs an event as it is, with the generation that it has.
func (tx *Transaction) restore(ev *eventlog.Event) *change {
	c := tx.touch(ev.ID)
	tx.now.noteRecordFile(ev.Record)
	tx.log.Put(ev, tx.withdrawn[keyOf(ev)])
	delete(tx.withdrawn, keyOf(ev))
	return c
}

// deletedByHand is Journal.DeletedByHand for an entry that the transaction may have made live, whose bullet is yet to come.
func (tx *Transaction) deletedByHand(e *eventlog.Entry) bool {
	c := tx.byEntry[e]
	switch {
	case c == nil || e.State != eventlog.Live || e.BulletDeleted:
		return tx.now.DeletedByHand(e)
	case c.needsBullet:
		return false
	case c.putBack && !tx.now.hadBullet(e):
		return true
	}
	return c.before.State == eventlog.Live && !tx.now.hadBullet(&c.before)
}

// addParent says that the files came out of a merge, rebase, cherry-pick or revert that had this parent.
func (tx *Transaction) addParent(parent *Journal) {
	tx.afterMerge, tx.parents = true, append(tx.parents, parent)
}

// note adds a line for the person who runs the command, once.
func (tx *Transaction) note(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); !slices.Contains(tx.notes, line) {
		tx.notes = append(tx.notes, line)
	}
}
