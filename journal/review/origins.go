package review

import (
	"cmp"
	"slices"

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

// firstDay is a day before which none of some entries stood. A date that a person wrote may be any day,
// so a hand-written entry counts from the day when its file was added.
func (o *origins) firstDay(entries []*eventlog.Entry) string {
	first := page.AnyDay
	var written []string
	for _, e := range entries {
		if e.LastStatement() != nil || e.Record != "" && e.Day != "" {
			first = min(first, e.Day)
		} else {
			written = append(written, cmp.Or(e.Record, o.journal.PageOf(e).Memory))
		}
	}
	slices.Sort(written)
	written = slices.Compact(written)
	o.learnFileDays(written)
	for _, file := range written {
		first = min(first, o.fileDays[file])
	}
	return first
}

// learnFileDays asks git, in one call, about those of some files that it has not been asked about.
func (o *origins) learnFileDays(files []string) {
	unknown := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return o.fileDays[file] != "" })
	added, _ := o.journal.Repo().WhenAdded("HEAD", unknown) // the walk that follows meets any failure again
	for _, file := range unknown {
		o.fileDays[file] = page.AnyDay // if it is not committed, no commit came after it
		if when, isCommitted := added[file]; isCommitted {
			o.fileDays[file] = eventlog.Day(when)
		}
	}
}
