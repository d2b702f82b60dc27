package journal

import (
	"path"
	"slices"

	"ctxjournal/internal/files"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// A commit's entries go to the page of the nearest folder that holds all of its changes, and name their package if that lies further down.
// The same words from two packages are two entries, since "Tests here must run serially" is about each on its own.

// locate finds the place for a commit's entries, once. Its changes have been read.
func (run *capture) locate(c *statement.Commit) error {
	if _, known := run.places[c]; known {
		return nil
	}
	folder := run.history.Folder(c, run.tx.now.IsRecord)
	place, err := run.tx.placeFor(folder, run.tx.packages.Holding(folder))
	run.places[c] = place
	return err
}

// placeFor is the place, on the nearest page at or above a folder, for an entry from a package. That may be "".
func (tx *Transaction) placeFor(folder, fromPackage string) (eventlog.Place, error) {
	for dir := folder; dir != "." && tx.log.HasPages(); dir = path.Dir(dir) {
		p, err := tx.pageIn(dir)
		if err != nil {
			return eventlog.Place{}, err
		}
		// A commit from before a move lies where the page was. If that folder is there now, it is another package.
		if p != nil && (p.Folder == dir || !files.NewFolderCache(tx.draft).Exists(dir)) {
			return tx.log.PlaceNow(eventlog.Place{Page: p.ID, Folder: dir}.For(fromPackage)), nil
		}
	}
	return eventlog.Place{Package: fromPackage}, nil
}

// idOf is the id of the entry that a statement has made, or will make. Its commit has been located.
func (run *capture) idOf(c *statement.Commit, s *statement.Statement) string {
	scope := run.places[c].Scope()
	return run.log.IDAmong(s.Text, statedBy(s), func(e *eventlog.Entry) bool { return e.Scope() == scope }, isGeneral)
}

// idWithin is the id of the entry that a statement has made, or else of one with its words about something that a commit changed.
func (run *capture) idWithin(c *statement.Commit, s *statement.Statement) string {
	return run.log.IDAmong(s.Text, statedBy(s), func(e *eventlog.Entry) bool { return c.Touches([]string{e.Scope()}) }, isGeneral)
}

func statedBy(s *statement.Statement) func(*eventlog.Entry) bool {
	return func(e *eventlog.Entry) bool {
		return e.HasEvent(func(ev *eventlog.Event) bool { return ev.Verb.States() && ev.Source == s.Key })
	}
}

func isGeneral(e *eventlog.Entry) bool { return e.Scope() == "" }

// placeOf is where a commit puts an entry. One that holds for the whole repository is not narrowed because a package says it too.
func (run *capture) placeOf(c *statement.Commit, e *eventlog.Entry) eventlog.Place {
	place := run.places[c]
	if e.Holds() && isGeneral(e) && !isAbout(e, place.Scope()) {
		return eventlog.Place{}
	}
	return place
}

// nearest narrows entries that differ only in their package to the one from a commit's own, if there is one.
func (run *capture) nearest(c *statement.Commit, entries []*eventlog.Entry) []*eventlog.Entry {
	i := slices.IndexFunc(entries, func(e *eventlog.Entry) bool { return e.Scope() == run.places[c].Scope() })
	differs := func(e *eventlog.Entry) bool { return eventlog.Normalise(e.Text) != eventlog.Normalise(entries[i].Text) }
	if i < 0 || slices.ContainsFunc(entries, differs) {
		return entries
	}
	return entries[i : i+1]
}

// withText lists the logged entries with some words.
func (j *Journal) withText(words string) []*eventlog.Entry {
	entries, _ := j.log.WithText(words)
	return entries
}
