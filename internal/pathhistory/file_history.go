package pathhistory

import (
	"slices"

	"ctxjournal/internal/git"
)

// FileHistory is a file's edits, newest first, through the files that its text came from.
type FileHistory struct {
	Edits   []Event // each holds the path and the blob from before the edit
	Created int     // the step that first wrote it; past the last step if that was not reached
}

// Before returns the edit that holds the file as it was just before a step. With none, it has not changed since.
func (h FileHistory) Before(step int) (Event, bool) {
	i := slices.IndexFunc(h.Edits, func(e Event) bool { return e.Step > step })
	if i < 0 {
		i = len(h.Edits)
	}
	if i == 0 {
		return Event{}, false
	}
	return h.Edits[i-1], true
}

// FileHistory reads history back to where a file's text was first written. The file may have taken
// its text from one that the same commit deleted, or from one that mayBeSource accepts.
func (t *Timeline) FileHistory(name string, mayBeSource func(path string) bool) FileHistory {
	var h FileHistory
	for after, seen := -1, 0; ; {
		for seen == len(t.events[name]) {
			if !t.readOlder() {
				h.Created = len(t.steps)
				return h
			}
		}
		e := t.events[name][seen]
		seen++
		if e.Step <= after || e.IsFolder() {
			continue
		}
		if e.Status == 'A' || e.OldMode == git.ModeSymlink {
			source, found := t.sourceOf(e, mayBeSource)
			if !found {
				h.Created = e.Step
				return h
			}
			e, name, after, seen = source, source.Path, source.Step, 0
		}
		h.Edits = append(h.Edits, e)
	}
}

// sourceOf finds the file that most of a new file's text was in before.
func (t *Timeline) sourceOf(added Event, mayBeSource func(string) bool) (Event, bool) {
	s := t.steps[added.Step]
	if same := rank(added, s.files().deletedByBlob[added.New]); len(same) > 0 {
		return same[0].Event, true
	}
	var sources []Event
	if last, gone := t.removalBefore(added.Path, added.Step); gone && t.walk == nil && !last.IsFolder() {
		sources = append(sources, last) // it may have been restored; that is known only once reading has stopped
	}
	for i := range s.Changes {
		e := Event{&s.Changes[i], s.number}
		if e.Status == 'A' || !git.IsRegular(e.OldMode) {
			continue
		}
		if mayBeSource(e.Path) || e.Status == 'D' && stem(e.Path) == stem(added.Path) {
			sources = append(sources, e)
		}
	}
	best, share := Event{}, related
	for _, source := range rank(added, sources)[:min(len(sources), 3)] {
		now, then := t.fingerprintOf(t.textAfter(added)), t.fingerprintOf(t.TextBefore(source.Event))
		if taken := now.within(then); taken > share {
			best, share = source.Event, taken
		}
	}
	return best, best.Change != nil
}
