package review

import (
	"cmp"

	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/recall"
)

// origins places entries in history. It asks git only when it must.
type origins struct {
	journal *journal.Journal
	entries []*eventlog.Entry
	depth   int

	commits   map[*eventlog.Entry]*git.Commit // that stated them; nil until one is asked for
	fileDays  map[string]string               // when each file was added
	revisions *journal.Revisions
}

func newOrigins(j *journal.Journal, entries []*eventlog.Entry, depth int) *origins {
	return &origins{journal: j, entries: entries, depth: depth, fileDays: map[string]string{}, revisions: j.Revisions()}
}

// commitOf returns the commit that stated an entry, or nil if that was squashed, is out of reach, or never was.
func (o *origins) commitOf(e *eventlog.Entry) *git.Commit {
	if e.LastStatement() == nil {
		return nil
	}
	if o.commits == nil {
		o.commits = recall.CommitsOf(o.journal, o.entries, o.depth)
	}
	return o.commits[e]
}

// precedes reports whether an entry was written before a commit was made, or without knowledge of it.
// "" stands for a change that is not committed.
func (o *origins) precedes(e *eventlog.Entry, commit string) (bool, error) {
	if commit == "" {
		return o.revisions.Had("HEAD", e) || o.commitOf(e) != nil, nil
	}
	if o.revisions.Had(commit+"^", e) {
		return true, nil
	}
	own := o.commitOf(e) // `sync` and the Action log an entry some time after that
	if own == nil {
		return false, nil
	}
	follows, err := o.journal.Repo().Reaches([]string{own.ID}, commit)
	return !follows, err
}

// firstDay is a day before which the entry did not stand. A date that a person wrote may be any day.
func (o *origins) firstDay(e *eventlog.Entry) string {
	if e.LastStatement() != nil || e.Record != "" && e.Day != "" {
		return e.Day
	}
	file := cmp.Or(e.Record, o.journal.PageOf(e).Memory)
	day, known := o.fileDays[file]
	if !known {
		day = o.dayAdded(file)
		o.fileDays[file] = day
	}
	return day
}

func (o *origins) dayAdded(file string) string {
	repo := o.journal.Repo()
	added, err := repo.AddedBy("HEAD", file)
	if err == nil {
		added, err = repo.Commit(added.ID)
	}
	if err != nil { // it is not committed, so no commit came after it
		return page.AnyDay
	}
	return eventlog.Day(added.When)
}
